// Point in polygon by the crossing number, over the tree of edge boxes.
#include "contain.h"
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

GzLocation gzLocate(const GzShape *shape, GzVec point) {
  if (shape->form == GZ_FORM_EDGES) {
    unsigned found = crossings(shape, 1, point);
    return found == ON_AN_EDGE ? GZ_ON_BOUNDARY : found && shape->solid ? GZ_INSIDE : GZ_OUTSIDE;
  }
  GzPiece piece = gzWholePiece(shape);
  return shape->type == GZ_HALF_PLANE ? -gzSign(gzSide(&piece.core, point))
                                      : gzLocateInPiece(&piece, point);
}
