// The search for pairs of boxes that meet. Compiled once for each instruction set.
#include "search_box.h"

enum { BATCH = 256 };

typedef struct {
  const GzNode *nodes;
  GzPairVisitor *visit;
  void *context;
  bool going;
  size_t count;
  GzIdPair batch[BATCH];
} PairSearch;

// Bit 8 i + j says that lane i of a meets lane j of b. All 64 tests cost less than the branches
// that would skip some.
GZ_INLINE GZ_KERNEL uint64_t lanePairsMeeting(const GzNode *a, const GzNode *b) {
  uint64_t pairs = 0;
  for (uint32_t lane = 0; lane < GZ_FAN; lane++)
    pairs |= (uint64_t)lanesMeeting(b, gzLaneBox(a, lane)) << lane * GZ_FAN;
  return pairs;
}

static void flushPairs(PairSearch *search) {
  search->going = search->going && search->visit(search->context, search->batch, search->count);
  search->count = 0;
}

GZ_INLINE void addPair(PairSearch *search, uint32_t a, uint32_t b) {
  search->batch[search->count++] = (GzIdPair){gzIdOf(a), gzIdOf(b)};
  if (search->count == BATCH) flushPairs(search);
}

static GZ_KERNEL void pairLeaf(PairSearch *search, const GzNode *parent, uint32_t lane,
                               uint32_t other) {
  const GzNode *node = &search->nodes[other];
  for (unsigned lanes = lanesMeeting(node, gzLaneBox(parent, lane)); lanes; lanes &= lanes - 1) {
    uint32_t child = node->children[gzLowestBit(lanes)];
    if (child & GZ_LEAF)
      addPair(search, parent->children[lane], child);
    else
      pairLeaf(search, parent, lane, child);
  }
}

static GZ_KERNEL void pairNodes(PairSearch *search, const GzNode *a, const GzNode *b) {
  const uint64_t laterLanes = 0x0080c0e0f0f8fcfe;
  uint64_t pairs = lanePairsMeeting(a, b) & (a == b ? laterLanes : UINT64_MAX);
  for (; pairs && search->going; pairs &= pairs - 1) {
    uint32_t bit = (uint32_t)gzLowestBit(pairs), i = bit / GZ_FAN, j = bit % GZ_FAN;
    uint32_t first = a->children[i], second = b->children[j];
    if (first & second & GZ_LEAF)
      addPair(search, first, second);
    else if (first & GZ_LEAF)
      pairLeaf(search, a, i, second);
    else if (second & GZ_LEAF)
      pairLeaf(search, b, j, first);
    else
      pairNodes(search, &search->nodes[first], &search->nodes[second]);
  }
}

static GZ_KERNEL bool searchPairs(const GzTree *tree, GzPairVisitor *visit, void *context) {
  PairSearch search = {
      .nodes = tree->nodes.data, .visit = visit, .context = context, .going = true};
  for (size_t i = 0; i < tree->nodes.count && search.going; i++)
    pairNodes(&search, &search.nodes[i], &search.nodes[i]);
  flushPairs(&search);
  return search.going;
}
