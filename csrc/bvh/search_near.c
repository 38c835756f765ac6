// The nearest-neighbour search, by depth-first branch and bound.
#include "tree.h"

static void searchNode(const GzTree *tree, const GzNode *node, GzVec point, GzSearch *search) {
  if (!(node->layers & search->layers)) return;
  double distances[GZ_FAN];
  uint32_t children[GZ_FAN], count = node->count;
  for (uint32_t lane = 0; lane < count; lane++) {
    GzFloatBox bounds = gzLaneBox(node, lane);
    // Less what rounding the box to floats could have added.
    double distance = gzBoxDistance((GzBox){{bounds.minX, bounds.minY}, {bounds.maxX, bounds.maxY}},
                                    (GzBox){point, point}) *
                          (1 - GZ_FLOAT_ERROR) -
                      GZ_FLOAT_ERROR * gzMaxAbs(point) - GZ_LEAST_FLOAT_PADDING;
    uint32_t place = lane;
    for (; place > 0 && distances[place - 1] > distance; place--) {
      distances[place] = distances[place - 1];
      children[place] = children[place - 1];
    }
    distances[place] = distance;
    children[place] = node->children[lane];
  }
  for (uint32_t i = 0; i < count && distances[i] <= search->limit; i++) {
    if (!(children[i] & GZ_LEAF))
      searchNode(tree, gzNode(tree, children[i]), point, search);
    else if (gzLayerBit(children[i]) & search->layers)
      search->visit(search, gzIdOf(children[i]));
  }
}

void gzSearchNear(const GzTree *tree, GzVec point, GzSearch *search) {
  searchNode(tree, gzNode(tree, 0), gzSub(point, tree->origin), search);
}
