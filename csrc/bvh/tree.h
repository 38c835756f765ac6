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
// A leaf also holds its layer, from 0 to 63, in the bits above its id.
enum { GZ_FAN = 8, GZ_ID_BITS = 24 };
// A build is at most 48 levels deep, and a tree is rebuilt before edits take it past this.
enum { GZ_MAX_DEPTH = 64 };

typedef struct {
  float minX, minY, maxX, maxY;
} GzFloatBox;

typedef struct {
  // A lane for each child. Unused lanes hold a box that meets nothing.
  float minX[GZ_FAN], minY[GZ_FAN], maxX[GZ_FAN], maxY[GZ_FAN];
  uint32_t children[GZ_FAN];
  uint16_t count;
  uint16_t height; // in a mutable tree: no fewer than the levels of nodes below it
  uint32_t place;  // 8 * its parent + its lane there
  uint64_t layers; // a bit for each layer that may be below it
} GzNode;

// All zero is an empty tree.
typedef struct {
  GzArray nodes; // of GzNode; the first is the root
  GzVec origin;
  GzFloatBox bounds;
  const void *elements; // where ids lead, as a hint for prefetching
  size_t stride;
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

// A search for the leaves of some layers.
typedef struct GzSearch {
  // Returning false ends the search.
  bool (*visit)(struct GzSearch *search, uint32_t id);
  uint64_t layers;
  double limit; // the farthest t or distance of interest, which `visit` may lower
} GzSearch;

// A box with this half size, whose centre moves from `start` by t * motion.
typedef struct {
  GzVec start, motion, half;
} GzBoxCast;

// The searches, built once for each instruction set.
typedef struct {
  const char *name;
  // Visits, once each, the pairs of ids whose boxes meet. False if the visitor ended the search.
  bool (*pairs)(const GzTree *tree, GzPairVisitor *visit, void *context);
  // These visit all that meets the box, and a few near misses. A box cast goes roughly in order of
  // t.
  bool (*box)(const GzTree *tree, const GzBox *box, GzSearch *search);
  bool (*cast)(const GzTree *tree, const GzBoxCast *cast, GzSearch *search);
} GzKernels;

// The widest that this processor runs.
const GzKernels *gzKernels(void);

// Builds the tree over `count` ids, or over 0 to count - 1 if `ids` is NULL. On failure the tree is
// as it was.
bool gzBuildTree(GzTree *tree, GzAllocator *allocator, GzBoxSource source, const uint32_t *ids,
                 uint32_t count);

// Visits the leaves whose boxes may be within the limit of a point, roughly from near to far.
void gzSearchNear(const GzTree *tree, GzVec point, GzSearch *search);

GZ_INLINE uint32_t gzIdOf(uint32_t leaf) { return leaf & ((1u << GZ_ID_BITS) - 1); }
GZ_INLINE uint64_t gzLayerBit(uint32_t leaf) { return (uint64_t)1 << (leaf >> GZ_ID_BITS & 63); }

GZ_INLINE GzNode *gzNode(const GzTree *tree, uint32_t index) {
  return (GzNode *)tree->nodes.data + index;
}

GZ_INLINE GzFloatBox gzFloatBoxOf(const GzTree *tree, GzBox box) {
  GzVec min = gzSub(box.min, tree->origin), max = gzSub(box.max, tree->origin);
  return (GzFloatBox){(float)min.x, (float)min.y, (float)max.x, (float)max.y};
}

GZ_INLINE GzFloatBox gzEmptyFloatBox(void) {
  return (GzFloatBox){INFINITY, INFINITY, -INFINITY, -INFINITY};
}

GZ_INLINE GzFloatBox gzFloatBoxUnion(GzFloatBox a, GzFloatBox b) {
  return (GzFloatBox){a.minX < b.minX ? a.minX : b.minX, a.minY < b.minY ? a.minY : b.minY,
                      a.maxX > b.maxX ? a.maxX : b.maxX, a.maxY > b.maxY ? a.maxY : b.maxY};
}

GZ_INLINE bool gzFloatBoxContains(GzFloatBox outer, GzFloatBox inner) {
  return (outer.minX <= inner.minX) & (outer.minY <= inner.minY) & (outer.maxX >= inner.maxX) &
         (outer.maxY >= inner.maxY);
}

GZ_INLINE GzFloatBox gzLaneBox(const GzNode *node, uint32_t lane) {
  return (GzFloatBox){node->minX[lane], node->minY[lane], node->maxX[lane], node->maxY[lane]};
}

GZ_INLINE void gzSetLaneBox(GzNode *node, uint32_t lane, GzFloatBox bounds) {
  node->minX[lane] = bounds.minX;
  node->minY[lane] = bounds.minY;
  node->maxX[lane] = bounds.maxX;
  node->maxY[lane] = bounds.maxY;
}

GZ_INLINE void gzClearNode(GzNode *node) {
  *node = (GzNode){0};
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) gzSetLaneBox(node, lane, gzEmptyFloatBox());
}

#endif
