// Every meeting pair among many segments.
#ifndef GZ_ALL_PAIRS_H
#define GZ_ALL_PAIRS_H

#include "../bvh/tree.h"
#include "sweep_line.h"

#define GZ_MAX_RESULTS 16000000
// Items whose boxes meet must each be tested, even if few of them do.
#define GZ_MAX_BOX_PAIRS 1000000000

bool gzBuildSegmentTree(GzJob *job, GzSegments segments, GzTree *tree);

// Whether a search of boxes has tested so many in vain that a sweep line would be quicker.
enum { GZ_MOST_IN_VAIN = 32 };
GZ_INLINE bool gzBoxesAreFutile(size_t tested, size_t useful) {
  return tested > GZ_MOST_IN_VAIN * useful;
}

// Adds the pairs, in no order, with a tree over the segments.
void gzFindPairs(GzJob *job, const GzTree *tree, const GzPairQuery *query);

// Fills `pairs` with the uint64_t keys i << 32 | j, for i < j, in ascending order.
GzStatus gzAllPairs(GzAllocator *allocator, GzSegments segments, GzKeys *pairs);

// Where the pair with this key meets, as gzSolve gives it, for a step of 2.
GzVec gzPairPoint(const GzVec *ends, uint64_t key);

#endif
