// The convex kernel, or for other shapes and near ties, branch and bound over their trees of boxes.
#include "distance.h"
#include "../shape/group.h"
#include "clip.h"
#include "contain.h"
#include "curves.h"
#include "ellipse.h"
#include "overlap.h"
#include "round.h"

// For pieces that are apart.
static GzNearest piecesNearest(const GzPiece *a, const GzPiece *b) {
  if (a->ellipse || b->ellipse)
    return a->ellipse ? gzEllipseNearest(a->ellipse, b)
                      : gzFlipNearest(gzEllipseNearest(b->ellipse, a));
  GzNearest cores = gzCapsulesNearest(&a->core, &b->core, (GzRadii){a->radius, b->radius});
  GzVec toward = gzUnit(gzSub(cores.onB, cores.onA));
  return (GzNearest){cores.distance, gzAlong(cores.onA, toward, a->radius),
                     gzAlong(cores.onB, toward, -b->radius)};
}

// For pieces that meet.
static GzVec sharedPoint(const GzPiece *a, const GzPiece *b) {
  if (!a->ellipse && !b->ellipse) {
    GzNearest cores = gzCapsulesNearest(&a->core, &b->core, (GzRadii){a->radius, b->radius});
    if (b->radius == 0) return cores.onB;
    return gzAlong(cores.onA, gzSub(cores.onB, cores.onA), a->radius / (a->radius + b->radius));
  }
  if (!a->ellipse) return sharedPoint(b, a);
  GzInterval inside;
  if (gzClipToPiece(&b->core, a, &inside)) return inside.first;
  if (!b->ellipse) return gzEllipseNearest(a->ellipse, &(GzPiece){b->core, 0, NULL}).onA;
  if (gzLocateInPiece(b, a->core.start) != GZ_OUTSIDE) return a->core.start;
  GzVec points[GZ_CURVE_POINTS];
  return gzEllipsesCross(a->ellipse->points, b->ellipse->points, gzPiecesTolerance(a, b), points) >
                 0
             ? points[0]
             : gzEllipseNearest(a->ellipse, b).onA;
}

static bool findShared(const GzShape *a, const GzShape *b, GzVec *point) {
  GzPairIterator it;
  if (gzFindMeetingPieces(a, b, &it)) {
    *point = sharedPoint(&it.a, &it.b);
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

static GzRun piecesOf(const Branch *branch) {
  return branch->shape->form == GZ_FORM_EDGES ? gzRunOf(branch->shape, branch->node)
                                              : (GzRun){0, 1};
}

static GzPiece pieceOf(const GzShape *shape, uint32_t index) {
  return shape->form == GZ_FORM_EDGES ? gzEdgePiece(shape, index) : gzWholePiece(shape);
}

static void searchLeaves(const Branch *a, const Branch *b, GzNearest *best) {
  for (GzRun i = piecesOf(a); i.first < i.last; i.first++) {
    GzPiece first = pieceOf(a->shape, i.first);
    GzBox aabb = gzPieceAabb(&first);
    if (gzRingEnd(a->shape, i.first) == i.first || gzBoxDistance(aabb, b->box) >= best->distance)
      continue;
    for (GzRun j = piecesOf(b); j.first < j.last; j.first++) {
      GzPiece second = pieceOf(b->shape, j.first);
      if (gzRingEnd(b->shape, j.first) == j.first ||
          gzBoxDistance(aabb, gzPieceAabb(&second)) >= best->distance)
        continue;
      GzNearest nearest = piecesNearest(&first, &second);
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
  bool splitA = leafB || (!leafA && gzMaxAbs(gzBoxSize(a->box)) > gzMaxAbs(gzBoxSize(b->box)));
  const Branch *whole = splitA ? b : a,
               halves[] = {childOf(splitA ? a : b, 0), childOf(splitA ? a : b, 1)};
  double least[] = {gzBoxDistance(halves[0].box, whole->box),
                    gzBoxDistance(halves[1].box, whole->box)};
  for (int turn = 0, half = least[1] < least[0]; turn < 2; turn++, half = !half)
    if (least[half] < best->distance)
      search(splitA ? &halves[half] : a, splitA ? b : &halves[half], best);
}

// Once one part is measured, only those within that distance can be nearer.
static GzNearest groupDistance(const GzShape *group, const GzShape *other) {
  GzNearest best = {.distance = INFINITY};
  GzBox box = gzAabb(other);
  GzPartIterator it;
  gzIterateParts(&it, group, gzBoxRegion(gzEverywhere()));
  for (const GzShape *part; best.distance > 0 && (part = gzNextPart(&it));) {
    GzNearest nearest = gzDistance(part, other);
    if (nearest.distance >= best.distance) continue;
    best = nearest;
    it.region.bounds = gzBoxGrow(box, best.distance * (1 + GZ_TIE));
  }
  return best;
}

static GZ_NOINLINE GzNearest anyDistance(const GzShape *a, const GzShape *b) {
  if (gzIsGroup(a) || gzIsGroup(b))
    return gzIsGroup(a) ? groupDistance(a, b) : gzFlipNearest(groupDistance(b, a));
  GzVec point;
  if (gzBoxesMeet(gzAabb(a), gzAabb(b)) && findShared(a, b, &point))
    return (GzNearest){0, point, point};
  GzNearest best = {.distance = INFINITY};
  search(&(Branch){a, 1, gzAabb(a)}, &(Branch){b, 1, gzAabb(b)}, &best);
  // They are apart, even if an ellipse's search has rounded the separation away.
  best.distance = gzMax(best.distance, DBL_MIN);
  return best;
}

GzNearest gzDistance(const GzShape *a, const GzShape *b) {
  GzNearest nearest;
  if (gzAreCapsules(a, b) && gzCapsulesNearestQuickly(a, b, &nearest)) return nearest;
  if (gzIsPolytope(a) && gzIsPolytope(b) && gzAreAlike(a, b)) {
    GzConvex first = gzConvexOf(a), second = gzConvexOf(b);
    if (gzConvexNearest(&first, &second, gzKernelMargin(gzAabb(a), gzAabb(b)), &nearest))
      return nearest;
  }
  return anyDistance(a, b);
}
