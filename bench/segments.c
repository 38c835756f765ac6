// Segment pairs and all intersections of a level, against CGAL and GEOS.
#include "../csrc/collide/all_pairs.h"
#include "../csrc/collide/solve.h"
#include "bench.h"

#include <geos_c.h>
#include <stdio.h>

size_t cgalCountMeeting(const void *ends, size_t count);
size_t cgalCountAll(const void *ends, size_t count, int cutoff);

enum { PAIRS = 65536 };

static double grazePairs(void *job) {
  const GzVec *ends = job;
  size_t hits = 0;
  for (size_t i = 0; i < PAIRS; i++) hits += gzSegmentsMeet(ends + 4 * i, ends + 4 * i + 2);
  return (double)hits;
}

static double cgalPairs(void *job) { return (double)cgalCountMeeting(job, (size_t)2 * PAIRS); }

static void racePairs(void) {
  static GzVec ends[4 * PAIRS];
  for (int i = 0; i < 4 * PAIRS; i++) ends[i] = randomPoint((GzBox){{0, 0}, {1000, 1000}});
  RACE("segment pair in C, random", PAIRS, 0, {"graze", grazePairs, ends, 0},
       {"CGAL", cgalPairs, ends, 5});
  for (int i = 0; i < 4 * PAIRS; i += 2) {
    GzVec cell = randomPoint((GzBox){{0, 0}, {4, 4}});
    ends[i] = gzVec(16 * floor(cell.x), 16 * floor(cell.y));
    ends[i + 1] = gzAdd(ends[i], randomBetween(0, 1) < 0.5 ? gzVec(16, 0) : gzVec(0, 16));
  }
  RACE("segment pair in C, tile edges", PAIRS, 0, {"graze", grazePairs, ends, 0},
       {"CGAL", cgalPairs, ends, 2});
}

typedef struct {
  const Level *levels;
  int count;
  GEOSGeometry **lines[FREEDOOM_MAPS];
  int cutoff;
} Levels;

static double grazeAll(void *job) {
  const Levels *set = job;
  size_t total = 0;
  for (const Level *level = set->levels; level < set->levels + set->count; level++) {
    GzKeys pairs = {0};
    gzAllPairs(&heap, (GzSegments){level->ends, level->count, 2}, &pairs);
    total += pairs.count;
    gzFreeArray(&heap, &pairs.raw);
  }
  return (double)total;
}

static double cgalAll(void *job) {
  const Levels *set = job;
  size_t total = 0;
  for (int i = 0; i < set->count; i++)
    total += cgalCountAll(set->levels[i].ends, set->levels[i].count, set->cutoff);
  return (double)total;
}

typedef struct {
  const Level *level;
  GEOSGeometry **lines;
  size_t current, hits;
  const GzKeys *expected; // if set, every pair found must be among these keys
} GeosSearch;

static int compareKeys(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void geosVisit(void *item, void *context) {
  GeosSearch *search = context;
  size_t other = (size_t)((GEOSGeometry **)item - search->lines);
  if (other <= search->current) return;
  const GzVec *a = search->level->ends + 2 * search->current, *b = search->level->ends + 2 * other;
  double x, y;
  if (GEOSSegmentIntersection(a[0].x, a[0].y, a[1].x, a[1].y, b[0].x, b[0].y, b[1].x, b[1].y, &x,
                              &y) != 1)
    return;
  uint64_t key = (uint64_t)search->current << 32 | other;
  const GzKeys *expected = search->expected;
  if (expected && !bsearch(&key, expected->data, expected->count, sizeof key, compareKeys)) {
    printf("GEOS finds walls %zu and %zu meeting, and graze does not\n", search->current, other);
    exit(1);
  }
  search->hits++;
}

static size_t geosCount(const Levels *set, int index, const GzKeys *expected) {
  GeosSearch search = {&set->levels[index], set->lines[index], 0, 0, expected};
  GEOSSTRtree *tree = GEOSSTRtree_create(10);
  for (size_t i = 0; i < search.level->count; i++)
    GEOSSTRtree_insert(tree, search.lines[i], &search.lines[i]);
  for (; search.current < search.level->count; search.current++)
    GEOSSTRtree_query(tree, search.lines[search.current], geosVisit, &search);
  GEOSSTRtree_destroy(tree);
  return search.hits;
}

static double geosAll(void *job) {
  const Levels *set = job;
  size_t total = 0;
  for (int i = 0; i < set->count; i++) total += geosCount(set, i, NULL);
  return (double)total;
}

static void checkAgainstGeos(const Levels *set, int index) {
  GzKeys pairs = {0};
  gzAllPairs(&heap, (GzSegments){set->levels[index].ends, set->levels[index].count, 2}, &pairs);
  if (geosCount(set, index, &pairs) != pairs.count) {
    printf("graze finds pairs that GEOS does not, in level %d\n", index);
    exit(1);
  }
  gzFreeArray(&heap, &pairs.raw);
}

static void tuneCgal(Levels *set) {
  double best = INFINITY;
  int bestCutoff = 0;
  for (set->cutoff = 100; set->cutoff <= 25600; set->cutoff *= 2) {
    double time = gzMin(timeOnce(cgalAll, set), timeOnce(cgalAll, set));
    if (time < best) bestCutoff = set->cutoff;
    best = gzMin(best, time);
  }
  set->cutoff = bestCutoff;
}

static void raceLevels(const char *title, const Level *levels, int count, double overCgal,
                       double overGeos) {
  Levels set = {.levels = levels, .count = count};
  double walls = 0;
  for (int i = 0; i < count; i++) {
    set.lines[i] = malloc(levels[i].count * sizeof(void *));
    for (size_t wall = 0; wall < levels[i].count; wall++)
      set.lines[i][wall] = GEOSGeom_createLineString(
          GEOSCoordSeq_copyFromBuffer(&levels[i].ends[2 * wall].x, 2, 0, 0));
    checkAgainstGeos(&set, i);
    walls += levels[i].count;
  }
  tuneCgal(&set);
  RACE(title, walls, 0, {"graze", grazeAll, &set, 0}, {"CGAL", cgalAll, &set, overCgal},
       {"GEOS", geosAll, &set, overGeos});
  printf("  the same %.0f pairs as GEOS among %.0f walls\n", grazeAll(&set), walls);
}

int main(void) {
  initGEOS(NULL, NULL);
  racePairs();
  static Level even, clustered, large, freedoom[FREEDOOM_MAPS];
  even = randomLevel(100000, false);
  clustered = randomLevel(100000, true);
  large = randomLevel(1000000, false);
  loadFreedoom(freedoom);
  raceLevels("all intersections, a wall of 100k", &even, 1, 2.5, 7);
  raceLevels("all intersections, clustered", &clustered, 1, 1, 0);
  raceLevels("all intersections, Freedoom's 68 maps", freedoom, FREEDOOM_MAPS, 1, 0);

  Levels small = {.levels = &even, .count = 1}, big = {.levels = &large, .count = 1};
  heapPeak = 0;
  RACE("all intersections, 100k against 1M walls", 100000, INFINITY, {"graze", grazeAll, &small, 0},
       {"ten times the walls (at most 15x)", grazeAll, &big, 0});
  printf("  working memory: %.0f bytes a wall, with the copy of the input (at most 100)\n",
         (double)heapPeak / large.count + 2 * sizeof(GzVec));
}
