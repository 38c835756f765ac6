// The steps that every edit of a mutable tree is made of.
#ifndef GZ_TREE_ENTRIES_H
#define GZ_TREE_ENTRIES_H

#include "mutable_tree.h"

typedef struct {
  GzFloatBox bounds;
  uint32_t child;
} GzTreeEntry;

static inline float gzPerimeter(GzFloatBox bounds) {
  return (bounds.maxX - bounds.minX) + (bounds.maxY - bounds.minY);
}
static inline GzFloatBox gzBoxAt(const GzTree *tree, uint32_t place) {
  return gzLaneBox(gzNode(tree, place / GZ_FAN), place % GZ_FAN);
}

// Puts an entry in a lane, and tells the child where it is.
static inline void gzSetEntry(GzTree *tree, GzBoxSource source, uint32_t place, GzTreeEntry entry) {
  GzNode *node = gzNode(tree, place / GZ_FAN);
  gzSetLaneBox(node, place % GZ_FAN, entry.bounds);
  node->children[place % GZ_FAN] = entry.child;
  if (entry.child & GZ_LEAF) {
    gzLeafOf(source, gzIdOf(entry.child))->place = place;
    node->layers |= gzLayerBit(entry.child);
  } else {
    gzNode(tree, entry.child)->place = place;
    node->layers |= gzNode(tree, entry.child)->layers;
    if (node->height <= gzNode(tree, entry.child)->height)
      node->height = gzNode(tree, entry.child)->height + 1;
  }
}

// There is room for it.
static inline uint32_t gzNewNode(GzMutableTree *bvh) {
  uint32_t index = bvh->unused;
  if (index == 0) return (uint32_t)bvh->tree.nodes.count++;
  bvh->unused = gzNode(&bvh->tree, index)->place;
  return index;
}

static inline void gzFreeNode(GzMutableTree *bvh, uint32_t index) {
  gzClearNode(gzNode(&bvh->tree, index));
  gzNode(&bvh->tree, index)->place = bvh->unused;
  bvh->unused = index;
}

static inline GzFloatBox gzNodeBounds(const GzNode *node) {
  GzFloatBox all = gzEmptyFloatBox();
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) all = gzFloatBoxUnion(all, gzLaneBox(node, lane));
  return all;
}

// Empties a node and fills it with these entries. Gives its own entry.
static inline GzTreeEntry gzRefillNode(GzTree *tree, GzBoxSource source, uint32_t index,
                                       const GzTreeEntry *entries, uint32_t count) {
  GzNode *node = gzNode(tree, index);
  gzClearNode(node);
  GzTreeEntry all = {gzEmptyFloatBox(), index};
  for (; node->count < count; entries++) {
    gzSetEntry(tree, source, index * GZ_FAN + node->count++, *entries);
    all.bounds = gzFloatBoxUnion(all.bounds, entries->bounds);
  }
  return all;
}

// Passes a node's height and layers up the tree.
static inline void gzRaiseAbove(GzTree *tree, uint32_t index) {
  for (; index != 0; index = gzNode(tree, index)->place / GZ_FAN) {
    GzNode *node = gzNode(tree, index), *parent = gzNode(tree, node->place / GZ_FAN);
    parent->layers |= node->layers;
    if (parent->height <= node->height) parent->height = node->height + 1;
  }
}

#endif
