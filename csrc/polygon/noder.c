// Snap rounding (Greene and Yao, 1986; Hobby, 1999). A pixel that holds an end or a crossing is
// hot, and each edge is led through the hot pixels that it passes. A pixel has its lower sides, but
// not its upper.
#include "noder.h"
#include "../base/sort.h"
#include "../collide/all_pairs.h"
#include "../exact/crossing.h"

typedef struct {
  GzPoints points; // one for each hot pixel
  GzIds table;     // of those, by hash
  GzKeys pairs;    // an edge and an edge that it crosses, and later a hot pixel that it passes
  GzKeys order;
  GzIds ranks;
  GzPoints route; // the hot pixels on one edge, mirrored to run up x and y
  GzTree tree;
  GzJob *job;
  GzEdges *edges;
  GzArrangement *result;
  double pixel, perPixel; // both 0 if each pixel is only a point
} Noder;

double gzPixelFor(double largest) {
  int exponent;
  frexp(largest, &exponent);
  return gzMax(ldexp(GZ_PIXEL, exponent), GZ_LEAST_PIXEL);
}

GZ_INLINE double snap(const Noder *noder, double value) {
  double pixels = value * noder->perPixel, whole = (double)(int64_t)pixels, rest = pixels - whole;
  return (whole + (rest >= 0.5) - (rest < -0.5)) * noder->pixel;
}

GZ_INLINE GzVec centerOf(const Noder *noder, GzVec point) {
  return noder->pixel == 0 ? point : gzVec(snap(noder, point.x), snap(noder, point.y));
}

// Of two points in one pixel, one with a whole coordinate has that at the centre.
static bool standsBetter(GzVec center, GzVec a, GzVec b) {
  GzVec toA = gzSub(a, center), toB = gzSub(b, center);
  int order = gzCompare(gzVec(gzMin(fabs(toA.x), fabs(toA.y)), gzMaxAbs(toA)),
                        gzVec(gzMin(fabs(toB.x), fabs(toB.y)), gzMaxAbs(toB)));
  return order ? order < 0 : gzBefore(a, b);
}

GZ_INLINE uint32_t hashOf(GzVec point) {
  uint64_t bits[2];
  memcpy(bits, (double[]){point.x + 0.0, point.y + 0.0}, sizeof bits);
  return gzScramble((bits[0] << 29 | bits[0] >> 35) ^ bits[1] ^ bits[1] >> 32);
}

// A crossing gives way to the ends, which have all been added before it.
static uint32_t heat(Noder *noder, GzVec point, size_t ends) {
  GzVec center = centerOf(noder, point);
  size_t mask = noder->table.count - 1, slot = hashOf(center) & mask;
  for (uint32_t id; (id = noder->table.data[slot]) != GZ_NONE; slot = (slot + 1) & mask) {
    GzVec *known = &noder->points.data[id];
    if (gzEqual(*known, point)) return id;
    if (!gzEqual(centerOf(noder, *known), center)) continue;
    if (id >= ends && standsBetter(center, point, *known)) *known = point;
    return id;
  }
  if (!GZ_ADD(noder->job, &noder->points, point)) return 0;
  return noder->table.data[slot] = (uint32_t)noder->points.count - 1;
}

// It is exact on an edge along an axis, and at the centre of its pixel, where whole numbers are.
static double roundCrossing(const Noder *noder, const GzCrossingPoint *crossing, int axis) {
  double low = gzCoordinate(crossing->bounds.min, axis), center = snap(noder, low),
         estimate = gzCoordinate(crossing->estimate, axis);
  if (low == gzCoordinate(crossing->bounds.max, axis)) return low;
  while (gzCompareCrossing(crossing, axis, center + noder->pixel / 2) >= 0) center += noder->pixel;
  return gzCompareCrossing(crossing, axis, center) == 0 || snap(noder, gzFlush(estimate)) != center
             ? center
             : gzFlush(estimate);
}

static GzSpan spanOf(const Noder *noder, size_t edge) {
  return gzSpan(noder->edges->ends.data[2 * edge], noder->edges->ends.data[2 * edge + 1]);
}

static GzSpan orderedSpanOf(const Noder *noder, size_t edge) {
  GzSpan span = spanOf(noder, edge);
  return gzBefore(span.to, span.from) ? gzReverseSpan(span) : span;
}

static void findHotPixels(Noder *noder) {
  const GzPoints *ends = &noder->edges->ends;
  size_t slots = 16;
  while (slots < 5 * (ends->count + noder->pairs.count) / 4) slots *= 2;
  if (!GZ_FILL(noder->job, &noder->table, slots, 0xff) ||
      !GZ_RESIZE(noder->job, &noder->result->ends, ends->count))
    return;
  uint32_t *ids = noder->result->ends.data;
  for (size_t i = 0; i < ends->count; i++)
    ids[i] = i > 0 && gzEqual(ends->data[i], ends->data[i - 1]) ? ids[i - 1]
                                                                : heat(noder, ends->data[i], 0);
  size_t firstCrossing = noder->points.count;
  for (size_t i = 0; i < noder->pairs.count && noder->job->status == GZ_OK; i++) {
    uint64_t pair = noder->pairs.data[i];
    // Its bits must not depend on the order of the edges.
    GzSpan a = orderedSpanOf(noder, pair >> 32), b = orderedSpanOf(noder, (uint32_t)pair);
    GzCrossingPoint crossing = gzSpanBefore(a, b) ? gzCrossingOf(a, b) : gzCrossingOf(b, a);
    heat(noder, gzVec(roundCrossing(noder, &crossing, 0), roundCrossing(noder, &crossing, 1)),
         firstCrossing);
  }
  gzFreeArray(noder->job->allocator, &noder->table.raw);
}

static GzBox pixelOf(const Noder *noder, uint32_t id) {
  GzVec center = centerOf(noder, noder->points.data[id]);
  return gzBoxGrow((GzBox){center, center}, noder->pixel / 2);
}

// For an edge that has no end in the pixel.
static bool passes(const Noder *noder, uint32_t edge, uint32_t id, const GzBox *pixel) {
  const uint32_t *ends = noder->result->ends.data + 2 * (size_t)edge;
  if (ends[0] == id || ends[1] == id) return false;
  GzSpan span = orderedSpanOf(noder, edge);
  GzBox box = gzBoxAround(span.from, span.to);
  if (noder->pixel == 0)
    return gzBoxesMeet(box, *pixel) && gzOrient(span.from, span.to, pixel->min) == 0;
  if (!gzBoxesMeet(box, *pixel) || box.min.x == pixel->max.x || box.min.y == pixel->max.y)
    return false;
  if (box.min.x == box.max.x || box.min.y == box.max.y) return true;
  if (span.to.y < span.from.y)
    return gzOrient(span.from, span.to, pixel->min) <= 0 &&
           gzOrient(span.from, span.to, pixel->max) > 0;
  return gzOrient(span.from, span.to, gzVec(pixel->max.x, pixel->min.y)) < 0 &&
         gzOrient(span.from, span.to, gzVec(pixel->min.x, pixel->max.y)) > 0;
}

// A crossing is on two edges.
enum { MOST_PASSES = 2 * GZ_MAX_CROSSINGS };

typedef struct {
  GzSearch search;
  Noder *noder;
  uint32_t id;
  GzBox pixel;
  size_t tested;
} PixelSearch;

static bool tryEdge(GzSearch *search, uint32_t edge) {
  PixelSearch *own = (PixelSearch *)search;
  Noder *noder = own->noder;
  own->tested++;
  return !passes(noder, edge, own->id, &own->pixel) ||
         (gzFailUnless(noder->job, noder->pairs.count < MOST_PASSES, GZ_TOO_MANY_CROSSINGS) &&
          GZ_ADD(noder->job, &noder->pairs, (uint64_t)edge << 32 | own->id));
}

// False if the boxes do not help.
static bool findPassesByTree(Noder *noder) {
  PixelSearch own = {.search = {tryEdge, UINT64_MAX, 1}, .noder = noder};
  const GzKernels *kernels = gzKernels();
  noder->pairs.count = 0;
  // In order of x, each search finds the last one's nodes in the cache.
  for (size_t i = 0; i < noder->points.count && noder->job->status == GZ_OK; i++) {
    own.id = (uint32_t)noder->order.data[i];
    own.pixel = pixelOf(noder, own.id);
    kernels->box(&noder->tree, &own.pixel, &own.search);
    if (gzBoxesAreFutile(own.tested, noder->edges->operands.count + noder->pairs.count))
      return false;
  }
  return true;
}

// An edge that passes a pixel crosses one of its diagonals, if those are drawn twice as long. Those
// of a point have no length, and can only be touched.
static void findPassesBySweep(Noder *noder, size_t first, size_t end) {
  GzPoints *ends = &noder->edges->ends;
  size_t edges = noder->edges->operands.count, pixels = end - first, kept = noder->pairs.count,
         start = kept;
  if (!GZ_RESIZE(noder->job, ends, 2 * edges + 4 * pixels)) return;
  for (size_t i = 0; i < pixels; i++) {
    GzBox box = gzBoxGrow(pixelOf(noder, (uint32_t)(first + i)), noder->pixel / 2);
    GzVec diagonals[] = {box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}};
    memcpy(ends->data + 2 * edges + 4 * i, diagonals, sizeof diagonals);
  }
  gzSweepPairs(noder->job, &(GzPairQuery){{ends->data, (uint32_t)(edges + 2 * pixels), 2},
                                          noder->pixel == 0,
                                          3 * (size_t)MOST_PASSES + 8 * edges,
                                          GZ_TOO_MANY_CROSSINGS,
                                          &noder->pairs});
  ends->count = 2 * edges;
  for (size_t i = start; i < noder->pairs.count; i++) {
    uint32_t edge = (uint32_t)(noder->pairs.data[i] >> 32), other = (uint32_t)noder->pairs.data[i];
    if (edge >= edges || other < edges) continue;
    uint32_t id = (uint32_t)(first + (other - edges) / 2);
    GzBox pixel = pixelOf(noder, id);
    if (passes(noder, edge, id, &pixel)) noder->pairs.data[kept++] = (uint64_t)edge << 32 | id;
  }
  noder->pairs.count = kept;
}

static void rankVertices(Noder *noder, bool centred) {
  size_t count = noder->points.count;
  GzVec *points = noder->points.data;
  for (size_t i = 0; centred && i < count; i++) points[i] = centerOf(noder, points[i]);
  if (!gzOrderPoints(noder->job, points, count, &noder->order) ||
      !GZ_RESIZE(noder->job, &noder->ranks, count) ||
      !GZ_RESIZE(noder->job, &noder->result->vertices, count))
    return;
  for (size_t rank = 0; rank < count; rank++) {
    uint32_t id = (uint32_t)noder->order.data[rank];
    noder->ranks.data[id] = (uint32_t)rank;
    noder->result->vertices.data[rank] = points[id];
  }
}

static void addFragment(Noder *noder, size_t edge, uint32_t from, uint32_t to) {
  GzFragment fragment = {from < to ? from : to, from < to ? to : from, {{0, 0}}};
  int operand = noder->edges->operands.data[edge];
  if (operand != GZ_DIVIDER) fragment.step.of[operand] = from < to ? 1 : -1;
  if (from != to) noder->result->fragments.data[noder->result->fragments.count++] = fragment;
}

// The pixels on an edge go one way in x and one way in y.
static void cutEdge(Noder *noder, size_t edge, const uint64_t *passed, size_t count) {
  GzSpan span = spanOf(noder, edge);
  GzArrangement *result = noder->result;
  uint32_t *ends = result->ends.data + 2 * edge, from = ends[0] = noder->ranks.data[ends[0]];
  ends[1] = noder->ranks.data[ends[1]];
  if (count > 0 || !gzEqual(result->vertices.data[from], span.from) ||
      !gzEqual(result->vertices.data[ends[1]], span.to))
    result->bent = gzBoxWith(gzBoxWith(result->bent, span.from), span.to);
  GzVec signs = {gzSign(span.to.x - span.from.x), gzSign(span.to.y - span.from.y)};
  if (count > 1 && GZ_RESIZE(noder->job, &noder->route, count)) {
    for (size_t i = 0; i < count; i++) {
      GzVec center = centerOf(noder, noder->points.data[(uint32_t)passed[i]]);
      noder->route.data[i] = gzVec(center.x * signs.x, center.y * signs.y);
    }
    gzOrderPoints(noder->job, noder->route.data, count, &noder->order);
  }
  for (size_t i = 0; i < count && noder->job->status == GZ_OK; i++) {
    uint32_t to =
        noder->ranks.data[(uint32_t)passed[count > 1 ? (uint32_t)noder->order.data[i] : 0]];
    addFragment(noder, edge, from, to);
    from = to;
  }
  addFragment(noder, edge, from, ends[1]);
}

static void cutEdges(Noder *noder) {
  size_t edges = noder->edges->operands.count, count = noder->pairs.count;
  if (!GZ_RESIZE(noder->job, &noder->order, count) ||
      !GZ_RESIZE(noder->job, &noder->result->fragments, edges + count))
    return;
  const uint64_t *pairs = noder->pairs.data;
  gzSortKeys(noder->pairs.data, noder->order.data, count, 32);
  noder->result->fragments.count = 0;
  for (size_t edge = 0, first = 0, end = 0; edge < edges; edge++, first = end) {
    while (end < count && pairs[end] >> 32 == edge) end++;
    cutEdge(noder, edge, end > first ? pairs + first : NULL, end - first);
  }
}

void gzNodeEdges(GzJob *job, GzEdges *edges, double pixel, GzRounding rounding,
                 GzArrangement *arrangement) {
  Noder noder = {.job = job, .edges = edges, .result = arrangement};
  GzSegments segments = {edges->ends.data, (uint32_t)edges->operands.count, 2};
  arrangement->bent = gzNowhere();
  if (gzBuildSegmentTree(job, segments, &noder.tree))
    gzFindPairs(
        job, &noder.tree,
        &(GzPairQuery){segments, false, GZ_MAX_CROSSINGS, GZ_TOO_MANY_CROSSINGS, &noder.pairs});
  if (rounding != GZ_ROUND_IF_CROSSED || noder.pairs.count > 0)
    noder.perPixel = 1 / (noder.pixel = pixel);
  findHotPixels(&noder);
  rankVertices(&noder, rounding == GZ_ROUND_TO_CENTERS);
  bool found = findPassesByTree(&noder);
  gzFreeArray(job->allocator, &noder.tree.nodes);
  if (!found) {
    // Taking the pixels in three parts takes that much less memory.
    noder.pairs.count = 0;
    for (size_t part = 0; part < 3; part++)
      findPassesBySweep(&noder, part * noder.points.count / 3, (part + 1) * noder.points.count / 3);
  }
  cutEdges(&noder);
  GZ_FREE_ARRAYS(job->allocator, &noder.points.raw, &noder.table.raw, &noder.pairs.raw,
                 &noder.order.raw, &noder.ranks.raw, &noder.route.raw);
}
