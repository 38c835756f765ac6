// The search along a ray or a moving box, by slabs. Compiled once for each instruction set.
//
// It works in floats, yet drops nothing. A face at c is off by 2^-24 |c|, and |c| is at most
// |start| + |c - start|. Padding the start covers the first part. The second, and all later
// rounding, is a fraction of t, which the slack on the far side covers.
#include "../base/lanes.h"
#include "tree.h"

#define SLACK (1 + 0x1p-20)

typedef struct {
  GzLanes nearStart, farStart, nearRate, farRate;
  size_t nearFaces, farFaces; // offsets in a node
} Slab;

GZ_INLINE GZ_KERNEL Slab slabOf(double start, double motion, double half, size_t minFaces,
                                size_t maxFaces) {
  // The least padding times the greatest rate is above 1, so a still axis needs no infinity.
  double pad = copysign(half + 0x1p-22 * (fabs(start) + half) + 1e-36, motion);
  double rate = copysign(1 / gzMax(fabs(motion), 1e-37), motion);
  bool backward = signbit(motion);
  return (Slab){gzLanesAll((float)(start + pad)), gzLanesAll((float)(start - pad)),
                gzLanesAll((float)rate),          gzLanesAll((float)(rate * SLACK)),
                backward ? maxFaces : minFaces,   backward ? minFaces : maxFaces};
}

GZ_INLINE GZ_KERNEL GzLanes timesAt(const GzNode *node, size_t faces, GzLanes start, GzLanes rate) {
  return gzLanesMul(gzLanesSub(gzLanesLoad((const float *)((const char *)node + faces)), start),
                    rate);
}

// Floats cannot aim from far away, so such a flight is first taken up to the tree. Gives the t
// skipped.
static double approach(const GzTree *tree, GzFlight *flight) {
  GzCell cell = tree->bounds;
  double reach = gzBoxMagnitude((GzBox){{cell.minX, cell.minY}, {cell.maxX, cell.maxY}}) +
                 gzMagnitude(flight->half);
  double away = gzMagnitude(flight->start), speed = gzMagnitude(flight->motion);
  if (away <= 64 * reach) return 0;
  double skipped = away - 2 * reach < speed ? (away - 2 * reach) / speed * (1 - 0x1p-50) : 1;
  GzVec step = gzScale(flight->motion, skipped);
  flight->half = gzAlong(
      flight->half,
      gzVec(fabs(flight->start.x) + fabs(step.x), fabs(flight->start.y) + fabs(step.y)), 0x1p-50);
  flight->start = gzAdd(flight->start, step);
  return skipped;
}

static GZ_KERNEL bool searchFlight(const GzTree *tree, const GzFlight *given, GzSearch *search) {
  GzFlight flight = {gzSub(given->start, tree->origin), given->motion, given->half};
  double skipped = approach(tree, &flight);
  Slab x = slabOf(flight.start.x, flight.motion.x, flight.half.x, offsetof(GzNode, minX),
                  offsetof(GzNode, maxX));
  Slab y = slabOf(flight.start.y, flight.motion.y, flight.half.y, offsetof(GzNode, minY),
                  offsetof(GzNode, maxY));
  // An entry is a t, whose bits sort as it does, above a node.
  uint64_t stack[GZ_MAX_DEPTH * GZ_FAN + 1], *top = stack;
  *top = UINT64_MAX;
  const GzNode *node = gzNode(tree, 0);
  for (;;) {
    union {
      float t[GZ_FAN];
      uint32_t bits[GZ_FAN];
    } entries, limit;
    limit.t[0] = (float)((search->limit * (1 + 0x1p-40) - skipped) * SLACK);
    GzLanes enter = gzLanesMax(gzLanesMax(timesAt(node, x.nearFaces, x.nearStart, x.nearRate),
                                          timesAt(node, y.nearFaces, y.nearStart, y.nearRate)),
                               gzLanesAll(0));
    GzLanes leave = gzLanesMin(gzLanesMin(timesAt(node, x.farFaces, x.farStart, x.farRate),
                                          timesAt(node, y.farFaces, y.farStart, y.farRate)),
                               gzLanesAll(limit.t[0]));
    gzLanesStore(entries.t, enter);
    uint64_t *siblings = top;
    for (unsigned lanes = node->groups & search->groups ? gzLanesAtMost(enter, leave) : 0; lanes;
         lanes &= lanes - 1) {
      int lane = gzLowestBit(lanes);
      uint32_t child = node->children[lane];
      if (child & GZ_LEAF) {
        if (gzGroupOf(child) & search->groups && !search->visit(search, gzIdOf(child)))
          return false;
        continue;
      }
      for (size_t line = 0; line < sizeof *node; line += 64)
        GZ_PREFETCH((const char *)gzNode(tree, child) + line);
      uint64_t entry = (uint64_t)entries.bits[lane] << 32 | child, *place = ++top;
      for (; place - 1 > siblings && place[-1] < entry; place--) *place = place[-1];
      *place = entry;
    }
    limit.t[0] = (float)((search->limit * (1 + 0x1p-40) - skipped) * SLACK);
    while (top > stack && *top >> 32 > limit.bits[0]) top--;
    if (top == stack) return true;
    node = gzNode(tree, (uint32_t)*top--);
  }
}
