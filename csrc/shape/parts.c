#include "parts.h"

bool gzNextRun(GzWalk *walk) {
  const GzShape *shape = walk->shape;
  while (walk->waiting > 0) {
    uint32_t node = walk->nodes[--walk->waiting];
    while (gzProbeMeets(&walk->probe, *gzEdgeBox(shape, node))) {
      if (gzIsLeaf(shape, node)) {
        walk->run = gzRunOf(shape, node);
        return true;
      }
      const GzBox *children = gzEdgeBox(shape, 2 * node);
      GzVec apart = gzSub(gzBoxCenter(children[1]), gzBoxCenter(children[0]));
      node = 2 * node + (gzDot(apart, walk->probe.heading) < 0);
      walk->nodes[walk->waiting++] = node ^ 1;
    }
  }
  return false;
}

bool gzNextPart(GzWalk *walk, GzPart *part) {
  const GzShape *shape = walk->shape;
  if (shape->form != GZ_EDGES) {
    if (walk->waiting == 0) return false;
    walk->waiting = 0;
    *part = gzWholePart(shape);
    return true;
  }
  while (walk->run.first < walk->run.last || gzNextRun(walk)) {
    uint32_t edge = walk->edge = walk->run.first++;
    if (gzBoxesMeet(walk->probe.bounds,
                    gzBoxAround(shape->points[edge], shape->points[edge + 1])) &&
        gzRingEnd(shape, edge) != edge) {
      *part = gzEdgePart(shape, edge);
      return true;
    }
  }
  return false;
}
