// A tree over the segments proposes pairs, and the exact test decides each. Where boxes do not
// help, as on long diagonals, a sweep line takes over.
#include "all_pairs.h"
#include "../base/sort.h"
#include "solve.h"

typedef struct {
  GzJob *job;
  const GzPairQuery *query;
  size_t tested;
} Search;

static GzBox boxOfSegment(const void *segment) {
  const GzVec *ends = segment;
  return gzBoxAround(ends[0], ends[1]);
}

bool gzBuildSegmentTree(GzJob *job, GzSegments segments, GzTree *tree) {
  GzBoxSource boxes = {boxOfSegment, segments.ends, segments.step * sizeof(GzVec)};
  return job->status == GZ_OK &&
         gzFailUnless(job, gzBuildTree(tree, job->allocator, boxes, NULL, segments.count),
                      GZ_NO_MEMORY);
}

GZ_INLINE bool cross(const GzVec a[2], const GzVec b[2]) {
  return gzOrient(a[0], a[1], b[0]) * gzOrient(a[0], a[1], b[1]) < 0 &&
         gzOrient(b[0], b[1], a[0]) * gzOrient(b[0], b[1], a[1]) < 0;
}

// Most pairs in an outline are neighbours, whose shared end would need the slow stages.
GZ_INLINE bool shareAnEnd(const GzVec a[2], const GzVec b[2]) {
  return gzEqual(a[1], b[0]) || gzEqual(a[0], b[1]) || gzEqual(a[0], b[0]) || gzEqual(a[1], b[1]);
}

static bool keepMeeting(void *context, const GzIdPair *candidates, size_t count) {
  Search *search = context;
  const GzPairQuery query = *search->query;
  size_t kept = query.pairs->count;
  if (!GZ_RESIZE(search->job, query.pairs, kept + count)) return false;
  uint64_t *keys = query.pairs->data;
  for (size_t i = 0; i < count; i++) {
    for (int end = 0; end < 2; end++) {
      GZ_PREFETCH(gzEndsOf(query.segments, candidates[i].a) + end);
      GZ_PREFETCH(gzEndsOf(query.segments, candidates[i].b) + end);
    }
  }
  for (size_t i = 0; i < count; i++) {
    const GzVec *a = gzEndsOf(query.segments, candidates[i].a),
                *b = gzEndsOf(query.segments, candidates[i].b);
    keys[kept] = gzPairKey(candidates[i].a, candidates[i].b);
    kept += query.touches ? gzSegmentsMeet(a, b) : !shareAnEnd(a, b) && cross(a, b);
  }
  query.pairs->count = kept;
  search->tested += count;
  return gzFailUnless(search->job, kept <= query.most, query.tooMany) &&
         !gzBoxesAreFutile(search->tested, query.segments.count + kept);
}

void gzFindPairs(GzJob *job, const GzTree *tree, const GzPairQuery *query) {
  Search search = {job, query, 0};
  if (gzKernels()->pairs(tree, keepMeeting, &search) || job->status != GZ_OK) return;
  query->pairs->count = 0;
  gzSweepPairs(job, query);
}

GzStatus gzAllPairs(GzAllocator *allocator, GzSegments segments, GzKeys *pairs) {
  GzJob job = {allocator, GZ_OK};
  GzTree tree = {0};
  pairs->count = 0;
  if (gzBuildSegmentTree(&job, segments, &tree))
    gzFindPairs(&job, &tree,
                &(GzPairQuery){segments, true, GZ_MAX_RESULTS, GZ_TOO_MANY_RESULTS, pairs});
  gzFreeArray(allocator, &tree.nodes);
  if (job.status != GZ_OK || pairs->count == 0) return job.status;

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
