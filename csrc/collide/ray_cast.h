// Where a segment comes onto a shape from outside.
#ifndef GZ_RAY_CAST_H
#define GZ_RAY_CAST_H

#include "../shape/pieces.h"
#include "outside.h"

bool gzRayCast(const GzShape *shape, GzVec from, GzVec to, GzHit *hit);

// The t that gzRayCast gives for a segment: infinite for a miss, and -1 if an end lies on the other
// line, which it leaves to gzRayCast.
GZ_INLINE double gzPlainCrossing(const GzVec ends[2], GzVec from, GzVec to) {
  double sides = gzOrient(from, to, ends[0]) * gzOrient(from, to, ends[1]);
  if (sides > 0) return INFINITY;
  GzStraight wall = gzSegment(ends[0], ends[1]);
  double before = gzSide(&wall, from), after = gzSide(&wall, to);
  if (sides == 0 || before * after == 0) return -1;
  return before * after < 0 ? before / (before - after) : INFINITY;
}

// Whether a point on an edge is within rounding of one of its ends.
GZ_INLINE bool gzIsAtEnd(GzVec point, GzVec from, GzVec to, GzVec start) {
  double nearest = gzMin(gzMaxAbs(gzSub(point, from)), gzMaxAbs(gzSub(point, to)));
  return nearest <= gzHitError(point, start);
}

// The hit at a t from gzPlainCrossing.
GZ_INLINE GzHit gzPlainHit(const GzVec ends[2], GzVec from, GzVec to, double t) {
  GzVec across = gzPerp(gzSub(ends[1], ends[0]));
  double length = copysign(gzLength(across), gzOrient(ends[0], ends[1], from));
  GzHit hit = gzHit(gzBoxClamp(gzBoxAround(ends[0], ends[1]), gzAlong(from, gzSub(to, from), t)),
                    gzVec(across.x / length, across.y / length), t);
  hit.corner = gzIsAtEnd(hit.point, ends[0], ends[1], from);
  hit.point = gzOutsideEdge(&hit, ends[0], ends[1], 0);
  return hit;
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
