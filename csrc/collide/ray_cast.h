// Where a segment comes onto a shape from outside.
#ifndef GZ_RAY_CAST_H
#define GZ_RAY_CAST_H

#include "../base/duo.h"
#include "../shape/pieces.h"
#include "outside.h"

bool gzRayCast(const GzShape *shape, GzVec from, GzVec to, GzHit *hit);

// The sides of two points from a line. False unless both are sure to gzCross's accuracy, and above
// `least`.
GZ_INLINE bool gzSureSides(const GzVec line[2], const GzVec points[2], double least, GzVec *sides) {
  GzDuo start = gzDuoLoad(line), along = gzDuoSub(gzDuoLoad(line + 1), start),
        first = gzDuoSub(gzDuoLoad(points), start), second = gzDuoSub(gzDuoLoad(points + 1), start),
        left = gzDuoMul(gzDuoFirsts(along, along), gzDuoSeconds(first, second)),
        right = gzDuoMul(gzDuoSeconds(along, along), gzDuoFirsts(first, second)),
        crosses = gzDuoSub(left, right),
        unsure = gzDuoMul(gzDuoBoth(GZ_VALUE_IS_SURE), gzDuoAdd(gzDuoAbs(left), gzDuoAbs(right)));
  *sides = gzDuoValues(crosses);
  return gzDuoLess(gzDuoMax(unsure, gzDuoBoth(least)), gzDuoAbs(crosses)) == 3;
}

// Whether a point on an edge is within rounding of one of its ends.
GZ_INLINE bool gzIsAtEnd(GzVec point, GzVec from, GzVec to, GzVec start) {
  double nearest = gzMin(gzMaxAbs(gzSub(point, from)), gzMaxAbs(gzSub(point, to)));
  return nearest <= gzHitError(point, start);
}

// The hit on a segment that a ray crosses at t, whose point may yet be just behind the segment.
// `side` is that of the ray's start.
GZ_INLINE GzHit gzPlainHit(const GzVec ends[2], GzVec from, GzVec to, double t, double side) {
  GzVec across = gzPerp(gzSub(ends[1], ends[0]));
  double length = copysign(gzLength(across), side);
  return gzHit(gzBoxClamp(gzBoxAround(ends[0], ends[1]), gzAlong(from, gzSub(to, from), t)),
               gzVec(across.x / length, across.y / length), t);
}

// The first point after which a segment is outside a polygon or half-plane that it was in.
bool gzLeaveSolid(const GzStraight *segment, const GzShape *shape, GzHit *hit);

// Lengthens an interval of a segment for as far as it runs along a thin shape's edges.
void gzFollowEdges(const GzStraight *segment, const GzShape *shape, GzInterval *interval);

// Stops a region along a path from looking much beyond t.
GZ_INLINE void gzShortenRegion(GzRegion *region, const GzStraight *path, double t) {
  GzBox reached = gzBoxAround(path->start, gzAlong(path->start, gzHeading(path), t));
  region->bounds = gzBoxGrow(reached, GZ_TIE * gzBoxMaxAbs(reached));
}

#endif
