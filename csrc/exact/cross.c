#include "cross.h"
#include "expansion.h"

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
  double ax[2], ay[2], bx[2], by[2], terms[16];
  GzExact cross = {terms, 0};
  gzExactAddProduct(&cross, 1, gzExactDifference(ax, a->to.x, a->from.x),
                    gzExactDifference(by, b->to.y, b->from.y));
  gzExactAddProduct(&cross, -1, gzExactDifference(ay, a->to.y, a->from.y),
                    gzExactDifference(bx, b->to.x, b->from.x));
  return gzExactValue(cross);
}
