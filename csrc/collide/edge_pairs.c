// Sweeps all the edges together, and keeps the pairs that have one from each shape.
#include "edge_pairs.h"

// The step from one ring to the next is no edge. A point stands in for it.
static void writeEdges(const GzShape *shape, GzVec *ends) {
  for (uint32_t i = 0; i + 1 < shape->count; i++) {
    *ends++ = shape->points[i];
    *ends++ = shape->points[i + (gzRingEnd(shape, i) != i)];
  }
}

bool gzSweepEdgePairs(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzKeys *pairs) {
  GzJob job = {allocator, GZ_OK};
  GzPoints ends = {0};
  uint32_t ofA = a->count - 1, count = ofA + b->count - 1;
  pairs->count = 0;
  if (GZ_RESIZE(&job, &ends, 2 * (size_t)count)) {
    writeEdges(a, ends.data);
    writeEdges(b, ends.data + 2 * (size_t)ofA);
    gzSweepPairs(&job, &(GzPairQuery){{ends.data, count, 2},
                                      true,
                                      (size_t)GZ_MOST_IN_VAIN * count,
                                      GZ_TOO_MANY_RESULTS,
                                      pairs});
  }
  gzFreeArray(allocator, &ends.raw);
  size_t kept = 0;
  for (size_t i = 0; i < pairs->count; i++) {
    uint32_t first = (uint32_t)(pairs->data[i] >> 32), second = (uint32_t)pairs->data[i];
    if (first < ofA && second >= ofA && gzRingEnd(a, first) != first &&
        gzRingEnd(b, second - ofA) != second - ofA)
      pairs->data[kept++] = pairs->data[i] - ofA;
  }
  pairs->count = kept;
  return job.status == GZ_OK;
}

static void *resize(GZ_UNUSED void *host, void *block, GZ_UNUSED size_t oldSize, size_t newSize) {
  if (newSize > 0) return realloc(block, newSize);
  free(block);
  return NULL;
}

GzEdgeVerdict gzFindMeetingEdges(const GzShape *a, const GzShape *b, GzIdPair *edges) {
  GzAllocator heap = {resize, NULL, 0};
  GzKeys pairs = {0};
  GzEdgeVerdict verdict = gzSweepEdgePairs(&heap, a, b, &pairs) ? GZ_NONE_MEET : GZ_SWEEP_FAILED;
  if (pairs.count > 0) {
    *edges = (GzIdPair){(uint32_t)(pairs.data[0] >> 32), (uint32_t)pairs.data[0]};
    verdict = GZ_TWO_MEET;
  }
  gzFreeArray(&heap, &pairs.raw);
  return verdict;
}
