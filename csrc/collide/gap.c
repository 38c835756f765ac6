// Polygons and rods, by separating axes.
#include "gap.h"
#include "rod.h"

GzHull gzPartHull(const GzPart *part, GzVec center, double radius, GzVec ends[2]) {
  if (part->oval) return gzHullOf(part->oval);
  const GzStraight *core = &part->core;
  GzVec heading = gzHeading(core);
  ends[0] = ends[1] = core->start;
  if (gzIsZero(heading)) return (GzHull){ends, 1, part->radius, false};
  // Measuring from the foot of the centre keeps the cut precise on the longest of cores.
  GzVec along = gzUnit(heading),
        foot = gzAlong(center, gzPerp(along), -gzSide(core, center) / gzLength(heading));
  double first = core->extent == GZ_LINE ? -INFINITY : gzDot(gzSub(core->start, center), along);
  double last =
      core->extent == GZ_SEGMENT ? gzDot(gzSub(core->direction.to, center), along) : INFINITY;
  if (core->extent == GZ_SEGMENT) ends[1] = core->direction.to;
  if (first < -radius && last > -radius) ends[0] = gzAlong(foot, along, -radius);
  if (last > radius) ends[1] = first < radius ? gzAlong(foot, along, radius) : ends[0];
  return (GzHull){ends, gzEqual(ends[0], ends[1]) ? 1 : 2, part->radius, false};
}

static uint32_t nextCorner(const GzHull *hull, uint32_t corner) {
  return corner + 1 < hull->count ? corner + 1 : 0;
}

static bool isFarther(const GzHull *hull, uint32_t corner, uint32_t than, GzVec direction) {
  return gzDot(gzSub(hull->points[corner], hull->points[than]), direction) > 0;
}

static uint32_t farthestCorner(const GzHull *hull, GzVec direction) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < hull->count; i++)
    if (isFarther(hull, i, best, direction)) best = i;
  return best;
}

// As the direction turns left, the farthest corner moves on. Looking two ahead gets past corners
// that rounding has put in one place.
static uint32_t climb(const GzHull *hull, uint32_t corner, GzVec direction) {
  for (uint32_t steps = 0; steps < hull->count; steps++) {
    uint32_t next = nextCorner(hull, corner);
    if (!isFarther(hull, next, corner, direction)) next = nextCorner(hull, next);
    if (!isFarther(hull, next, corner, direction)) break;
    corner = next;
  }
  return corner;
}

GzVec gzHullReach(const GzHull *hull, GzVec direction) {
  if (hull->oval) return gzOvalReach(hull->points, direction);
  return gzAlong(gzSub(hull->points[farthestCorner(hull, direction)], hull->points[0]), direction,
                 hull->radius);
}

double gzGapAlong(const GzHull *a, const GzHull *b, GzVec shift, GzVec normal) {
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  return gzDot(gzAdd(apart, gzSub(gzHullReach(a, gzNegate(normal)), gzHullReach(b, normal))),
               normal);
}

// The widest gap from an edge of b to a's core.
static GzGap widestFromEdges(const GzHull *a, const GzHull *b, GzVec shift) {
  GzGap widest = {-INFINITY, {0, 0}};
  uint32_t corner = 0;
  for (uint32_t i = 0; i < b->count; i++) {
    GzVec from = b->points[i], edge = gzSub(b->points[nextCorner(b, i)], from),
          inward = gzPerp(edge);
    // An edge of a few units in the last place has no direction to speak of.
    if (gzMagnitude(edge) <= (b->count > 2 ? 0x1p-44 * gzMagnitude(from) : 0)) continue;
    corner =
        a->count <= 8 || isinf(widest.width) ? farthestCorner(a, inward) : climb(a, corner, inward);
    double length = gzLength(edge),
           width = -gzDot(gzAdd(gzSub(a->points[corner], from), shift), inward) / length;
    if (width > widest.width) widest = (GzGap){width, {-inward.x / length, -inward.y / length}};
  }
  return widest;
}

// Narrows the gap to the least from a corner of a to an edge of b, whose cores are apart.
static void nearestFromEdges(const GzHull *a, const GzHull *b, GzVec shift, double sign,
                             GzGap *nearest) {
  for (uint32_t i = 0; i < (b->count == 2 ? 1 : b->count); i++) {
    GzVec from = b->points[i], to = b->points[nextCorner(b, i)], edge = gzSub(to, from);
    for (uint32_t j = 0; j < a->count; j++) {
      GzVec offset = gzAdd(gzSub(a->points[j], from), shift),
            past = gzAdd(gzSub(a->points[j], to), shift);
      if (gzDot(past, edge) >= 0)
        offset = past;
      else if (gzDot(offset, edge) > 0)
        offset = gzScale(gzPerp(edge), gzRoughCross(edge, offset) / gzDot(edge, edge));
      double width = gzLength(offset);
      if (width < nearest->width) *nearest = (GzGap){width, gzScale(gzUnit(offset), sign)};
    }
  }
}

GzGap gzGap(const GzHull *a, const GzHull *b, GzVec shift) {
  if (a->oval || b->oval) return gzOvalGap(a, b, shift);
  GzGap gap = widestFromEdges(a, b, shift), fromA = widestFromEdges(b, a, gzNegate(shift));
  if (fromA.width > gap.width) gap = (GzGap){fromA.width, gzNegate(fromA.normal)};
  if (isinf(gap.width)) gap = (GzGap){0, {0, -1}};

  // Edge normals tell nothing of sticks that lie end to end, or of a circle near a corner.
  bool sticks = a->count <= 2 && b->count <= 2;
  GzVec apart = gzAdd(gzSub(a->points[0], b->points[0]), shift);
  if ((sticks || a->radius + b->radius > 0) && gap.width >= -0x1p-48 * gzMagnitude(apart)) {
    GzGap nearest = {INFINITY, {0, 0}};
    nearestFromEdges(a, b, shift, 1, &nearest);
    nearestFromEdges(b, a, gzNegate(shift), -1, &nearest);
    nearest.width = gzGapAlong(a, b, shift, nearest.normal) + a->radius + b->radius;
    if (nearest.width > gap.width && !gzIsZero(nearest.normal)) gap = nearest;
  }
  gap.width -= a->radius + b->radius;
  return gap;
}
