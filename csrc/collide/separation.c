// Polygons and capsules, by separating axes.
#include "separation.h"
#include "capsule.h"

GzConvex gzClipPiece(const GzPiece *piece, GzVec center, double radius, GzVec ends[2]) {
  if (piece->ellipse) return gzConvexOf(piece->ellipse);
  const GzStraight *core = &piece->core;
  GzVec heading = gzHeading(core);
  ends[0] = ends[1] = core->start;
  if (gzIsZero(heading)) return (GzConvex){ends, 1, piece->radius, false};
  // Measuring from the foot of the centre keeps the cut precise on the longest of cores.
  GzVec along = gzUnit(heading),
        foot = gzAlong(center, gzPerp(along), -gzSide(core, center) / gzLength(heading));
  double first = core->extent == GZ_LINE ? -INFINITY : gzDot(gzSub(core->start, center), along);
  double last =
      core->extent == GZ_SEGMENT ? gzDot(gzSub(core->direction.to, center), along) : INFINITY;
  if (core->extent == GZ_SEGMENT) ends[1] = core->direction.to;
  if (first < -radius && last > -radius) ends[0] = gzAlong(foot, along, -radius);
  if (last > radius) ends[1] = first < radius ? gzAlong(foot, along, radius) : ends[0];
  return (GzConvex){ends, gzEqual(ends[0], ends[1]) ? 1 : 2, piece->radius, false};
}

static uint32_t nextCorner(const GzConvex *convex, uint32_t corner) {
  return corner + 1 < convex->count ? corner + 1 : 0;
}

static bool isFarther(const GzConvex *convex, uint32_t corner, uint32_t than, GzVec direction) {
  return gzDot(gzSub(convex->points[corner], convex->points[than]), direction) > 0;
}

static uint32_t farthestCorner(const GzConvex *convex, GzVec direction) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < convex->count; i++)
    if (isFarther(convex, i, best, direction)) best = i;
  return best;
}

// As the direction turns left, the farthest corner moves on. Looking two ahead gets past corners
// that rounding has put in one place.
static uint32_t climb(const GzConvex *convex, uint32_t corner, GzVec direction) {
  for (uint32_t steps = 0; steps < convex->count; steps++) {
    uint32_t next = nextCorner(convex, corner);
    if (!isFarther(convex, next, corner, direction)) next = nextCorner(convex, next);
    if (!isFarther(convex, next, corner, direction)) break;
    corner = next;
  }
  return corner;
}

GzVec gzSupport(const GzConvex *convex, GzVec direction) {
  if (convex->ellipse) return gzEllipseSupport(convex->points, direction);
  return gzAlong(gzSub(convex->points[farthestCorner(convex, direction)], convex->points[0]),
                 direction, convex->radius);
}

double gzSeparationAlong(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal) {
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  return gzDot(gzAdd(apart, gzSub(gzSupport(a, gzNegate(normal)), gzSupport(b, normal))), normal);
}

// The widest separation from an edge of b to a's core.
static GzSeparation widestFromEdges(const GzConvex *a, const GzConvex *b, GzVec shift) {
  GzSeparation widest = {-INFINITY, {0, 0}};
  uint32_t corner = 0;
  for (uint32_t i = 0; i < b->count; i++) {
    GzVec from = b->points[i], edge = gzSub(b->points[nextCorner(b, i)], from),
          inward = gzPerp(edge);
    // An edge of a few units in the last place has no direction to speak of.
    if (gzMaxAbs(edge) <= (b->count > 2 ? GZ_DIRECTION_ERROR * gzMaxAbs(from) : 0)) continue;
    corner = a->count <= 8 || isinf(widest.distance) ? farthestCorner(a, inward)
                                                     : climb(a, corner, inward);
    double length = gzLength(edge),
           distance = -gzDot(gzAdd(gzSub(a->points[corner], from), shift), inward) / length;
    if (distance > widest.distance)
      widest = (GzSeparation){distance, {-inward.x / length, -inward.y / length}};
  }
  return widest;
}

// Narrows the separation to the least from a corner of a to an edge of b, whose cores are apart.
static void nearestFromEdges(const GzConvex *a, const GzConvex *b, GzVec shift, double sign,
                             GzSeparation *nearest) {
  for (uint32_t i = 0; i < (b->count == 2 ? 1 : b->count); i++) {
    GzVec from = b->points[i], to = b->points[nextCorner(b, i)], edge = gzSub(to, from);
    for (uint32_t j = 0; j < a->count; j++) {
      GzVec offset = gzAdd(gzSub(a->points[j], from), shift),
            past = gzAdd(gzSub(a->points[j], to), shift);
      if (gzDot(past, edge) >= 0)
        offset = past;
      else if (gzDot(offset, edge) > 0)
        offset = gzScale(gzPerp(edge), gzFloatCross(edge, offset) / gzDot(edge, edge));
      double distance = gzLength(offset);
      if (distance < nearest->distance)
        *nearest = (GzSeparation){distance, gzScale(gzUnit(offset), sign)};
    }
  }
}

GzSeparation gzSeparation(const GzConvex *a, const GzConvex *b, GzVec shift) {
  if (a->ellipse || b->ellipse) return gzEllipseSeparation(a, b, shift);
  GzSeparation separation = widestFromEdges(a, b, shift),
               fromA = widestFromEdges(b, a, gzNegate(shift));
  if (fromA.distance > separation.distance)
    separation = (GzSeparation){fromA.distance, gzNegate(fromA.normal)};
  if (isinf(separation.distance)) separation = (GzSeparation){0, {0, -1}};

  // Edge normals tell nothing of sticks that lie end to end, or of a circle near a corner.
  bool sticks = a->count <= 2 && b->count <= 2;
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  if ((sticks || a->radius + b->radius > 0) &&
      separation.distance >= -GZ_LENGTH_ERROR * gzMaxAbs(apart)) {
    GzSeparation nearest = {INFINITY, {0, 0}};
    nearestFromEdges(a, b, shift, 1, &nearest);
    nearestFromEdges(b, a, gzNegate(shift), -1, &nearest);
    nearest.distance = gzSeparationAlong(a, b, shift, nearest.normal) + a->radius + b->radius;
    if (nearest.distance > separation.distance && !gzIsZero(nearest.normal)) separation = nearest;
  }
  separation.distance -= a->radius + b->radius;
  return separation;
}
