#include "overlap.h"
#include "contain.h"
#include "oval.h"

bool gzPartsMeet(const GzPart *a, const GzPart *b) {
  if (a->oval && b->oval && gzBefore(b->core.start, a->core.start)) return gzOvalMeets(b->oval, a);
  if (a->oval || b->oval) return a->oval ? gzOvalMeets(a->oval, b) : gzOvalMeets(b->oval, a);
  return gzRodsMeet(&a->core, &b->core, (GzRadii){a->radius, b->radius});
}

void gzStartPairWalk(GzPairWalk *walk, const GzShape *a, const GzShape *b, GzVec motion) {
  walk->swapped = a->form == GZ_EDGES && (b->form != GZ_EDGES || b->count < a->count);
  walk->motion = motion;
  const GzShape *outer = walk->swapped ? b : a, *inner = walk->swapped ? a : b;
  gzStartWalk(&walk->outer, outer,
              gzProbeSweep(gzCover(inner), walk->swapped ? motion : gzNegate(motion)));
  gzStartWalk(&walk->inner, inner, walk->outer.probe);
  walk->inner.waiting = 0;
}

bool gzNextPair(GzPairWalk *walk) {
  GzPart *outer = walk->swapped ? &walk->b : &walk->a, *inner = walk->swapped ? &walk->a : &walk->b;
  while (!gzNextPart(&walk->inner, inner)) {
    if (!gzNextPart(&walk->outer, outer)) return false;
    GzVec motion = walk->swapped ? gzNegate(walk->motion) : walk->motion;
    gzStartWalk(&walk->inner, walk->inner.shape,
                gzIsZero(motion) ? gzProbePart(outer) : gzProbeSweep(gzPartCover(outer), motion));
  }
  return true;
}

bool gzHoldsFirstPoint(const GzShape *a, const GzShape *b) {
  return a->solid && a->radius == 0 && gzLocate(a, b->points[0]) != GZ_OUTSIDE;
}

static GZ_NOINLINE bool anyShapesMeet(const GzShape *a, const GzShape *b) {
  if (gzHoldsFirstPoint(a, b) || gzHoldsFirstPoint(b, a)) return true;
  GzPairWalk walk;
  for (gzStartPairWalk(&walk, a, b, gzVec(0, 0)); gzNextPair(&walk);)
    if (gzPartsMeet(&walk.a, &walk.b)) return true;
  return false;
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
  if (polygon->upright)
    return gzExcess(gzSpan(gzBoxClamp(gzCover(polygon), center), center), radii) <= 0;
  // Listing the edges that may face the centre first spares a branch on each.
  unsigned facing = 0;
  GzBox box = gzCover(polygon);
  double reach = gzBoxMagnitude(gzBoxShift(box, gzNegate(center))), error = 0x1p-49 * reach * reach;
  GzVec to = gzSub(polygon->points[0], center);
  for (uint32_t i = polygon->count - 1; i-- > 0;) {
    GzVec from = gzSub(polygon->points[i], center);
    facing += facing + (gzRoughCross(from, to) <= error);
    to = from;
  }
  bool inside = true;
  for (; facing; facing &= facing - 1) {
    GzStraight edge = gzEdgePart(polygon, (uint32_t)gzLowestBit(facing)).core;
    GzSpan offset = gzSpan(edge.start, center), past = gzSpan(edge.direction.to, center);
    if (gzExcess(offset, radii) <= 0) return true;
    double side = gzSide(&edge, center);
    if (side >= 0) continue;
    if (gzSideExcess(edge.direction, offset, side, radii) > 0) return false;
    bool beside =
        (gzAgreement(edge.direction, offset) > 0) && (gzAgreement(edge.direction, past) < 0);
    if (beside || gzExcess(past, radii) <= 0) return true;
    inside = false;
  }
  return inside;
}

static bool isSmallConvex(const GzShape *shape) { return shape->strict && shape->depth <= 1; }

static GZ_NOINLINE bool shapesMeet(const GzShape *a, const GzShape *b) {
  if (!gzBoxesMeet(gzCover(a), gzCover(b))) return false;
  if (isSmallConvex(a) && isSmallConvex(b))
    return (a->upright && b->upright) || !(anEdgeSeparates(a, b) || anEdgeSeparates(b, a));
  if (isSmallConvex(a) && gzIsCircle(b)) return convexMeetsCircle(a, b);
  if (isSmallConvex(b) && gzIsCircle(a)) return convexMeetsCircle(b, a);
  return anyShapesMeet(a, b);
}

bool gzIntersects(const GzShape *a, const GzShape *b) {
  if (a->type == GZ_SEGMENT && b->type == GZ_SEGMENT) return gzSegmentsMeet(a->points, b->points);
  if (a->type == GZ_CIRCLE && b->type == GZ_CIRCLE)
    return gzExcess(gzSpan(a->points[0], b->points[0]), (GzRadii){a->radius, b->radius}) <= 0;
  return shapesMeet(a, b);
}
