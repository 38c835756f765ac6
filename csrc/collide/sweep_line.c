// Bentley and Ottmann's sweep, made lazy as by Boissonnat and Preparata (2000). Only the segments'
// ends are events. A crossing is filed under the first event past it, and the swaps there can be
// made in any order, so two crossings are never compared.
#include "sweep_line.h"
#include "../base/sort.h"
#include "../exact/crossing.h"
#include "sweep_status.h"

// It is stale if the two are no longer next to each other.
typedef struct {
  uint32_t lower, upper, next;
} Swap;

typedef struct {
  GzKeys events; // indices of ends, in order
  GzIds nodeOf, firstSwap;
  GZ_ARRAY(Swap) swaps;
  GzFan fan, block;
  GzSweepStatus status;
  GzJob *job;
  const GzPairQuery *query;
  size_t now;
  uint32_t unusedSwap;
} Sweep;

static GzVec pointOf(const Sweep *sweep, size_t event) {
  return sweep->query->segments.ends[(uint32_t)sweep->events.data[event]];
}

static void report(Sweep *sweep, uint32_t a, uint32_t b) {
  const GzPairQuery *query = sweep->query;
  if (gzFailUnless(sweep->job, query->pairs->count < query->most, query->tooMany))
    (void)GZ_ADD(sweep->job, query->pairs, gzPairKey(a, b));
}

static bool isPast(GzVec point, const GzCrossingPoint *crossing) {
  int order = gzCompareCrossing(crossing, 0, point.x);
  return (order ? order : gzCompareCrossing(crossing, 1, point.y)) < 0;
}

// Files the crossing, if there is one ahead, of a node's edge with the one above it.
static void schedule(Sweep *sweep, uint32_t node) {
  const GzSweepNode *lower = &sweep->status.nodes.data[node],
                    *upper = &sweep->status.nodes.data[lower->above];
  if (node == 0 || lower->above == 0) return;
  GzSpan a = lower->edge.span, b = upper->edge.span;
  if (gzBefore(a.to, b.to) ? gzHeightOver(upper, a.to) <= 0 : gzHeightOver(lower, b.to) >= 0)
    return;
  GzCrossingPoint crossing = gzCrossingOf(a, b);
  size_t low = sweep->now, high = low;
  for (size_t step = 1; !isPast(pointOf(sweep, high), &crossing); step *= 2) {
    low = high + 1;
    high = high + step < sweep->events.count ? high + step : sweep->events.count - 1;
  }
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (isPast(pointOf(sweep, middle), &crossing))
      high = middle;
    else
      low = middle + 1;
  }
  uint32_t index = sweep->unusedSwap;
  if (index == GZ_NONE && !GZ_ADD(sweep->job, &sweep->swaps, (Swap){.next = GZ_NONE})) return;
  if (index == GZ_NONE) index = (uint32_t)sweep->swaps.count - 1;
  sweep->unusedSwap = sweep->swaps.data[index].next;
  sweep->swaps.data[index] = (Swap){lower->edge.id, upper->edge.id, sweep->firstSwap.data[low]};
  sweep->firstSwap.data[low] = index;
}

static void makeSwaps(Sweep *sweep) {
  GzSweepNode *nodes = sweep->status.nodes.data;
  uint32_t *nodeOf = sweep->nodeOf.data, *first = &sweep->firstSwap.data[sweep->now];
  while (*first != GZ_NONE && sweep->job->status == GZ_OK) {
    Swap swap = sweep->swaps.data[*first];
    sweep->swaps.data[*first].next = sweep->unusedSwap;
    sweep->unusedSwap = *first;
    *first = swap.next;
    uint32_t lower = nodeOf[swap.lower], upper = nodeOf[swap.upper];
    if (nodes[lower].above != upper) continue;
    GzSweepEdge edge = nodes[lower].edge;
    nodes[lower].edge = nodes[upper].edge;
    nodes[upper].edge = edge;
    nodeOf[swap.lower] = upper;
    nodeOf[swap.upper] = lower;
    report(sweep, swap.lower, swap.upper);
    schedule(sweep, nodes[lower].below);
    schedule(sweep, upper);
  }
}

// Pairs each edge that has arrived at a point with those that came in another direction. Edges that
// came along one line were paired where they began to overlap.
static void reportArrivals(Sweep *sweep) {
  const GzSweepEdge *edges = sweep->block.data;
  for (size_t i = 1, firstParallel = 0; i < sweep->block.count && sweep->job->status == GZ_OK;
       i++) {
    if (gzTurn(edges[i - 1].span, edges[i].span) != 0) firstParallel = i;
    for (size_t j = 0; j < firstParallel; j++) report(sweep, edges[i].id, edges[j].id);
  }
}

static void start(Sweep *sweep, uint32_t id, GzVec point, GzVec other) {
  GzSweepEdge edge = {{point, other}, id};
  if (gzBefore(other, point) || sweep->nodeOf.data[id] != GZ_NONE) return;
  sweep->nodeOf.data[id] = 0;
  if (!gzEqual(point, other)) (void)GZ_ADD(sweep->job, &sweep->fan, edge);
  if (!sweep->query->touches) return;
  for (size_t i = 0; i < sweep->block.count; i++) report(sweep, id, sweep->block.data[i].id);
  (void)GZ_ADD(sweep->job, &sweep->block, edge);
}

static void visitPoint(Sweep *sweep, GzVec point) {
  GzSegments segments = sweep->query->segments;
  const GzSweepNode *nodes = sweep->status.nodes.data;
  uint32_t below = gzNodeBelow(&sweep->status, point), above = nodes[below].above;
  sweep->fan.count = sweep->block.count = 0;
  for (; above != 0 && gzHeightOver(&nodes[above], point) == 0; above = nodes[above].above) {
    bool goesOn = !gzEqual(nodes[above].edge.span.to, point);
    if (goesOn) (void)GZ_ADD(sweep->job, &sweep->fan, nodes[above].edge);
    if (goesOn || sweep->query->touches) (void)GZ_ADD(sweep->job, &sweep->block, nodes[above].edge);
  }
  reportArrivals(sweep);
  for (; sweep->now < sweep->events.count && gzEqual(pointOf(sweep, sweep->now), point) &&
         sweep->job->status == GZ_OK;
       sweep->now++) {
    // With a step of 1, a point ends one segment and starts the next.
    uint32_t index = (uint32_t)sweep->events.data[sweep->now], step = segments.step;
    if (index % step == 0 && index / step < segments.count)
      start(sweep, index / step, point, segments.ends[index + 1]);
    if (index > 0 && (index - 1) % step == 0)
      start(sweep, (index - 1) / step, point, segments.ends[index - 1]);
  }
  gzSortFan(&sweep->fan);
  if (!gzReplaceNodes(sweep->job, &sweep->status, below, above, &sweep->fan)) return;
  nodes = sweep->status.nodes.data;
  for (uint32_t node = nodes[below].above; node != above; node = nodes[node].above)
    sweep->nodeOf.data[nodes[node].edge.id] = node;
  schedule(sweep, below);
  if (sweep->fan.count > 0) schedule(sweep, nodes[above].below);
}

void gzSweepPairs(GzJob *job, const GzPairQuery *query) {
  GzSegments segments = query->segments;
  Sweep sweep = {.job = job, .query = query, .unusedSwap = GZ_NONE};
  size_t ends = segments.count ? (size_t)segments.step * (segments.count - 1) + 2 : 0;
  gzOrderPoints(job, segments.ends, ends, &sweep.events);
  GZ_FILL(job, &sweep.firstSwap, ends, 0xff);
  GZ_FILL(job, &sweep.nodeOf, segments.count, 0xff);
  gzStartStatus(job, &sweep.status);
  while (job->status == GZ_OK && sweep.now < ends) {
    makeSwaps(&sweep);
    if (job->status == GZ_OK) visitPoint(&sweep, pointOf(&sweep, sweep.now));
  }
  GZ_FREE_ARRAYS(job->allocator, &sweep.events.raw, &sweep.nodeOf.raw, &sweep.firstSwap.raw,
                 &sweep.swaps.raw, &sweep.fan.raw, &sweep.block.raw, &sweep.status.nodes.raw);
}
