#include "all_pairs.h"
#include "../base/sort.h"
#include "solve.h"

typedef struct {
  GzAllocator *allocator;
  const GzVec *ends;
  GzArray *pairs;
  size_t tested;
  GzStatus status;
} Search;

static const GzVec *endsOf(const GzVec *ends, uint32_t id) { return ends + 2 * (size_t)id; }

static GzBox boxOfSegment(const void *segment) {
  const GzVec *ends = segment;
  return gzBoxAround(ends[0], ends[1]);
}

static bool keepMeeting(void *context, const GzIdPair *candidates, size_t count) {
  Search *search = context;
  size_t kept = search->pairs->count;
  if (!gzReserve(search->allocator, search->pairs, kept + count, sizeof(uint64_t))) {
    search->status = GZ_NO_MEMORY;
    return false;
  }
  uint64_t *keys = search->pairs->data;
  for (size_t i = 0; i < count; i++) {
    for (int end = 0; end < 2; end++) {
      GZ_PREFETCH(endsOf(search->ends, candidates[i].a) + end);
      GZ_PREFETCH(endsOf(search->ends, candidates[i].b) + end);
    }
  }
  for (size_t i = 0; i < count; i++) {
    uint32_t a = candidates[i].a, b = candidates[i].b;
    keys[kept] = (uint64_t)(a < b ? a : b) << 32 | (a < b ? b : a);
    kept += gzSegmentsMeet(endsOf(search->ends, a), endsOf(search->ends, b));
  }
  search->pairs->count = kept;
  search->tested += count;
  if (search->tested > GZ_MAX_BOX_PAIRS) search->status = GZ_TOO_MUCH_WORK;
  if (kept > GZ_MAX_RESULTS) search->status = GZ_TOO_MANY_RESULTS;
  return search->status == GZ_OK;
}

GzStatus gzAllPairs(GzAllocator *allocator, const GzVec *ends, uint32_t count, GzArray *pairs) {
  Search search = {allocator, ends, pairs, 0, GZ_OK};
  GzTree tree = {0};
  pairs->count = 0;
  if (!gzBuildTree(&tree, allocator, (GzBoxSource){boxOfSegment, ends, 2 * sizeof *ends}, NULL,
                   count))
    return GZ_NO_MEMORY;
  gzKernels()->pairs(&tree, keepMeeting, &search);
  gzFreeArray(allocator, &tree.nodes);
  if (search.status != GZ_OK || pairs->count == 0) return search.status;

  if (!gzReserve(allocator, pairs, 2 * pairs->count, sizeof(uint64_t))) return GZ_NO_MEMORY;
  uint64_t *keys = pairs->data;
  gzSortKeys(keys, keys + pairs->count, pairs->count, 0);
  return GZ_OK;
}

GzVec gzPairPoint(const GzVec *ends, uint64_t key) {
  const GzVec *first = endsOf(ends, (uint32_t)(key >> 32)), *second = endsOf(ends, (uint32_t)key);
  GzStraight a = gzSegment(first[0], first[1]), b = gzSegment(second[0], second[1]);
  GzCrossing crossing;
  gzSolve(&a, &b, &crossing);
  return crossing.point;
}
