// Checks every invariant of a mutable tree, for assertions.
#include "mutable_tree.h"

// Gives the number of leaves below a node, or -1 if anything there is wrong.
static int64_t countValid(const GzTree *tree, GzBoxSource source, uint32_t index, GzFloatBox bounds,
                          int depth) {
  const GzNode *node = gzNode(tree, index);
  if (index >= tree->nodes.count || node->count > GZ_FAN || depth >= GZ_MAX_DEPTH) return -1;
  int64_t leaves = 0;
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) {
    GzFloatBox box = gzLaneBox(node, lane);
    uint32_t child = node->children[lane], place = index * GZ_FAN + lane;
    if (!gzFloatBoxContains(lane < node->count ? bounds : gzEmptyFloatBox(), box)) return -1;
    if (lane >= node->count) continue;
    if (child & GZ_LEAF) {
      const GzLeaf *leaf = gzLeafOf(source, gzIdOf(child));
      if (leaf->place != place || gzLayerBit(child) != (uint64_t)1 << leaf->layer ||
          !(node->layers & gzLayerBit(child)) ||
          !gzFloatBoxContains(box, gzFloatBoxOf(tree, source.boxOf(leaf))))
        return -1;
      leaves++;
    } else {
      int64_t below = countValid(tree, source, child, box, depth + 1);
      if (below < 0 || gzNode(tree, child)->place != place ||
          gzNode(tree, child)->height >= node->height ||
          gzNode(tree, child)->layers & ~node->layers)
        return -1;
      leaves += below;
    }
  }
  return leaves;
}

bool gzIsValidTree(const GzMutableTree *bvh, GzBoxSource source) {
  return bvh->count == 0 || countValid(&bvh->tree, source, 0, bvh->tree.bounds, 0) == bvh->count;
}
