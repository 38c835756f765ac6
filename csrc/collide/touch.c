// Two convex pieces overlap if their separation says so. An edge of a solid cannot see what lies
// behind it, so points of the other shape are tested there.
#include "touch.h"
#include "contain.h"
#include "convex_pieces.h"
#include "overlap.h"

static bool holdsDeeply(const GzShape *solid, GzVec point, double depth) {
  GzBox near = gzBoxGrow((GzBox){point, point}, depth);
  GzPieceIterator it;
  GzPiece edge;
  for (gzIteratePieces(&it, solid, gzBoxRegion(near)); gzNextPiece(&it, &edge);)
    if (gzCapsuleSide(&edge.core, (GzRadii){depth, 0}, point) <= 0) return false;
  return gzLocate(solid, point) == GZ_INSIDE;
}

// Whether a piece that touches an edge of a solid goes on into that solid.
static bool passesEdge(const GzConvexPiece *piece, const GzConvexPiece *edge, const GzShape *solid,
                       double depth) {
  GzVec corners[4], sum = {0, 0};
  GzConvex convex = gzConvexOfPiece(piece, corners);
  uint32_t count = convex.ellipse ? 1 : convex.count;
  for (uint32_t i = 0; i < count; i++) sum = gzAdd(sum, gzSub(convex.points[i], convex.points[0]));
  GzVec inset = piece->ofSolid ? gzScale(gzOutwardOf(piece), -4 * depth) : gzVec(0, 0);
  if (holdsDeeply(solid, gzFlushVec(gzAdd(gzAlong(convex.points[0], sum, 1.0 / count), inset)),
                  depth))
    return true;
  if (!gzIsThin(piece) || count == 1) return false;
  // A thin piece can also get in through a corner.
  GzStraight core = gzSegment(piece->ends[0], piece->ends[1]);
  double step = GZ_PROBE_MARGINS * depth / gzLength(gzHeading(&core));
  for (int i = 0; i < 4; i++) {
    double t = gzProject(&core, edge->ends[i / 2]) + (i % 2 ? step : -step);
    if (t > 0 && t < 1 && holdsDeeply(solid, gzFlushVec(gzAdd(gzPointAt(&core, t), inset)), depth))
      return true;
  }
  return false;
}

// A half-plane holds some of any unbounded shape but one that lies along its edge, or leaves it.
static bool unboundedOverlap(const GzShape *a, const GzShape *b, double depth) {
  GzStraight first = gzStraightOf(a), second = gzStraightOf(b);
  double turn = gzTurn(first.direction, second.direction),
         side = gzSide(&first, second.start) / gzLength(gzHeading(&first));
  if (!a->solid) {
    if (b->solid) return unboundedOverlap(b, a, depth);
    double own = gzSide(&second, first.start) / gzLength(gzHeading(&second));
    return turn != 0 && (b->type == GZ_LINE || fabs(side) > depth) &&
           (a->type == GZ_LINE || fabs(own) > depth);
  }
  return side > depth || (b->type == GZ_RAY ? turn > 0 : turn != 0) ||
         (b->solid && gzExactDot(first.direction, second.direction) > 0);
}

static bool partsOverlap(const GzShape *a, const GzShape *b, double depth) {
  if (!gzIntersects(a, b)) return false;
  if (a->form == GZ_FORM_UNBOUNDED && b->form == GZ_FORM_UNBOUNDED)
    return unboundedOverlap(a, b, depth);
  bool touches = false;
  GzConvexPairs it;
  for (gzIterateConvexPairs(&it, a, b, gzVec(0, 0), depth, true); gzNextConvexPair(&it);) {
    double separation = gzPieceSeparation(&it.a, &it.b, gzVec(0, 0)).distance;
    if (separation > depth + gzTolerance(a) + gzTolerance(b)) continue;
    if (separation < -depth || (it.b.ofSolid && passesEdge(&it.a, &it.b, b, depth)) ||
        (it.a.ofSolid && passesEdge(&it.b, &it.a, a, depth)))
      return true;
    touches = true;
  }
  return !touches;
}

bool gzOverlaps(const GzShape *a, const GzShape *b, double depth) {
  GzPartIterator ofA, ofB;
  gzIterateParts(&ofA, a, gzBoxRegion(gzAabb(b)));
  for (const GzShape *first; (first = gzNextPart(&ofA));) {
    gzIterateParts(&ofB, b, gzBoxRegion(gzAabb(first)));
    for (const GzShape *second; (second = gzNextPart(&ofB));)
      if (partsOverlap(first, second, depth)) return true;
  }
  return false;
}
