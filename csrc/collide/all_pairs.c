// A tree over the segments proposes pairs, and the exact test decides each.
#include "all_pairs.h"
#include "../base/sort.h"
#include "solve.h"

typedef struct {
  GzAllocator *allocator;
  GzSegments segments;
  GzKeys *pairs;
  size_t tested;
  GzStatus status;
} Search;

static const GzVec *endsOf(GzSegments segments, uint32_t id) {
  return segments.ends + (size_t)segments.step * id;
}

static GzBox boxOfSegment(const void *segment) {
  const GzVec *ends = segment;
  return gzBoxAround(ends[0], ends[1]);
}

static bool keepMeeting(void *context, const GzIdPair *candidates, size_t count) {
  Search *search = context;
  size_t kept = search->pairs->count;
  if (!GZ_RESERVE(search->allocator, search->pairs, kept + count)) {
    search->status = GZ_NO_MEMORY;
    return false;
  }
  uint64_t *keys = search->pairs->data;
  for (size_t i = 0; i < count; i++) {
    for (int end = 0; end < 2; end++) {
      GZ_PREFETCH(endsOf(search->segments, candidates[i].a) + end);
      GZ_PREFETCH(endsOf(search->segments, candidates[i].b) + end);
    }
  }
  for (size_t i = 0; i < count; i++) {
    uint32_t a = candidates[i].a, b = candidates[i].b;
    keys[kept] = (uint64_t)(a < b ? a : b) << 32 | (a < b ? b : a);
    kept += gzSegmentsMeet(endsOf(search->segments, a), endsOf(search->segments, b));
  }
  search->pairs->count = kept;
  search->tested += count;
  if (search->tested > GZ_MAX_BOX_PAIRS) search->status = GZ_TOO_MUCH_WORK;
  if (kept > GZ_MAX_RESULTS) search->status = GZ_TOO_MANY_RESULTS;
  return search->status == GZ_OK;
}

GzStatus gzAllPairs(GzAllocator *allocator, GzSegments segments, GzKeys *pairs) {
  Search search = {allocator, segments, pairs, 0, GZ_OK};
  GzTree tree = {0};
  pairs->count = 0;
  GzBoxSource boxes = {boxOfSegment, segments.ends, segments.step * sizeof(GzVec)};
  if (!gzBuildTree(&tree, allocator, boxes, NULL, segments.count)) return GZ_NO_MEMORY;
  gzKernels()->pairs(&tree, keepMeeting, &search);
  gzFreeArray(allocator, &tree.nodes);
  if (search.status != GZ_OK || pairs->count == 0) return search.status;

  if (!GZ_RESERVE(allocator, pairs, 2 * pairs->count)) return GZ_NO_MEMORY;
  uint64_t *keys = pairs->data;
  gzSortKeys(keys, keys + pairs->count, pairs->count, 0);
  return GZ_OK;
}

GzVec gzPairPoint(const GzVec *ends, uint64_t key) {
  const GzVec *first = ends + 2 * (key >> 32), *second = ends + 2 * (key & UINT32_MAX);
  GzStraight a = gzSegment(first[0], first[1]), b = gzSegment(second[0], second[1]);
  GzCrossing crossing;
  gzSolve(&a, &b, &crossing);
  return crossing.point;
}
