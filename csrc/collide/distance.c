#include "distance.h"
#include "clip.h"
#include "contain.h"
#include "curves.h"
#include "oval.h"
#include "overlap.h"

// For parts that are apart.
static GzNearest partsNearest(const GzPart *a, const GzPart *b) {
  if (a->oval || b->oval)
    return a->oval ? gzOvalNearest(a->oval, b) : gzFlipNearest(gzOvalNearest(b->oval, a));
  GzNearest cores = gzRodsNearest(&a->core, &b->core, (GzRadii){a->radius, b->radius});
  GzVec toward = gzUnit(gzSub(cores.onB, cores.onA));
  return (GzNearest){cores.distance, gzAlong(cores.onA, toward, a->radius),
                     gzAlong(cores.onB, toward, -b->radius)};
}

// For parts that meet.
static GzVec sharedPoint(const GzPart *a, const GzPart *b) {
  if (!a->oval && !b->oval) {
    GzNearest cores = gzRodsNearest(&a->core, &b->core, (GzRadii){a->radius, b->radius});
    if (b->radius == 0) return cores.onB;
    return gzAlong(cores.onA, gzSub(cores.onB, cores.onA), a->radius / (a->radius + b->radius));
  }
  if (!a->oval) return sharedPoint(b, a);
  GzStretch inside;
  if (gzClipToPart(&b->core, a, &inside)) return inside.first;
  if (!b->oval) return gzOvalNearest(a->oval, &(GzPart){b->core, 0, NULL}).onA;
  if (gzLocateInPart(b, a->core.start) != GZ_OUTSIDE) return a->core.start;
  GzVec points[GZ_CURVE_POINTS];
  return gzOvalsCross(a->oval->points, b->oval->points, gzPartsTolerance(a, b), points) > 0
             ? points[0]
             : gzOvalNearest(a->oval, b).onA;
}

static bool findShared(const GzShape *a, const GzShape *b, GzVec *point) {
  GzPairWalk walk;
  for (gzStartPairWalk(&walk, a, b, gzVec(0, 0)); gzNextPair(&walk);) {
    if (!gzPartsMeet(&walk.a, &walk.b)) continue;
    *point = sharedPoint(&walk.a, &walk.b);
    return true;
  }
  bool holdsB = gzHoldsFirstPoint(a, b);
  *point = (holdsB ? b : a)->points[0];
  return holdsB || gzHoldsFirstPoint(b, a);
}

// A node of an edge tree, or the whole of any other shape.
typedef struct {
  const GzShape *shape;
  uint32_t node;
  GzBox box;
} Branch;

static Branch childOf(const Branch *branch, uint32_t which) {
  uint32_t node = 2 * branch->node + which;
  return (Branch){branch->shape, node, *gzEdgeBox(branch->shape, node)};
}

static GzRun partsOf(const Branch *branch) {
  return branch->shape->form == GZ_EDGES ? gzRunOf(branch->shape, branch->node) : (GzRun){0, 1};
}

static GzPart partOf(const GzShape *shape, uint32_t index) {
  return shape->form == GZ_EDGES ? gzEdgePart(shape, index) : gzWholePart(shape);
}

static void searchLeaves(const Branch *a, const Branch *b, GzNearest *best) {
  for (GzRun i = partsOf(a); i.first < i.last; i.first++) {
    GzPart first = partOf(a->shape, i.first);
    GzBox cover = gzPartCover(&first);
    if (gzRingEnd(a->shape, i.first) == i.first || gzBoxDistance(cover, b->box) >= best->distance)
      continue;
    for (GzRun j = partsOf(b); j.first < j.last; j.first++) {
      GzPart second = partOf(b->shape, j.first);
      if (gzRingEnd(b->shape, j.first) == j.first ||
          gzBoxDistance(cover, gzPartCover(&second)) >= best->distance)
        continue;
      GzNearest nearest = partsNearest(&first, &second);
      if (nearest.distance < best->distance) *best = nearest;
    }
  }
}

static void search(const Branch *a, const Branch *b, GzNearest *best) {
  bool leafA = gzIsLeaf(a->shape, a->node), leafB = gzIsLeaf(b->shape, b->node);
  if (leafA && leafB) {
    searchLeaves(a, b, best);
    return;
  }
  bool splitA =
      leafB || (!leafA && gzMagnitude(gzBoxSize(a->box)) > gzMagnitude(gzBoxSize(b->box)));
  const Branch *whole = splitA ? b : a,
               halves[] = {childOf(splitA ? a : b, 0), childOf(splitA ? a : b, 1)};
  double least[] = {gzBoxDistance(halves[0].box, whole->box),
                    gzBoxDistance(halves[1].box, whole->box)};
  for (int turn = 0, half = least[1] < least[0]; turn < 2; turn++, half = !half)
    if (least[half] < best->distance)
      search(splitA ? &halves[half] : a, splitA ? b : &halves[half], best);
}

GzNearest gzDistance(const GzShape *a, const GzShape *b) {
  GzVec point;
  if (gzBoxesMeet(gzCover(a), gzCover(b)) && findShared(a, b, &point))
    return (GzNearest){0, point, point};
  GzNearest best = {.distance = INFINITY};
  search(&(Branch){a, 1, gzCover(a)}, &(Branch){b, 1, gzCover(b)}, &best);
  // They are apart, even if an oval's search has rounded the gap away.
  best.distance = gzMax(best.distance, DBL_MIN);
  return best;
}
