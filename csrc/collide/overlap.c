// Separating axes for small convex shapes. The rest meet at two pieces, or one holds the other.
#include "overlap.h"
#include "../shape/group.h"
#include "contain.h"
#include "edge_pairs.h"
#include "ellipse.h"
#include "round.h"

bool gzPiecesMeet(const GzPiece *a, const GzPiece *b) {
  if (a->ellipse && b->ellipse && gzBefore(b->core.start, a->core.start))
    return gzEllipseMeets(b->ellipse, a);
  if (a->ellipse || b->ellipse)
    return a->ellipse ? gzEllipseMeets(a->ellipse, b) : gzEllipseMeets(b->ellipse, a);
  return gzCapsulesMeet(&a->core, &b->core, (GzRadii){a->radius, b->radius});
}

void gzIteratePairs(GzPairIterator *it, const GzShape *a, const GzShape *b, GzVec motion) {
  it->swapped = a->form == GZ_FORM_EDGES && (b->form != GZ_FORM_EDGES || b->count < a->count);
  it->motion = motion;
  const GzShape *outer = it->swapped ? b : a, *inner = it->swapped ? a : b;
  gzIteratePieces(&it->outer, outer,
                  gzSweptRegion(gzAabb(inner), it->swapped ? motion : gzNegate(motion)));
  gzIteratePieces(&it->inner, inner, it->outer.region);
  it->inner.waiting = 0;
}

bool gzNextPair(GzPairIterator *it) {
  GzPiece *outer = it->swapped ? &it->b : &it->a, *inner = it->swapped ? &it->a : &it->b;
  while (!gzNextPiece(&it->inner, inner)) {
    if (!gzNextPiece(&it->outer, outer)) return false;
    GzVec motion = it->swapped ? gzNegate(it->motion) : it->motion;
    gzIteratePieces(&it->inner, it->inner.shape,
                    gzIsZero(motion) ? gzPieceRegion(outer)
                                     : gzSweptRegion(gzPieceAabb(outer), motion));
  }
  return true;
}

bool gzFindMeetingPieces(const GzShape *a, const GzShape *b, GzPairIterator *it) {
  size_t inVain = 0;
  for (gzIteratePairs(it, a, b, gzVec(0, 0)); gzNextPair(it);) {
    if (gzPiecesMeet(&it->a, &it->b)) return true;
    GzIdPair edges;
    GzEdgeVerdict verdict =
        gzTurnsFutile(a, b, ++inVain) ? gzFindMeetingEdges(a, b, &edges) : GZ_SWEEP_FAILED;
    if (verdict == GZ_NONE_MEET) return false;
    if (verdict == GZ_SWEEP_FAILED) continue;
    it->a = gzEdgePiece(a, edges.a);
    it->b = gzEdgePiece(b, edges.b);
    return true;
  }
  return false;
}

bool gzHoldsFirstPoint(const GzShape *a, const GzShape *b) {
  return a->solid && a->radius == 0 && gzLocate(a, b->points[0]) != GZ_OUTSIDE;
}

static GZ_NOINLINE bool groupMeets(const GzShape *group, const GzShape *other) {
  GzPartIterator it;
  gzIterateParts(&it, group, gzBoxRegion(gzAabb(other)));
  for (const GzShape *part; (part = gzNextPart(&it));)
    if (gzIntersects(part, other)) return true;
  return false;
}

static GZ_NOINLINE bool anyShapesMeet(const GzShape *a, const GzShape *b) {
  if (gzIsGroup(a) || gzIsGroup(b)) return gzIsGroup(a) ? groupMeets(a, b) : groupMeets(b, a);
  if (gzHoldsFirstPoint(a, b) || gzHoldsFirstPoint(b, a)) return true;
  GzPairIterator it;
  return gzFindMeetingPieces(a, b, &it);
}

static bool anEdgeSeparates(const GzShape *a, const GzShape *b) {
  for (const GzVec *edge = a->points; edge + 1 < a->points + a->count; edge++) {
    uint32_t outside = 1;
    while (outside < b->count && gzOrient(edge[0], edge[1], b->points[outside]) < 0) outside++;
    if (outside == b->count) return true;
  }
  return false;
}

static bool convexMeetsCircle(const GzShape *polygon, const GzShape *circle) {
  GzVec center = circle->points[0];
  GzRadii radii = {circle->radius, 0};
  if (polygon->axisAligned)
    return gzExcess(gzSpan(gzBoxClamp(gzAabb(polygon), center), center), radii) <= 0;
  // Listing the edges that may face the centre first spares a branch on each.
  unsigned facing = 0;
  GzBox box = gzAabb(polygon);
  double reach = gzBoxMaxAbs(gzBoxShift(box, gzNegate(center))),
         error = GZ_CROSS_ERROR * reach * reach;
  GzVec to = gzSub(polygon->points[0], center);
  for (uint32_t i = polygon->count - 1; i-- > 0;) {
    GzVec from = gzSub(polygon->points[i], center);
    facing += facing + (gzFloatCross(from, to) <= error);
    to = from;
  }
  bool inside = true;
  for (; facing; facing &= facing - 1) {
    GzStraight edge = gzEdgePiece(polygon, (uint32_t)gzLowestBit(facing)).core;
    GzSpan offset = gzSpan(edge.start, center), past = gzSpan(edge.direction.to, center);
    if (gzExcess(offset, radii) <= 0) return true;
    double side = gzSide(&edge, center);
    if (side >= 0) continue;
    if (gzSideExcess(edge.direction, offset, side, radii) > 0) return false;
    bool beside =
        (gzExactDot(edge.direction, offset) > 0) && (gzExactDot(edge.direction, past) < 0);
    if (beside || gzExcess(past, radii) <= 0) return true;
    inside = false;
  }
  return inside;
}

static bool isSmallConvex(const GzShape *shape) {
  return shape->strictlyConvex && shape->depth <= 1;
}

static GZ_NOINLINE bool shapesMeet(const GzShape *a, const GzShape *b) {
  if (!gzBoxesMeet(gzAabb(a), gzAabb(b))) return false;
  if (isSmallConvex(a) && isSmallConvex(b))
    return (a->axisAligned && b->axisAligned) || !(anEdgeSeparates(a, b) || anEdgeSeparates(b, a));
  if (isSmallConvex(a) && gzIsCircle(b)) return convexMeetsCircle(a, b);
  if (isSmallConvex(b) && gzIsCircle(a)) return convexMeetsCircle(b, a);
  return anyShapesMeet(a, b);
}

static GZ_NOINLINE bool capsulesMeet(const GzShape *a, const GzShape *b) {
  GzCores cores = gzCoresOf(a, b);
  double radius = a->radius + b->radius;
  return gzIsNearTie(&cores, radius) ? shapesMeet(a, b)
                                     : cores.cross | (cores.squared < radius * radius);
}

bool gzIntersects(const GzShape *a, const GzShape *b) {
  if (a->type == GZ_SEGMENT && b->type == GZ_SEGMENT) return gzSegmentsMeet(a->points, b->points);
  if (a->type == GZ_CIRCLE && b->type == GZ_CIRCLE)
    return gzExcess(gzSpan(a->points[0], b->points[0]), (GzRadii){a->radius, b->radius}) <= 0;
  return gzAreCapsules(a, b) ? capsulesMeet(a, b) : shapesMeet(a, b);
}
