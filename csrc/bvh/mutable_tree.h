// A tree that can be edited. It tracks how far edits have degraded it, to tell when a rebuild pays.
#ifndef GZ_MUTABLE_TREE_H
#define GZ_MUTABLE_TREE_H

#include "tree.h"

// The first member of each element of the source.
typedef struct {
  uint32_t place; // 8 * its node + its lane there
  uint8_t layer;
  bool inserted; // since the last build
} GzLeaf;

// All zero is an empty tree.
typedef struct {
  GzTree tree;
  uint32_t count;
  uint32_t changes;   // leaves inserted since the build and still here, and built ones removed
  uint32_t newLevels; // that splits have added
  size_t moves;       // since gzFinishMoves
  bool needsRefit;    // some of those have left their parents' boxes behind
  size_t edits;       // since the build
  double perimeter, growth; // the sum of its nodes' widths and heights when built, and its growth
} GzMutableTree;

GZ_INLINE GzLeaf *gzLeafOf(GzBoxSource source, uint32_t id) {
  return (GzLeaf *)((char *)source.elements + id * source.stride);
}

bool gzIsValidTree(const GzMutableTree *bvh, GzBoxSource source);

// Rebuilds the tree with these leaves added. On failure it is as it was.
bool gzRebuildTree(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source,
                   const uint32_t *added, uint32_t count);

// Whether a rebuild is better than inserting this many leaves, or than going on as it is.
GZ_INLINE bool gzNeedsRebuild(const GzMutableTree *bvh, uint32_t waiting) {
  size_t count = bvh->count;
  return bvh->changes + waiting > count / 4 ||
         (bvh->growth > bvh->perimeter / 4 && bvh->edits > count / 4) || bvh->newLevels > 4;
}

// The tree is not empty. On failure it is as it was.
bool gzInsertLeaf(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source, uint32_t id);
void gzRemoveLeaf(GzMutableTree *bvh, GzBoxSource source, const GzLeaf *leaf);

// The general case of gzMoveLeaf, which itself handles a short step when a refit is already due.
bool gzMoveLeafFar(GzMutableTree *bvh, uint32_t place, GzFloatBox bounds);

// Gives a leaf a new box. False, with nothing done, if it has gone too far from its neighbours.
GZ_INLINE bool gzMoveLeaf(GzMutableTree *bvh, const GzLeaf *leaf, GzBox box) {
  GzFloatBox bounds = gzFloatBoxOf(&bvh->tree, box);
  GzNode *node = gzNode(&bvh->tree, leaf->place / GZ_FAN);
  uint32_t lane = leaf->place % GZ_FAN;
  if (!bvh->needsRefit ||
      fabsf(bounds.minX - node->minX[lane]) + fabsf(bounds.minY - node->minY[lane]) >
          2 * (bounds.maxX - bounds.minX))
    return gzMoveLeafFar(bvh, leaf->place, bounds);
  gzSetLaneBox(node, lane, bounds);
  bvh->edits++;
  return true;
}

// Needed between moves and any search or insertion.
void gzFinishMoves(GzMutableTree *bvh);

#endif
