// The later stages of the determinant: short differences, then expansions.
#include "cross.h"
#include "vector.h"

double gzShiftedCross(GzSpan direction, GzSpan w, GzVec shift) {
  double terms[GZ_CROSS_TERMS];
  GzExact cross = {terms, 0};
  gzAddExactCross(&cross, direction, w, shift);
  return gzExactValue(cross);
}

// Whether to - from is exact and fits in 24 bits, as on tile maps and other grids.
static bool isShort(double from, double to) {
  double difference = to - from;
  return ((float)difference == difference) & (gzSumError(to, -from, difference) == 0);
}

static bool isShortSpan(const GzSpan *span) {
  return isShort(span->from.x, span->to.x) && isShort(span->from.y, span->to.y);
}

double gzCrossPrecisely(const GzSpan *a, const GzSpan *b) {
  if (gzEqual(a->to, b->to) && gzEqual(a->from, b->from)) return 0;
  if (isShortSpan(a) && isShortSpan(b)) {
    // Both products are exact, so the only rounding is the last.
    GzVec u = gzSpanVec(*a), v = gzSpanVec(*b);
    return u.x * v.y - u.y * v.x;
  }
  return gzShiftedCross(*a, *b, gzVec(0, 0));
}
