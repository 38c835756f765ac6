// Every meeting pair among many segments.
#ifndef GZ_ALL_PAIRS_H
#define GZ_ALL_PAIRS_H

#include "../bvh/tree.h"

#define GZ_MAX_RESULTS 16000000
// Pairs whose boxes meet must each be tested, even if few of the segments do.
#define GZ_MAX_BOX_PAIRS 1000000000

// Segment i runs from ends[step * i] to the point after it.
typedef struct {
  const GzVec *ends;
  uint32_t count, step;
} GzSegments;

// Fills `pairs` with the uint64_t keys i << 32 | j, for i < j, in ascending order.
GzStatus gzAllPairs(GzAllocator *allocator, GzSegments segments, GzKeys *pairs);

// Where the pair with this key meets, as gzSolve gives it, for a step of 2.
GzVec gzPairPoint(const GzVec *ends, uint64_t key);

#endif
