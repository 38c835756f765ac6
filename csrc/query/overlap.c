#include "overlap.h"
#include "solve.h"

static GZ_NOINLINE bool straightsMeet(const GzShape *a, const GzShape *b) {
  GzStraight first = gzStraightOf(a), second = gzStraightOf(b);
  GzCrossing crossing;
  return gzSolve(&first, &second, &crossing);
}

bool gzIntersects(const GzShape *a, const GzShape *b) {
  if (a->extent == GZ_SEGMENT && b->extent == GZ_SEGMENT)
    return gzSegmentsMeet(a->points, b->points);
  return straightsMeet(a, b);
}
