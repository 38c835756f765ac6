// The search along a ray or a moving box, by slabs. Compiled once for each instruction set.
//
// It works in floats, yet drops nothing. A face at c is off by 2^-24 |c|, and |c| is at most
// |start| + |c - start|. Padding the start covers the first part. The second, and all later
// rounding, is a fraction of t, which the slack on the far side covers.
#include "../base/lanes.h"
#include "tree.h"

#define SLACK (1 + GZ_FLOAT_TIME_ERROR)

typedef struct {
  GzLanes nearStart, farStart, nearRate, farRate;
  size_t nearFaces, farFaces; // offsets in a node
} Slab;

GZ_INLINE GZ_KERNEL Slab slabOf(double start, double motion, double half, size_t minFaces,
                                size_t maxFaces) {
  double pad =
      copysign(half + GZ_FLOAT_ERROR * (fabs(start) + half) + GZ_LEAST_FLOAT_PADDING, motion);
  double rate = copysign(1 / gzMax(fabs(motion), GZ_LEAST_FLOAT_SPEED), motion);
  bool backward = signbit(motion);
  return (Slab){gzLanesAll((float)(start + pad)), gzLanesAll((float)(start - pad)),
                gzLanesAll((float)rate),          gzLanesAll((float)(rate * SLACK)),
                backward ? maxFaces : minFaces,   backward ? minFaces : maxFaces};
}

GZ_INLINE GZ_KERNEL GzLanes timesAt(const GzNode *node, size_t faces, GzLanes start, GzLanes rate) {
  return gzLanesMul(gzLanesSub(gzLanesLoad((const float *)((const char *)node + faces)), start),
                    rate);
}

// Floats are too coarse for a start far from the tree, so it is first advanced in doubles. Gives
// the t skipped.
GZ_INLINE double approach(const GzTree *tree, GzBoxCast *cast) {
  GzFloatBox bounds = tree->bounds;
  double reach = gzBoxMaxAbs((GzBox){{bounds.minX, bounds.minY}, {bounds.maxX, bounds.maxY}}) +
                 gzMaxAbs(cast->half);
  double away = gzMaxAbs(cast->start), speed = gzMaxAbs(cast->motion);
  if (away <= 64 * reach) return 0;
  double skipped = away - 2 * reach < speed ? (away - 2 * reach) / speed * (1 - GZ_BOX_ERROR) : 1;
  GzVec step = gzScale(cast->motion, skipped);
  cast->half = gzAlong(
      cast->half, gzVec(fabs(cast->start.x) + fabs(step.x), fabs(cast->start.y) + fabs(step.y)),
      GZ_BOX_ERROR);
  cast->start = gzAdd(cast->start, step);
  return skipped;
}

typedef union {
  float t;
  uint32_t bits;
} Key;

GZ_INLINE void prefetch(const GzTree *tree, uint32_t child) {
  size_t size = child & GZ_LEAF ? tree->stride : sizeof(GzNode);
  const char *start =
      (const char *)(child & GZ_LEAF ? tree->elements : tree->nodes.data) + gzIdOf(child) * size;
  for (size_t quarter = 0; quarter < 4; quarter++) GZ_PREFETCH(start + quarter * (size * 5 / 16));
}

GZ_INLINE float limitOf(const GzSearch *search, double skipped) {
  return (float)((search->limit * (1 + GZ_TIE) - skipped) * SLACK + 2 * FLT_MIN);
}

static GZ_KERNEL bool searchCast(const GzTree *tree, const GzBoxCast *given, GzSearch *search) {
  // A curve's box was rounded before the origin was taken from it.
  double rounding = GZ_PRODUCT_ERROR * gzMaxAbs(tree->origin);
  GzBoxCast cast = {gzSub(given->start, tree->origin), given->motion,
                    gzAdd(given->half, gzVec(rounding, rounding))};
  double skipped = approach(tree, &cast);
  Slab x = slabOf(cast.start.x, cast.motion.x, cast.half.x, offsetof(GzNode, minX),
                  offsetof(GzNode, maxX));
  Slab y = slabOf(cast.start.y, cast.motion.y, cast.half.y, offsetof(GzNode, minY),
                  offsetof(GzNode, maxY));
  // A key is the t at which a child is entered, and ends in its lane. Always taking a node's least
  // key visits children in order, without the branches of a sort.
  struct {
    GzLanes keys;
    const GzNode *node;
  } stack[GZ_MAX_DEPTH + 1], *top = stack;
  const GzNode *node = gzNode(tree, 0);
  float limit = limitOf(search, skipped);
  for (;;) {
    GzLanes enter = gzLanesMax(
        timesAt(node, x.nearFaces, x.nearStart, x.nearRate),
        gzLanesMax(timesAt(node, y.nearFaces, y.nearStart, y.nearRate), gzLanesAll(FLT_MIN)));
    GzLanes leave = gzLanesMin(timesAt(node, x.farFaces, x.farStart, x.farRate),
                               timesAt(node, y.farFaces, y.farStart, y.farRate));
    GzLanes keys = gzLanesIfBelow(enter, gzLanesAdd(leave, gzLanesAll(2 * FLT_MIN)),
                                  gzLanesNumbered(gzLanesMin(enter, gzLanesAll(2))));
    if (!(node->layers & search->layers)) keys = gzLanesAll(INFINITY);
    // Large scenes wait on memory. Fetching a fixed few of the children that are hit costs no
    // branch.
    unsigned lanes = gzLanesAtMost(keys, gzLanesAll(limit));
    prefetch(tree, node->children[gzLowestBit(lanes | 128)]);
    prefetch(tree, node->children[gzHighestBit(lanes | 1)]);
    for (;;) {
      Key least = {gzLanesLeast(keys)};
      if (least.t > limit) {
        if (top == stack) return true;
        keys = (--top)->keys;
        node = top->node;
        continue;
      }
      keys = gzLanesIfBelow(gzLanesAll(least.t), keys, keys);
      uint32_t child = node->children[least.bits % GZ_FAN];
      if (!(child & GZ_LEAF)) {
        top->keys = keys;
        top->node = node;
        top += gzLanesAtMost(keys, gzLanesAll(limit)) != 0;
        node = gzNode(tree, child);
        break;
      }
      if (gzLayerBit(child) & search->layers && !search->visit(search, gzIdOf(child))) return false;
      limit = limitOf(search, skipped);
    }
  }
}
