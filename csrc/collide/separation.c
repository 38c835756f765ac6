// Polygons and capsules, by separating axes.
#include "separation.h"
#include "ellipse_separation.h"

// As the direction turns left, the farthest corner moves on. Looking two ahead gets past corners
// that rounding has put in one place.
static uint32_t climb(const GzConvex *convex, uint32_t corner, GzVec direction) {
  for (uint32_t steps = 0; steps < convex->count; steps++) {
    uint32_t next = gzNextCorner(convex, corner);
    if (!gzIsFarther(convex, next, corner, direction)) next = gzNextCorner(convex, next);
    if (!gzIsFarther(convex, next, corner, direction)) break;
    corner = next;
  }
  return corner;
}

// The widest separation from an edge of b to a's core.
static GzSeparation widestFromEdges(const GzConvex *a, const GzConvex *b, GzVec shift) {
  GzSeparation widest = {-INFINITY, {0, 0}};
  uint32_t corner = 0;
  for (uint32_t i = 0; i < b->count; i++) {
    GzVec from = b->points[i], edge = gzSub(b->points[gzNextCorner(b, i)], from),
          inward = gzPerp(edge);
    // An edge of a few units in the last place has no direction to speak of.
    if (gzMaxAbs(edge) <= (b->count > 2 ? GZ_DIRECTION_ERROR * gzMaxAbs(from) : 0)) continue;
    corner = a->count <= 8 || isinf(widest.distance) ? gzSupportCorner(a, inward)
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
    GzVec from = b->points[i], to = b->points[gzNextCorner(b, i)], edge = gzSub(to, from);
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

  // No edge normal separates segments that lie end to end, or a circle from a corner.
  bool segments = a->count <= 2 && b->count <= 2;
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  if ((segments || a->radius + b->radius > 0) &&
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
