// A depth-first walk of a shape's tree of edge boxes, nearer child first.
#include "pieces.h"

bool gzNextRun(GzPieceIterator *it) {
  const GzShape *shape = it->shape;
  while (it->waiting > 0) {
    uint32_t node = it->nodes[--it->waiting];
    while (gzRegionMeets(&it->region, *gzEdgeBox(shape, node))) {
      if (gzIsLeaf(shape, node)) {
        it->run = gzRunOf(shape, node);
        return true;
      }
      const GzBox *children = gzEdgeBox(shape, 2 * node);
      GzVec apart = gzSub(gzBoxCenter(children[1]), gzBoxCenter(children[0]));
      node = 2 * node + (gzDot(apart, it->region.heading) < 0);
      GZ_ASSERT(it->waiting < sizeof it->nodes / sizeof *it->nodes);
      it->nodes[it->waiting++] = node ^ 1;
    }
  }
  return false;
}

bool gzNextPiece(GzPieceIterator *it, GzPiece *piece) {
  const GzShape *shape = it->shape;
  if (shape->form != GZ_FORM_EDGES) {
    if (it->waiting == 0) return false;
    it->waiting = 0;
    *piece = gzWholePiece(shape);
    return true;
  }
  while (it->run.first < it->run.last || gzNextRun(it)) {
    uint32_t edge = it->edge = it->run.first++;
    if (gzBoxesMeet(it->region.bounds, gzBoxAround(shape->points[edge], shape->points[edge + 1])) &&
        gzRingEnd(shape, edge) != edge) {
      *piece = gzEdgePiece(shape, edge);
      return true;
    }
  }
  return false;
}
