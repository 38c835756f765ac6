// The path goes to the noder as dividers, so the boundary lists just those of its fragments that
// have the inside on at least one hand.
#include "clip_path.h"
#include "../base/sort.h"

static uint64_t keyOf(uint32_t a, uint32_t b) {
  return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static void listInside(GzJob *job, GzEdges *edges, GzArrangement *arrangement, GzKeys *inside) {
  GzBoundary boundary = {0};
  GzWindingQuery query = {.rule = GZ_UNION, .slab = {-INFINITY, INFINITY}, .keepsThin = true};
  double largest = 0;
  for (size_t i = 0; i < edges->ends.count; i++)
    largest = gzMax(largest, gzMaxAbs(edges->ends.data[i]));
  for (GzRounding rounding = GZ_ROUND_TO_ENDS; rounding <= GZ_ROUND_TO_CENTERS; rounding++) {
    gzNodeEdges(job, edges, gzPixelFor(largest), rounding, arrangement);
    if (gzFindBoundary(job, arrangement, query, &boundary)) break;
  }
  for (size_t i = 0; i < boundary.edges.count; i++)
    (void)GZ_ADD(job, inside, keyOf(boundary.edges.data[i].from, boundary.edges.data[i].to));
  if (inside->count > 0) qsort(inside->data, inside->count, sizeof(uint64_t), gzCompareKeys);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_BOUNDARY(boundary));
}

static void addPoint(GzJob *job, GzPolygons *side, GzVec point) {
  if (GZ_ADD(job, &side->points, point)) side->ringSizes.data[side->ringSizes.count - 1]++;
}

static void endStretch(GzJob *job, GzPolygons *side, GzVec point) {
  for (int i = 0; side && i < 2; i++) addPoint(job, side, point);
}

// The path's edges came first, and the noder keeps each one's fragments together and in order. Only
// its own corners, and the places where it changes sides, become points.
static void followPath(GzJob *job, const GzArrangement *arrangement, size_t edges,
                       const GzKeys *inside, GzPolygons results[2]) {
  const GzFragment *fragment = arrangement->fragments.data;
  const GzVec *vertices = arrangement->vertices.data;
  GzPolygons *side = NULL;
  uint32_t at = arrangement->ends.data[0];
  for (size_t edge = 0; edge < edges; edge++) {
    for (bool atCorner = true; at != arrangement->ends.data[2 * edge + 1];
         fragment++, atCorner = false) {
      uint64_t key = keyOf(fragment->low, fragment->high);
      GzPolygons *next = &results[inside->count == 0 || !bsearch(&key, inside->data, inside->count,
                                                                 sizeof key, gzCompareKeys)];
      bool begins = !side || next != side;
      if (begins) {
        endStretch(job, side, vertices[at]);
        (void)GZ_ADD(job, &next->ringSizes, 0);
      }
      if (begins || atCorner) addPoint(job, next, vertices[at]);
      side = next;
      at = fragment->low == at ? fragment->high : fragment->low;
    }
  }
  endStretch(job, side, vertices[at]);
}

void gzClipPath(GzJob *job, const GzShape *path, const GzOperands *parts, double tolerance,
                GzPolygons results[2]) {
  GzEdges edges = {0};
  GzArrangement arrangement = {0};
  GzKeys inside = {0};
  for (uint32_t i = 1; i < path->count; i++)
    gzAddEdge(job, &edges, GZ_DIVIDER, path->points[i - 1], path->points[i]);
  size_t own = edges.operands.count;
  for (size_t i = 0; i < parts->count; i++)
    if (parts->data[i].shape->solid)
      gzAddContour(job, &edges, 0, parts->data[i].shape, (GzContourStyle){.tolerance = tolerance});
  listInside(job, &edges, &arrangement, &inside);
  if (own > 0 && job->status == GZ_OK) followPath(job, &arrangement, own, &inside, results);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_EDGES(edges), GZ_ARRAYS_OF_ARRANGEMENT(arrangement),
                 &inside.raw);
}
