// The meeting pairs among segments, in time that grows only with the segments and the pairs.
#ifndef GZ_SWEEP_LINE_H
#define GZ_SWEEP_LINE_H

#include "../base/memory.h"

// Segment i runs from ends[step * i] to the point after it.
typedef struct {
  const GzVec *ends;
  uint32_t count, step;
} GzSegments;

GZ_INLINE const GzVec *gzEndsOf(GzSegments segments, uint32_t id) {
  return segments.ends + (size_t)segments.step * id;
}

GZ_INLINE uint64_t gzPairKey(uint32_t a, uint32_t b) {
  return (uint64_t)(a < b ? a : b) << 32 | (a < b ? b : a);
}

typedef struct {
  GzSegments segments;
  bool touches; // count too. Otherwise a pair must cross, at an end of neither
  size_t most;
  GzStatus tooMany;
  GzKeys *pairs;
} GzPairQuery;

// Adds each pair once, in no order.
void gzSweepPairs(GzJob *job, const GzPairQuery *query);

#endif
