// A bounding-box tree with eight children to a node. It knows boxes and ids, not shapes.
//
// Boxes are floats, measured from the tree's own origin so that far-off scenes keep their detail.
// Rounding never swaps the order of two numbers, so boxes that meet as doubles meet as floats.
#ifndef GZ_TREE_H
#define GZ_TREE_H

#include "../base/memory.h"
#include "../base/vec.h"

#define GZ_MAX_IDS 16000000 // an id fits in 24 bits
#define GZ_LEAF 0x80000000u // marks a child that is an id, not a node
enum { GZ_FAN = 8 };

typedef struct {
  float minX, minY, maxX, maxY;
} GzCell;

typedef struct {
  // A lane for each child. Unused lanes hold a box that meets nothing.
  float minX[GZ_FAN], minY[GZ_FAN], maxX[GZ_FAN], maxY[GZ_FAN];
  uint32_t children[GZ_FAN];
  uint32_t count;
} GzNode;

// All zero is an empty tree.
typedef struct {
  GzArray nodes; // of GzNode; the first is the root
  GzVec origin;
} GzTree;

// An array of things that have boxes, indexed by id.
typedef struct {
  GzBox (*boxOf)(const void *element);
  const void *elements;
  size_t stride;
} GzBoxSource;

typedef struct {
  uint32_t a, b;
} GzIdPair;

// Takes pairs a batch at a time. Returning false ends the search.
typedef bool GzPairVisitor(void *context, const GzIdPair *pairs, size_t count);

// The searches, built once for each instruction set.
typedef struct {
  const char *name;
  // Visits, once each, the pairs of ids whose boxes meet. False if the visitor ended the search.
  bool (*pairs)(const GzTree *tree, GzPairVisitor *visit, void *context);
} GzKernels;

// The widest that this processor runs.
const GzKernels *gzKernels(void);

// Builds the tree over `count` ids, or over 0 to count - 1 if `ids` is NULL. On failure the tree is
// as it was.
bool gzBuildTree(GzTree *tree, GzAllocator *allocator, GzBoxSource source, const uint32_t *ids,
                 uint32_t count);

GZ_INLINE GzNode *gzNode(const GzTree *tree, uint32_t index) {
  return (GzNode *)tree->nodes.data + index;
}

GZ_INLINE GzCell gzCellOf(const GzTree *tree, GzBox box) {
  GzVec min = gzSub(box.min, tree->origin), max = gzSub(box.max, tree->origin);
  return (GzCell){(float)min.x, (float)min.y, (float)max.x, (float)max.y};
}

GZ_INLINE GzCell gzNoCell(void) { return (GzCell){INFINITY, INFINITY, -INFINITY, -INFINITY}; }

GZ_INLINE GzCell gzCellUnion(GzCell a, GzCell b) {
  return (GzCell){a.minX < b.minX ? a.minX : b.minX, a.minY < b.minY ? a.minY : b.minY,
                  a.maxX > b.maxX ? a.maxX : b.maxX, a.maxY > b.maxY ? a.maxY : b.maxY};
}

GZ_INLINE GzCell gzLaneCell(const GzNode *node, uint32_t lane) {
  return (GzCell){node->minX[lane], node->minY[lane], node->maxX[lane], node->maxY[lane]};
}

GZ_INLINE void gzSetLaneCell(GzNode *node, uint32_t lane, GzCell cell) {
  node->minX[lane] = cell.minX;
  node->minY[lane] = cell.minY;
  node->maxX[lane] = cell.maxX;
  node->maxY[lane] = cell.maxY;
}

GZ_INLINE void gzClearNode(GzNode *node) {
  *node = (GzNode){0};
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) gzSetLaneCell(node, lane, gzNoCell());
}

#endif
