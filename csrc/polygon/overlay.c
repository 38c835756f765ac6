// Nodes the edges, finds their boundary, and joins that into rings. A boolean operation does so
// only in the slab where its shapes meet, and copies the rest. For a slab that lies flat, the edges
// are given an exact quarter turn.
#include "overlay.h"
#include "../collide/all_pairs.h"
#include "../collide/convex_pieces.h"
#include "../collide/overlap.h"

static const GzSlab everywhere = {-INFINITY, INFINITY};

static bool covers(GzSlab slab, GzBox box) {
  return slab.min <= box.min.x && box.max.x <= slab.max;
}
static GzSlab widen(GzSlab slab, GzBox box) {
  return (GzSlab){gzMin(slab.min, box.min.x), gzMax(slab.max, box.max.x)};
}

static GzVec turned(GzVec point, bool flat) { return flat ? gzVec(point.y, 0 - point.x) : point; }
static GzBox turnedBox(GzBox box, bool flat) {
  return flat ? (GzBox){{box.min.y, -box.max.x}, {box.max.y, -box.min.x}} : box;
}

typedef struct {
  GzEdges edges;
  GzStretches stretches;
  GzSlab slab;
  bool flat;
} Input;

// Gives a wider slab to try, if this one will not do. An edge that is bent outside the slab could
// cross what has been left out.
static bool overlay(GzJob *job, Input *input, GzOperation operation, double largest,
                    GzPolygons *result) {
  GzEdges *edges = &input->edges;
  GzSlab *slab = &input->slab;
  GzArrangement arrangement = {0};
  GzBoundary boundary = {0};
  GzWindingQuery query = {operation.rule, *slab, false};
  double pixel = gzPixelFor(largest);
  for (size_t i = 0; input->flat && i < edges->ends.count; i++)
    edges->ends.data[i] = turned(edges->ends.data[i], true);
  gzNodeEdges(job, edges, pixel, operation.rounding, &arrangement);
  GzBox bent = gzBoxGrow(arrangement.bent, 2 * pixel);
  bool fits = job->status != GZ_OK || covers(*slab, bent),
       done = fits && gzFindBoundary(job, &arrangement, query, &boundary);
  if (!done && slab->min == -INFINITY) {
    gzNodeEdges(job, edges, pixel, GZ_ROUND_TO_CENTERS, &arrangement);
    done = gzFindBoundary(job, &arrangement, query, &boundary);
    GZ_ASSERT(done);
  }
  gzFreeArray(job->allocator, &arrangement.fragments.raw);
  for (size_t i = 0; input->flat && i < arrangement.vertices.count; i++) {
    GzVec *vertex = &arrangement.vertices.data[i];
    *vertex = gzVec(0 - vertex->y, vertex->x);
  }
  done = done && gzBuildPolygons(job, &arrangement, &boundary, &input->stretches, result);
  *slab = fits ? everywhere : widen(*slab, bent);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_ARRANGEMENT(arrangement),
                 GZ_ARRAYS_OF_BOUNDARY(boundary));
  return done;
}

void gzFillEdges(GzJob *job, GzEdges *edges, GzRule rule, GzPolygons *result) {
  double largest = 0;
  Input input = {.edges = *edges, .slab = everywhere};
  for (size_t i = 0; i < edges->ends.count; i++)
    largest = gzMax(largest, gzMaxAbs(edges->ends.data[i]));
  overlay(job, &input, (GzOperation){rule, GZ_ROUND_TO_ENDS, 0}, largest, result);
  *edges = input.edges;
}

// Whether its rings would do for a result as they are. The rounding of a pose could spoil them.
static bool isSimple(const GzShape *shape) {
  return shape->strictlyConvex ||
         (shape->simple &&
          !memcmp((const char *)shape->points, gzBuiltPoints(shape), shape->count * sizeof(GzVec)));
}

typedef struct {
  GzBox box; // grown by the margin
  const GzShape *shape;
} Nearby;

typedef struct {
  GZ_ARRAY(Nearby) shapes;
  GzBox busy;
  double margin;
  size_t pairsLeft;
} SlabSearch;

static GzBox boxOf(const void *nearby) { return ((const Nearby *)nearby)->box; }

static bool mayComeWithin(const GzShape *a, const GzShape *b, double margin) {
  if (gzHoldsFirstPoint(a, b) || gzHoldsFirstPoint(b, a)) return true;
  GzConvexPairs it;
  size_t tested = 0;
  for (gzIterateConvexPairs(&it, a, b, gzVec(0, 0), margin, false); gzNextConvexPair(&it);)
    if (gzPieceSeparation(&it.a, &it.b, gzVec(0, 0)).distance <= margin ||
        gzBoxesAreFutile(++tested, a->count + b->count))
      return true;
  return false;
}

static bool coverMeetings(void *context, const GzIdPair *pairs, size_t count) {
  SlabSearch *search = context;
  if (count > search->pairsLeft) return false;
  search->pairsLeft -= count;
  for (size_t i = 0; i < count; i++) {
    const Nearby *a = &search->shapes.data[pairs[i].a], *b = &search->shapes.data[pairs[i].b];
    GzBox shared = {gzUpper(a->box.min, b->box.min), gzLower(a->box.max, b->box.max)};
    GzBox busy = gzBoxUnion(search->busy, shared);
    if (!(gzEqual(busy.min, search->busy.min) && gzEqual(busy.max, search->busy.max)) &&
        mayComeWithin(a->shape, b->shape, search->margin))
      search->busy = busy;
  }
  return true;
}

// Outside it, each shape is simple and no two pass through one pixel.
static GzBox findBusyBox(GzJob *job, const GzOperands *parts, double pixel) {
  enum { PAIRS_PER_PART = 16 };
  SlabSearch search = {
      .busy = gzNowhere(), .margin = 2 * pixel, .pairsLeft = PAIRS_PER_PART * parts->count};
  GzTree tree = {0};
  for (size_t i = 0; i < parts->count; i++) {
    const GzShape *shape = parts->data[i].shape;
    Nearby nearby = {gzBoxGrow(gzAabb(shape), search.margin), shape};
    if (shape->solid && GZ_ADD(job, &search.shapes, nearby) && !isSimple(shape))
      search.busy = gzBoxUnion(search.busy, nearby.box);
  }
  GzBoxSource boxes = {boxOf, search.shapes.data, sizeof(Nearby)};
  bool found =
      gzFailUnless(job,
                   gzBuildTree(&tree, job->allocator, boxes, NULL, (uint32_t)search.shapes.count),
                   GZ_NO_MEMORY) &&
      gzKernels()->pairs(&tree, coverMeetings, &search);
  gzFreeArray(job->allocator, &tree.nodes);
  gzFreeArray(job->allocator, &search.shapes.raw);
  return found ? search.busy : gzEverywhere();
}

// The slab through the busy box that takes in less of all the shapes.
static void chooseSlab(Input *input, GzBox busy, GzBox all) {
  GzVec size = gzBoxSize(busy), whole = gzBoxSize(all);
  input->flat = size.x > 0 && 2 * size.y * whole.x < size.x * whole.y;
  busy = turnedBox(busy, input->flat);
  // Edges that are cut at the slab's sides reach a little beyond them.
  double margin = gzMax(busy.max.x - busy.min.x, 0) / 8;
  input->slab = (GzSlab){busy.min.x - margin, busy.max.x + margin};
}

// Adds a ring's edges that reach into the slab and, if it is `kept`, the stretches between them.
static void addRingInSlab(GzJob *job, Input *input, GzStretch ring, int operand, bool kept) {
  const GzVec *points = ring.ring;
  GzSlab slab = input->slab;
  uint32_t firstEnd = (uint32_t)input->edges.ends.count, first = GZ_NONE, after = 0;
  for (uint32_t i = 0; i < ring.corners; i++) {
    double from = turned(points[i], input->flat).x, to = turned(points[i + 1], input->flat).x;
    if ((int)(gzMax(from, to) < slab.min) | (gzMin(from, to) > slab.max)) continue;
    uint32_t end = (uint32_t)input->edges.ends.count;
    if (first == GZ_NONE)
      first = i;
    else if (kept && i > after)
      (void)GZ_ADD(
          job, &input->stretches,
          (GzStretch){points, ring.corners, after + 1, i - after - 1, end - 1, end, false});
    gzAddEdge(job, &input->edges, operand, points[i], points[i + 1]);
    after = i + 1;
  }
  if (first != GZ_NONE)
    ring = (GzStretch){points,
                       ring.corners,
                       (after + 1) % ring.corners,
                       ring.corners + first - after - 1,
                       (uint32_t)input->edges.ends.count - 1,
                       firstEnd,
                       false};
  if (kept && (first != 0 || after != ring.corners)) (void)GZ_ADD(job, &input->stretches, ring);
}

static void addPart(GzJob *job, Input *input, GzOperandPart part, GzRule rule, double tolerance) {
  const GzShape *shape = part.shape;
  GzSlab slab = input->slab;
  GzBox box = turnedBox(gzAabb(shape), input->flat);
  if (covers(slab, box)) {
    gzAddContour(job, &input->edges, part.operand, shape, (GzContourStyle){.tolerance = tolerance});
    return;
  }
  bool kept = gzIsInside(rule, (GzWinding){{!part.operand, part.operand}}),
       cut = box.min.x <= slab.max && slab.min <= box.max.x;
  for (uint32_t first = 0, last; first < shape->count && (kept || cut); first = last + 1) {
    last = gzRingEnd(shape, first);
    GzStretch ring = {shape->points + first, last - first, 0, 0, GZ_NONE, GZ_NONE, cut};
    if (cut)
      addRingInSlab(job, input, ring, part.operand, kept);
    else
      (void)GZ_ADD(job, &input->stretches, ring);
  }
}

void gzCombine(GzJob *job, const GzOperands *parts, GzOperation operation, GzPolygons *result) {
  enum { MOST_WIDENINGS = 2 };
  Input input = {0};
  GzBox all = gzNowhere();
  for (size_t i = 0; i < parts->count; i++)
    if (parts->data[i].shape->solid) all = gzBoxUnion(all, gzAabb(parts->data[i].shape));
  double largest = all.min.x <= all.max.x ? gzBoxMaxAbs(all) : 0;
  chooseSlab(&input, findBusyBox(job, parts, gzPixelFor(largest)), all);
  for (int tries = 0; job->status == GZ_OK; tries++) {
    if (tries > MOST_WIDENINGS) input.slab = everywhere;
    input.edges.ends.count = input.edges.operands.count = input.stretches.count = 0;
    for (size_t i = 0; i < parts->count; i++)
      if (parts->data[i].shape->solid)
        addPart(job, &input, parts->data[i], operation.rule, operation.tolerance);
    bool last = input.slab.min == -INFINITY;
    if (overlay(job, &input, operation, largest, result) || last) break;
  }
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_EDGES(input.edges), &input.stretches.raw);
}

// To shrink is to grow the outside, so the shapes must first be made one. Then the chords of their
// curves and of the new corners each have half of the tolerance.
void gzOffset(GzJob *job, const GzOperands *parts, GzContourStyle style, GzPolygons *result) {
  GzEdges edges = {0};
  double distance = style.distance;
  if (distance < 0) style.tolerance /= 2;
  if (distance <= 0)
    gzCombine(job, parts, (GzOperation){GZ_UNION, GZ_ROUND_TO_ENDS, style.tolerance}, result);
  if (distance == 0) return;
  for (size_t i = 0; distance > 0 && i < parts->count; i++)
    gzAddContour(job, &edges, 0, parts->data[i].shape, style);
  for (size_t i = 0; distance < 0 && i < result->polygons.count; i++) {
    GzShapeDef def = gzDefineResult(result, i);
    if (gzShrinksAway(def.many, def.ringSizes[0], -distance)) continue;
    for (uint32_t ring = 0; ring < def.rings; def.many += def.ringSizes[ring++])
      gzAddOffsetRing(job, &edges, 0, def.many, def.ringSizes[ring] - 1, style);
  }
  gzFillEdges(job, &edges, GZ_POSITIVE, result);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_EDGES(edges));
}

void gzSplit(GzJob *job, const GzOperands *parts, const GzStraight *line, GzPolygons results[2]) {
  GzEdges edges = {0};
  GzBox box = gzNowhere();
  for (size_t i = 0; i < parts->count; i++) {
    if (!parts->data[i].shape->solid) continue;
    gzAddContour(job, &edges, 0, parts->data[i].shape, (GzContourStyle){0});
    box = gzBoxUnion(box, gzAabb(parts->data[i].shape));
  }
  if (edges.ends.count > 0) {
    GzVec corners[4];
    gzBoundHalfPlane(line, box, corners);
    gzAddRing(job, &edges, 1, corners, 4);
  }
  gzFillEdges(job, &edges, GZ_INTERSECTION, &results[0]);
  gzFillEdges(job, &edges, GZ_DIFFERENCE, &results[1]);
  GZ_FREE_ARRAYS(job->allocator, GZ_ARRAYS_OF_EDGES(edges));
}
