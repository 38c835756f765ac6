// A tree that can be edited. It counts the wear, so that its owner knows when a rebuild will pay.
#ifndef GZ_LIVE_TREE_H
#define GZ_LIVE_TREE_H

#include "tree.h"

// The first member of each element of the source.
typedef struct {
  uint32_t place; // 8 * its node + its lane there
  uint8_t group;
  bool inserted; // since the last build
} GzLeaf;

// All zero is an empty tree.
typedef struct {
  GzTree tree;
  uint32_t count;
  uint32_t misfits;       // leaves inserted since the build and still here, and built ones removed
  uint32_t newLevels;     // that splits have added
  size_t moves;           // since gzFinishMoves
  bool loose;             // some of those have left their parents' boxes behind
  size_t edits;           // since the build
  double girth, swelling; // the sum of its nodes' widths and heights when built, and its growth
} GzLiveTree;

// Rebuilds the tree with these leaves added. On failure it is as it was.
bool gzRebuildTree(GzLiveTree *live, GzAllocator *allocator, GzBoxSource source,
                   const uint32_t *added, uint32_t count);

// Whether a rebuild is better than inserting this many leaves, or than going on as it is.
GZ_INLINE bool gzIsWorn(const GzLiveTree *live, uint32_t waiting) {
  size_t count = live->count;
  return live->misfits + waiting > count / 4 ||
         (live->swelling > live->girth / 4 && live->edits > count / 4) || live->newLevels > 4;
}

// The tree is not empty. On failure it is as it was.
bool gzInsertLeaf(GzLiveTree *live, GzAllocator *allocator, GzBoxSource source, uint32_t id);
void gzRemoveLeaf(GzLiveTree *live, GzBoxSource source, const GzLeaf *leaf);

// gzMoveLeaf, for all but a short step among many.
bool gzMoveLeafFar(GzLiveTree *live, uint32_t place, GzCell cell);

// Gives a leaf a new box. False, with nothing done, if it has gone too far from its neighbours.
GZ_INLINE bool gzMoveLeaf(GzLiveTree *live, const GzLeaf *leaf, GzBox box) {
  GzCell cell = gzCellOf(&live->tree, box);
  GzNode *node = gzNode(&live->tree, leaf->place / GZ_FAN);
  uint32_t lane = leaf->place % GZ_FAN;
  if (!live->loose || fabsf(cell.minX - node->minX[lane]) + fabsf(cell.minY - node->minY[lane]) >
                          2 * (cell.maxX - cell.minX))
    return gzMoveLeafFar(live, leaf->place, cell);
  gzSetLaneCell(node, lane, cell);
  live->edits++;
  return true;
}

// Needed between moves and any search or insertion.
void gzFinishMoves(GzLiveTree *live);

#endif
