// Every meeting pair among many segments.
#ifndef GZ_ALL_PAIRS_H
#define GZ_ALL_PAIRS_H

#include "../index/tree.h"

#define GZ_MAX_RESULTS 16000000
// Pairs whose boxes meet must each be tested, even if few of the segments do.
#define GZ_MAX_BOX_PAIRS 1000000000

// Segment i runs from ends[2 i] to ends[2 i + 1]. Fills `pairs` with the uint64_t keys i << 32 | j,
// for i < j, in ascending order.
GzStatus gzAllPairs(GzAllocator *allocator, const GzVec *ends, uint32_t count, GzArray *pairs);

// Where the pair with this key meets, as gzSolve gives it.
GzVec gzPairPoint(const GzVec *ends, uint64_t key);

#endif
