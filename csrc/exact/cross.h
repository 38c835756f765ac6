// The 2x2 determinant, with an exact sign.
//
// With u = 2^-53, each product below is two rounded differences and a rounded multiplication, so
// it is off by at most (1 + u)^3 - 1 of itself, and the subtraction adds u of the result:
//   |computed - true| < 3.01 u (|left| + |right|) + u |computed|.
// No product underflows in graze's range, so one that comes out 0 is 0. That settles edges along
// the axes in the first stage, where a bound fixed in advance would not.
#ifndef GZ_CROSS_H
#define GZ_CROSS_H

#include "../base/vec.h"

// The vector to - from, left unrounded.
typedef struct {
  GzVec from, to;
} GzSpan;

GZ_INLINE GzSpan gzSpan(GzVec from, GzVec to) { return (GzSpan){from, to}; }
GZ_INLINE GzVec gzSpanVec(GzSpan span) { return gzSub(span.to, span.from); }

// The order of spans by their starts, then their ends.
GZ_INLINE bool gzSpanBefore(GzSpan a, GzSpan b) {
  return gzEqual(a.from, b.from) ? gzBefore(a.to, b.to) : gzBefore(a.from, b.from);
}

// The later stages: right to a few units in the last place.
double gzCrossPrecisely(const GzSpan *a, const GzSpan *b);
// cross(direction, w + shift), with no rounding of the sum.
double gzShiftedCross(GzSpan direction, GzSpan w, GzVec shift);

GZ_INLINE double gzCrossFiltered(GzSpan a, GzSpan b, double threshold) {
  GzVec u = gzSpanVec(a), v = gzSpanVec(b);
  double left = u.x * v.y, right = u.y * v.x, cross = left - right;
  if (fabs(cross) >= threshold * (fabs(left) + fabs(right))) return cross;
  // Copies, so that the usual path can keep its arguments in registers.
  GzSpan spans[2] = {a, b};
  return gzCrossPrecisely(&spans[0], &spans[1]);
}

// cross(a, b) with the exact sign, and right to 9e-14 of itself.
GZ_INLINE double gzCross(GzSpan a, GzSpan b) { return gzCrossFiltered(a, b, GZ_VALUE_IS_SURE); }

// A number with the exact sign of cross(a, b).
GZ_INLINE double gzTurn(GzSpan a, GzSpan b) { return gzCrossFiltered(a, b, GZ_SIGN_IS_SURE); }

// A number with the exact sign of cross(to - from, point - from).
GZ_INLINE double gzOrient(GzVec from, GzVec to, GzVec point) {
  return gzTurn(gzSpan(from, to), gzSpan(from, point));
}

GZ_INLINE GzSpan gzPerpSpan(GzSpan span) { return gzSpan(gzPerp(span.from), gzPerp(span.to)); }
GZ_INLINE GzSpan gzReverseSpan(GzSpan span) { return gzSpan(span.to, span.from); }

// A number with the exact sign of dot(a, b).
GZ_INLINE double gzExactDot(GzSpan a, GzSpan b) { return gzTurn(a, gzPerpSpan(b)); }

#endif
