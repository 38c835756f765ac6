// Support functions, and the cutting of a long piece down to a neighbourhood.
#include "convex.h"

GzConvex gzClipPiece(const GzPiece *piece, GzVec center, double radius, GzVec ends[2]) {
  if (piece->ellipse) return gzConvexOf(piece->ellipse);
  const GzStraight *core = &piece->core;
  GzVec heading = gzHeading(core);
  ends[0] = ends[1] = core->start;
  if (gzIsZero(heading)) return (GzConvex){ends, 1, piece->radius, false, false};
  // Measuring from the foot of the centre keeps the cut precise on the longest of cores.
  GzVec along = gzUnit(heading),
        foot = gzAlong(center, gzPerp(along), -gzSide(core, center) / gzLength(heading));
  double first = core->extent == GZ_LINE ? -INFINITY : gzDot(gzSub(core->start, center), along);
  double last =
      core->extent == GZ_SEGMENT ? gzDot(gzSub(core->direction.to, center), along) : INFINITY;
  if (core->extent == GZ_SEGMENT) ends[1] = core->direction.to;
  if (first < -radius && last > -radius) ends[0] = gzAlong(foot, along, -radius);
  if (last > radius) ends[1] = first < radius ? gzAlong(foot, along, radius) : ends[0];
  return (GzConvex){ends, gzEqual(ends[0], ends[1]) ? 1 : 2, piece->radius, false, false};
}

GzVec gzSupport(const GzConvex *convex, GzVec direction) {
  if (convex->ellipse) return gzEllipseSupport(convex->points, direction);
  return gzAlong(gzSub(convex->points[gzSupportCorner(convex, direction)], convex->points[0]),
                 direction, convex->radius);
}

double gzSeparationAlong(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal) {
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  return gzDot(gzAdd(apart, gzSub(gzSupport(a, gzNegate(normal)), gzSupport(b, normal))), normal);
}

uint32_t gzRoughCornerBeside(const GzConvex *convex, uint32_t corner, int sense) {
  GzVec from = convex->points[corner];
  for (uint32_t steps = 1; steps < convex->count; steps++) {
    corner = (sense > 0 ? corner + 1 : corner + convex->count - 1) % convex->count;
    if (gzMaxAbs(gzSub(convex->points[corner], from)) > GZ_DIRECTION_ERROR * gzMaxAbs(from)) break;
  }
  return corner;
}
