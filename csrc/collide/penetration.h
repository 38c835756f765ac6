// How to separate two shapes.
#ifndef GZ_PENETRATION_H
#define GZ_PENETRATION_H

#include "separation.h"

// The bytes of `spare` that gzPenetration needs: none for a convex pair.
size_t gzConcaveSpareSize(const GzShape *a, const GzShape *b);
GZ_INLINE size_t gzSpareSize(const GzShape *a, const GzShape *b) {
  return a->convex && b->convex ? 0 : gzConcaveSpareSize(a, b);
}

// Whether they intersect, and if so a separation of minus the depth.
bool gzPenetration(const GzShape *a, const GzShape *b, GzShape *spare, GzSeparation *separation);

GZ_INLINE bool gzCirclesPenetrate(const GzShape *a, const GzShape *b, GzSeparation *separation) {
  if (gzExcess(gzSpan(a->points[0], b->points[0]), (GzRadii){a->radius, b->radius}) > 0)
    return false;
  *separation = gzPointSeparation(gzSub(a->points[0], b->points[0]));
  separation->distance = gzMin(separation->distance - (a->radius + b->radius), 0);
  return true;
}

#endif
