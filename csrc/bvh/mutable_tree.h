// A tree that can be edited. It is rebuilt whole only when that costs little more than the latest
// edits did. Otherwise small treelets are rebuilt as edits reach them, so that no frame stalls.
#ifndef GZ_MUTABLE_TREE_H
#define GZ_MUTABLE_TREE_H

#include "tree.h"

// The first member of each element of the source.
typedef struct {
  uint32_t place; // 8 * its node + its lane there
  uint8_t layer;
  bool inserted; // since the last build
  uint8_t tree;  // for an owner of several
} GzLeaf;

// All zero is an empty tree.
typedef struct {
  GzTree tree;
  uint32_t count;
  uint32_t changes;       // leaves inserted since the build and still here, and built ones removed
  size_t moves;           // since gzFinishMoves
  bool needsRefit;        // some of those have left their parents' boxes behind
  size_t edits, oldEdits; // since the build: all, and those before the last gzFinishEdits
  uint32_t insertions;
  uint32_t unused;          // a node that is free, whose place is the next, or 0
  double perimeter, growth; // the sum of its nodes' widths and heights when built, and its growth
} GzMutableTree;

GZ_INLINE GzLeaf *gzLeafOf(GzBoxSource source, uint32_t id) {
  return (GzLeaf *)((char *)source.elements + id * source.stride);
}

bool gzIsValidTree(const GzMutableTree *bvh, GzBoxSource source);

// Rebuilds the tree with these leaves added. On failure it is as it was.
bool gzRebuildTree(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source,
                   const uint32_t *added, uint32_t count);

// A rebuild of this many leaves takes under 0.1 ms.
enum { GZ_SMALL_TREE = 1024 };
// A tree that gets taller than this is rebuilt before it is searched.
enum { GZ_TALLEST_TREE = GZ_MAX_DEPTH - 4 };

// Whether a rebuild is better than inserting this many leaves, or than going on as it is.
GZ_INLINE bool gzNeedsRebuild(const GzMutableTree *bvh, uint32_t waiting) {
  size_t count = bvh->count;
  bool degraded = bvh->changes + waiting > count / 4 ||
                  (bvh->growth > bvh->perimeter / 4 && bvh->edits > count / 4);
  return (degraded &&
          (count <= GZ_SMALL_TREE || bvh->edits - bvh->oldEdits + waiting > count / 16)) ||
         (count > 0 && gzNode(&bvh->tree, 0)->height > GZ_TALLEST_TREE);
}

GZ_INLINE void gzFinishEdits(GzMutableTree *bvh) { bvh->oldEdits = bvh->edits; }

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

// Gives a leaf a new box that its node's box already holds, which leaves the tree ready to search.
// False, with nothing done, for any other.
GZ_INLINE bool gzNudgeLeaf(GzMutableTree *bvh, const GzLeaf *leaf, GzBox box) {
  GzFloatBox bounds = gzFloatBoxOf(&bvh->tree, box);
  GzNode *node = gzNode(&bvh->tree, leaf->place / GZ_FAN);
  if (leaf->place < GZ_FAN ||
      !gzFloatBoxContains(gzLaneBox(gzNode(&bvh->tree, node->place / GZ_FAN), node->place % GZ_FAN),
                          bounds))
    return false;
  gzSetLaneBox(node, leaf->place % GZ_FAN, bounds);
  bvh->oldEdits++, bvh->edits++;
  return true;
}

// Needed between moves and any search or insertion.
void gzFinishMoves(GzMutableTree *bvh);

#endif
