// Circles cross on their radical line. Ellipses cross at a quartic's roots, found by bisection.
#include "curves.h"
#include "../exact/radius.h"
#include "../shape/shape.h"

int gzCirclesCross(GzVec a, double radiusA, GzVec b, double radiusB, GzVec points[2]) {
  if (radiusA > radiusB) return gzCirclesCross(b, radiusB, a, radiusA, points);
  GzSpan between = gzSpan(a, b);
  double outer = gzExcess(between, (GzRadii){radiusA, radiusB}),
         inner = gzExcess(between, (GzRadii){radiusA, -radiusB});
  if (outer > 0 || inner < 0 || gzEqual(a, b)) return 0;
  GzVec axis = gzSpanVec(between);
  double twiceSquare = 2 * gzDot(axis, axis), half = sqrt(-outer * inner) / twiceSquare;
  GzVec middle = gzAlong(a, axis, (inner + 2 * radiusA * (radiusA - radiusB)) / twiceSquare);
  points[0] = gzAlong(middle, gzPerp(axis), half);
  points[1] = gzAlong(middle, gzPerp(axis), -half);
  return half > 0 ? 2 : 1;
}

enum { HALVINGS = 54, QUARTIC = 4, STOPS = 2 * (QUARTIC + 1) };

static double evaluate(const double *coefficients, int degree, double t) {
  double value = 0;
  for (int i = degree; i >= 0; i--) value = value * t + coefficients[i];
  return value;
}

// The sign changes of a polynomial in (-1, 1), in order. Its derivative's changes piece them.
static int findRoots(const double *coefficients, int degree, double *roots) {
  if (degree == 0) return 0;
  double derivative[QUARTIC], stops[QUARTIC + 1] = {-1};
  for (int i = 0; i < degree; i++) derivative[i] = (i + 1) * coefficients[i + 1];
  int turns = findRoots(derivative, degree - 1, stops + 1), count = 0;
  stops[turns + 1] = 1;
  for (int i = 0; i <= turns; i++) {
    double low = stops[i], high = stops[i + 1];
    bool rising = evaluate(coefficients, degree, low) < 0;
    if (rising == (evaluate(coefficients, degree, high) < 0)) continue;
    for (int step = 0; step < HALVINGS; step++) {
      double middle = (low + high) / 2;
      *((evaluate(coefficients, degree, middle) < 0) == rising ? &low : &high) = middle;
    }
    roots[count++] = low;
  }
  return count;
}

// One ellipse, as center + u cos + v sin, in the frame where the other is the unit circle.
typedef struct {
  GzVec center, u, v, radii;
} Mapped;

// Roughly the true distance from the other ellipse's outline, below zero inside it.
static double heightAt(const Mapped *ellipse, GzVec turn) {
  GzVec point = gzAlong(gzAlong(ellipse->center, ellipse->u, turn.x), ellipse->v, turn.y),
        unit = gzUnit(point);
  if (gzIsZero(point)) return -gzMin(ellipse->radii.x, ellipse->radii.y);
  return (gzLength(point) - 1) /
         gzLength(gzVec(unit.x / ellipse->radii.x, unit.y / ellipse->radii.y));
}

// Turns between which the distance from the origin only rises or only falls. With t = tan(half the
// angle), its derivative is a quartic on each half of the ellipse.
static int findStops(const Mapped *ellipse, GzVec stops[STOPS]) {
  double skew = gzDot(ellipse->u, ellipse->v),
         spread = gzDot(ellipse->v, ellipse->v) - gzDot(ellipse->u, ellipse->u);
  int count = 0;
  for (int half = 1; half >= -1; half -= 2) {
    double onU = half * gzDot(ellipse->center, ellipse->u),
           onV = half * gzDot(ellipse->center, ellipse->v);
    double quartic[] = {onV + skew, 2 * (spread - onU), -6 * skew, -2 * (spread + onU), skew - onV};
    double t[QUARTIC + 1] = {-1};
    for (int i = 0, last = findRoots(quartic, QUARTIC, t + 1); i <= last; i++)
      stops[count++] = gzScale(gzVec(1 - t[i] * t[i], 2 * t[i]), half / (1 + t[i] * t[i]));
  }
  return count;
}

// The turns are at most half a circle apart.
static GzVec crossingBetween(const Mapped *ellipse, GzVec from, GzVec to) {
  bool rising = heightAt(ellipse, from) < 0;
  for (int step = 0; step < HALVINGS; step++) {
    GzVec middle = gzUnit(gzDot(from, to) > 0 ? gzAdd(from, to) : gzPerp(gzSub(from, to)));
    *((heightAt(ellipse, middle) < 0) == rising ? &from : &to) = middle;
  }
  return from;
}

int gzEllipsesCross(const GzVec *a, const GzVec *b, double tolerance,
                    GzVec points[GZ_CURVE_POINTS]) {
  // Walking the smaller is the more precise, and a fixed choice makes the result symmetric.
  double sizeA = gzMaxAbs(a[2]), sizeB = gzMaxAbs(b[2]);
  if (sizeA > sizeB || (sizeA == sizeB && gzBefore(b[0], a[0])))
    return gzEllipsesCross(b, a, tolerance, points);
  GzVec u = gzScale(a[1], a[2].x), v = gzScale(gzPerp(a[1]), a[2].y), stops[STOPS];
  Mapped ellipse = {gzToUnitCircle(b, gzSub(a[0], b[0])), gzToUnitCircle(b, u),
                    gzToUnitCircle(b, v), b[2]};
  int count = findStops(&ellipse, stops), clear = -1, found = 0;
  double heights[STOPS];
  for (int i = 0; i < count; i++) {
    heights[i] = heightAt(&ellipse, stops[i]);
    if (fabs(heights[i]) > tolerance) clear = i;
  }
  // Neighbouring stops within the tolerance are one touch.
  for (int step = 1, touch = -1; clear >= 0 && step <= count; step++) {
    int i = (clear + step) % count, before = (i + count - 1) % count;
    if (fabs(heights[i]) <= tolerance) {
      if (touch < 0 || fabs(heights[i]) < fabs(heights[touch])) touch = i;
    } else if (touch >= 0 || heights[i] * heights[before] < 0) {
      GzVec turn = touch >= 0 ? stops[touch] : crossingBetween(&ellipse, stops[before], stops[i]);
      points[found++] = gzAdd(a[0], gzAlong(gzScale(u, turn.x), v, turn.y));
      touch = -1;
    }
  }
  return found;
}
