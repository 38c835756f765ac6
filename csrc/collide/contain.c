// Point in polygon by the crossing number, over the tree of edge boxes.
#include "contain.h"
#include "../shape/group.h"
#include "ellipse.h"

enum { ON_AN_EDGE = 2 };

static unsigned crossingsOfRun(const GzShape *shape, GzRun run, GzVec point) {
  unsigned odd = 0;
  for (uint32_t i = run.first; i < run.last; i++) {
    GzVec from = shape->points[i], to = shape->points[i + 1];
    if ((gzMin(from.y, to.y) > point.y) || (gzMax(from.y, to.y) < point.y) ||
        gzRingEnd(shape, i) == i)
      continue;
    double side = gzOrient(from, to, point);
    if (side == 0 && gzBoxesMeet(gzBoxAround(from, to), (GzBox){point, point})) return ON_AN_EDGE;
    odd ^= ((from.y > point.y) != (to.y > point.y)) & ((side > 0) == (to.y > from.y));
  }
  return odd;
}

// Whether a ray toward +x crosses a node's edges an odd number of times, or ON_AN_EDGE.
static unsigned crossings(const GzShape *shape, uint32_t node, GzVec point) {
  const GzBox *box = gzEdgeBox(shape, node);
  if ((point.y < box->min.y) | (point.y > box->max.y) | (point.x > box->max.x)) return 0;
  GzRun run = gzRunOf(shape, node);
  // However an unbroken run winds about off to the right, its ends give the parity.
  if (point.x < box->min.x && gzRingEnd(shape, run.first) >= run.last)
    return (shape->points[run.first].y > point.y) != (shape->points[run.last].y > point.y);
  if (gzIsLeaf(shape, node)) return crossingsOfRun(shape, run, point);
  unsigned first = crossings(shape, 2 * node, point),
           second = crossings(shape, 2 * node + 1, point);
  return (first | second) & ON_AN_EDGE ? ON_AN_EDGE : first ^ second;
}

GzLocation gzLocateInPiece(const GzPiece *piece, GzVec point) {
  return gzSign(piece->ellipse ? gzEllipseSide(piece->ellipse, point)
                               : gzCapsuleSide(&piece->core, (GzRadii){piece->radius, 0}, point));
}

// The directions from a point that lead into a solid: from the first, turning left, to the last.
typedef struct {
  GzSpan first, last;
  bool curved; // so that it leaves out those two
} Wedge;

enum { MOST_WEDGES = 64 };

static int addWedges(const GzShape *part, GzVec point, Wedge *wedges, int count) {
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(&it, part, gzBoxRegion((GzBox){point, point}));
       count < MOST_WEDGES && gzNextPiece(&it, &piece);) {
    GzSpan along = piece.core.direction;
    if (piece.ellipse || gzLocateInPiece(&piece, point) != GZ_ON_BOUNDARY) continue;
    bool past = gzExactDot(along, gzSpan(along.to, point)) >= 0;
    if (piece.radius > 0 && (past || gzExactDot(along, gzSpan(along.from, point)) <= 0)) {
      GzSpan tangent = gzPerpSpan(gzSpan(past ? along.to : along.from, point));
      wedges[count++] = (Wedge){tangent, gzReverseSpan(tangent), true};
      continue;
    }
    // A corner's wedge is made by the edge that leaves it.
    if (past) continue;
    if (gzSide(&piece.core, point) > 0) along = gzReverseSpan(along);
    wedges[count++] =
        (Wedge){along,
                gzEqual(point, along.from) ? gzSpan(point, gzCornerBefore(part, it.edge))
                                           : gzReverseSpan(along),
                false};
  }
  return count;
}

// Whether a wedge holds the directions just to the right of another's first.
static bool covers(const Wedge *wedge, const Wedge *other) {
  double past = gzTurn(wedge->first, other->first), before = gzTurn(other->first, wedge->last);
  // A flat side along a curve's tangent stands in for the curve, and is checked in its turn.
  if (past == 0 && other->curved && !wedge->curved && gzExactDot(wedge->first, other->first) > 0)
    return true;
  if (before == 0 && gzExactDot(other->first, wedge->last) > 0)
    return !wedge->curved && !other->curved;
  return gzTurn(wedge->first, wedge->last) >= 0 ? past > 0 && before > 0 : past > 0 || before > 0;
}

// A point on a seam is inside: the parts' wedges there leave no direction open.
static GZ_NOINLINE GzLocation locateInGroup(const GzShape *group, GzVec point) {
  Wedge wedges[MOST_WEDGES];
  int count = 0;
  GzLocation found = GZ_OUTSIDE;
  GzPartIterator it;
  gzIterateParts(&it, group, gzBoxRegion((GzBox){point, point}));
  for (const GzShape *part; (part = gzNextPart(&it));) {
    GzLocation location = gzLocate(part, point);
    if (location == GZ_INSIDE) return location;
    if (location == GZ_OUTSIDE) continue;
    found = location;
    if (part->solid) count = addWedges(part, point, wedges, count);
  }
  for (int i = 0; i < count; i++) {
    bool covered = false;
    for (int j = 0; j < count; j++) covered = covered || (j != i && covers(&wedges[j], &wedges[i]));
    if (!covered) return found;
  }
  return count > 0 ? GZ_INSIDE : found;
}

void gzStepOutside(const GzShape *shape, GzHit *hit) {
  GzVec point = gzFlushVec(hit->point);
  double step = GZ_PRODUCT_ERROR / 2 * gzMaxAbs(point) + GZ_SMALLEST,
         most = GZ_TIE * (gzMaxAbs(point) + gzMaxAbs(shape->points[0]) + shape->radius);
  // In a sharp notch the normal leads into the other side, so the steps lean both ways too.
  for (int lean = 0; shape->solid && gzLocate(shape, point) == GZ_INSIDE; lean = lean == 0  ? 4
                                                                                 : lean > 0 ? -4
                                                                                            : 0) {
    if (step > most) return;
    point = gzFlushVec(gzAlong(hit->point, gzAlong(hit->normal, gzPerp(hit->normal), lean), step));
    if (lean < 0) step = gzMax(2 * step, GZ_PRODUCT_ERROR * GZ_SMALL_ANGLE * most / GZ_TIE);
  }
  hit->point = point;
}

GzLocation gzLocate(const GzShape *shape, GzVec point) {
  if (gzIsGroup(shape)) return locateInGroup(shape, point);
  if (shape->form == GZ_FORM_EDGES) {
    unsigned found = crossings(shape, 1, point);
    return found == ON_AN_EDGE ? GZ_ON_BOUNDARY : found && shape->solid ? GZ_INSIDE : GZ_OUTSIDE;
  }
  GzPiece piece = gzWholePiece(shape);
  return shape->type == GZ_HALF_PLANE ? -gzSign(gzSide(&piece.core, point))
                                      : gzLocateInPiece(&piece, point);
}
