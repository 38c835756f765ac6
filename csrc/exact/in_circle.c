// The later stages of the in-circle test: pairs of doubles (Dekker, 1971), then expansions. The
// first settles points that are on one circle but for their rounding.
#include "in_circle.h"
#include "vector.h"

// Products of four inputs span 1,024 bits, and terms do not overlap.
enum { LIFT_TERMS = 16, SUM_TERMS = 1030 };

typedef struct {
  double high, low;
} Wide;

GZ_INLINE Wide sumOf(double a, double b) { return (Wide){a + b, gzSumError(a, b, a + b)}; }

GZ_INLINE Wide add(Wide a, double sign, Wide b) {
  Wide sum = sumOf(a.high, sign * b.high);
  return sumOf(sum.high, sum.low + (a.low + sign * b.low));
}

GZ_INLINE Wide multiply(Wide a, Wide b) {
  double product = a.high * b.high;
  return (Wide){product,
                gzProductError(a.high, b.high, product) + (a.high * b.low + a.low * b.high)};
}

static double inCircleWidely(const GzVec points[4]) {
  Wide x[3], y[3], sum = {0, 0};
  for (int i = 0; i < 3; i++) {
    x[i] = sumOf(points[i].x, -points[3].x);
    y[i] = sumOf(points[i].y, -points[3].y);
  }
  GZ_UNROLL
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    sum = add(sum, 1,
              multiply(add(multiply(x[i], x[i]), 1, multiply(y[i], y[i])),
                       add(multiply(x[j], y[k]), -1, multiply(y[j], x[k]))));
  }
  return sum.high;
}

double gzInCirclePrecisely(const GzVec points[4], double permanent) {
  double estimate = inCircleWidely(points);
  if (fabs(estimate) > GZ_WIDE_CIRCLE_IS_SURE * permanent) return estimate;
  double terms[SUM_TERMS];
  GzExact sum = {terms, 0};
  GzVec zero = {0, 0}, origin = points[3];
  for (int i = 0; i < 3; i++) {
    double liftTerms[LIFT_TERMS], crossTerms[GZ_CROSS_TERMS];
    GzExact lift = {liftTerms, 0}, cross = {crossTerms, 0};
    GzExactVector arm;
    gzLoadExact(&arm, gzSpan(origin, points[i]), zero);
    gzExactAddProduct(&lift, 1, arm.x, arm.x);
    gzExactAddProduct(&lift, 1, arm.y, arm.y);
    gzAddExactCross(&cross, gzSpan(origin, points[(i + 1) % 3]),
                    gzSpan(origin, points[(i + 2) % 3]), zero);
    gzExactAddProduct(&sum, 1, lift, cross);
  }
  return gzExactValue(sum);
}
