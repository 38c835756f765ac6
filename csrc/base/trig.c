// Reduces an angle to within a quarter turn, then sums Taylor's series.
#include "trig.h"

// pi / 2 less the double nearest to it.
#define QUARTER_ERROR 6.123233995736766e-17

// Taylor's series, nested. Up to the 20th power it leaves out less than 1e-21 below one radian.
static GzVec rotationNearZero(double angle) {
  double square = angle * angle, cosine = 1, sine = 1;
  for (int power = 20; power > 2; power -= 2) {
    cosine = 1 - square / (power * (power - 1)) * cosine;
    sine = 1 - square / (power * (power + 1)) * sine;
  }
  return gzVec(1 - square / 2 * cosine, angle - angle * square / 6 * sine);
}

GzVec gzRotation(double angle) {
  if (angle == 0) return gzVec(1, 0);
  if (fabs(angle) > GZ_LARGEST_PRECISE_ANGLE) angle = fmod(angle, 2 * GZ_PI);
  double rest = remainder(angle, GZ_PI / 2), quarters = floor((angle - rest) / (GZ_PI / 2) + 0.5);
  bool whole = fabs(rest) <= fabs(angle) * GZ_PRODUCT_ERROR;
  GzVec rotation = whole ? gzVec(1, 0) : rotationNearZero(rest - quarters * QUARTER_ERROR);
  for (uint64_t turns = (uint64_t)(int64_t)quarters & 3; turns > 0; turns--)
    rotation = gzPerp(rotation);
  return rotation;
}

GzVec gzQuickRotation(double angle) {
  static const double terms[] = {
      -1.0 / 2,        -1.0 / 6,         1.0 / 24,           1.0 / 120,           -1.0 / 720,
      -1.0 / 5040,     1.0 / 40320,      1.0 / 362880,       -1.0 / 3628800,      -1.0 / 39916800,
      1.0 / 479001600, 1.0 / 6227020800, -1.0 / 87178291200, -1.0 / 1307674368000};
  int quarters = (int)(angle * (2 / GZ_PI) + copysign(0.5, angle));
  double rest = angle - quarters * (GZ_PI / 2), square = rest * rest, cosine = 0, sine = 0;
  for (int i = sizeof terms / sizeof *terms; i > 0; i -= 2) {
    cosine = (cosine + terms[i - 2]) * square;
    sine = (sine + terms[i - 1]) * square;
  }
  GzVec rotation = {1 + cosine, rest + rest * sine};
  return gzScale(quarters & 1 ? gzPerp(rotation) : rotation, quarters & 2 ? -1 : 1);
}
