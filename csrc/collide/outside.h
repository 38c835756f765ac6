// Rounding can leave a hit's point just inside what was hit, where a ray sent on from it would pass
// through. These move it out along the normal, by a few units in the last place at most. A point
// that is exactly on the surface, as on a grid, stays there.
#ifndef GZ_OUTSIDE_H
#define GZ_OUTSIDE_H

#include "capsule.h"

// Only such a point is worth an exact test.
GZ_INLINE bool gzIsOnGrid(GzVec point) {
  return ((float)point.x == point.x) & ((float)point.y == point.y);
}

// For a hit on a straight core, grown by a radius.
GzVec gzOutsideStraight(const GzHit *hit, const GzStraight *core, double radius);

GZ_INLINE GzVec gzOutsideEdge(const GzHit *hit, GzVec from, GzVec to, double radius) {
  if (radius == 0 && (from.x == to.x || from.y == to.y)) return hit->point;
  GzVec offset = gzSub(hit->point, from);
  double size = fabs(offset.x) + fabs(offset.y), scale = gzMaxAbs(hit->point);
  if (gzIsOnGrid(hit->point) | (GZ_VALUE_IS_SURE * size > scale) |
      (hit->normal.x * hit->normal.y == 0)) {
    GzStraight edge = gzSegment(from, to);
    return gzOutsideStraight(hit, &edge, radius);
  }
  double error = GZ_BOX_ERROR * size + GZ_PRODUCT_ERROR * scale;
  return gzAlong(hit->point, hit->normal, gzMax(error + radius - gzDot(offset, hit->normal), 0));
}

GZ_INLINE GzVec gzOutsideCircle(const GzHit *hit, GzVec center, double radius) {
  if (gzIsOnGrid(hit->point) | (hit->normal.x * hit->normal.y == 0)) {
    GzStraight core = gzSegment(center, center);
    return gzOutsideStraight(hit, &core, radius);
  }
  GzVec offset = gzSub(hit->point, center);
  double height = (gzDot(offset, offset) - radius * radius) * (0.5 / radius);
  double error = GZ_POINT_ERROR * radius + GZ_PRODUCT_ERROR * gzMaxAbs(hit->point);
  return gzAlong(hit->point, hit->normal, gzMax(error - height, 0));
}

#endif
