// Nodes the edges, finds their boundary, and joins that into rings. A boolean operation does so
// only in the slab where its shapes meet, and copies the rest.
#include "overlay.h"
#include "../collide/all_pairs.h"
#include "../collide/convex_pieces.h"
#include "../collide/overlap.h"
#include "contour.h"

static const GzSlab everywhere = {-INFINITY, INFINITY};

static bool covers(GzSlab slab, GzBox box) {
  return slab.min <= box.min.x && box.max.x <= slab.max;
}
static GzSlab widen(GzSlab slab, GzBox box) {
  return (GzSlab){gzMin(slab.min, box.min.x), gzMax(slab.max, box.max.x)};
}

// Gives a wider slab to try, if this one will not do. An edge that is bent outside the slab could
// cross what has been left out.
static bool overlay(GzJob *job, GzEdges *edges, const GzStretches *stretches, GzOperation operation,
                    double largest, GzSlab *slab, GzPolygons *result) {
  GzArrangement arrangement = {0};
  GzBoundary boundary = {0};
  GzWindingQuery query = {operation.rule, *slab, false};
  double pixel = gzPixelFor(largest);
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
  done = done && gzBuildPolygons(job, &arrangement, &boundary, stretches, result);
  *slab = fits ? everywhere : widen(*slab, bent);
  gzFreeArrays(job->allocator, &arrangement, offsetof(GzArrangement, bent));
  gzFreeArrays(job->allocator, &boundary, sizeof boundary);
  return done;
}

void gzFillEdges(GzJob *job, GzEdges *edges, GzRule rule, GzPolygons *result) {
  double largest = 0;
  GzSlab slab = everywhere;
  for (size_t i = 0; i < edges->ends.count; i++)
    largest = gzMax(largest, gzMaxAbs(edges->ends.data[i]));
  overlay(job, edges, &(GzStretches){0}, (GzOperation){rule, GZ_ROUND_TO_ENDS, 0}, largest, &slab,
          result);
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
  GzSlab slab;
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
    if (!covers(search->slab, shared) && mayComeWithin(a->shape, b->shape, search->margin))
      search->slab = widen(search->slab, shared);
  }
  return true;
}

// Outside it, each shape is simple and no two pass through one pixel.
static GzSlab findSlab(GzJob *job, const GzOperands *parts, double pixel) {
  enum { PAIRS_PER_PART = 16 };
  SlabSearch search = {.slab = {INFINITY, -INFINITY},
                       .margin = 2 * pixel,
                       .pairsLeft = PAIRS_PER_PART * parts->count};
  GzTree tree = {0};
  for (size_t i = 0; i < parts->count; i++) {
    const GzShape *shape = parts->data[i].shape;
    Nearby nearby = {gzBoxGrow(gzAabb(shape), search.margin), shape};
    if (shape->solid && GZ_ADD(job, &search.shapes, nearby) && !isSimple(shape))
      search.slab = widen(search.slab, nearby.box);
  }
  GzBoxSource boxes = {boxOf, search.shapes.data, sizeof(Nearby)};
  bool found =
      gzFailUnless(job,
                   gzBuildTree(&tree, job->allocator, boxes, NULL, (uint32_t)search.shapes.count),
                   GZ_NO_MEMORY) &&
      gzKernels()->pairs(&tree, coverMeetings, &search);
  gzFreeArray(job->allocator, &tree.nodes);
  gzFreeArray(job->allocator, &search.shapes.raw);
  // Edges that are cut at the slab's sides reach a little beyond them.
  double margin = gzMax(search.slab.max - search.slab.min, 0) / 8;
  return found ? (GzSlab){search.slab.min - margin, search.slab.max + margin} : everywhere;
}

typedef struct {
  GzEdges edges;
  GzStretches stretches;
} Input;

// Adds a ring's edges that reach into the slab and, if it is `kept`, the stretches between them.
static void addRingInSlab(GzJob *job, Input *input, GzStretch ring, int operand, GzSlab slab,
                          bool kept) {
  const GzVec *points = ring.ring;
  uint32_t firstEnd = (uint32_t)input->edges.ends.count, first = GZ_NONE, after = 0;
  for (uint32_t i = 0; i < ring.corners; i++) {
    if ((int)(gzMax(points[i].x, points[i + 1].x) < slab.min) |
        (gzMin(points[i].x, points[i + 1].x) > slab.max))
      continue;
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

static void addPart(GzJob *job, Input *input, GzOperandPart part, GzRule rule, GzSlab slab,
                    double tolerance) {
  const GzShape *shape = part.shape;
  GzBox box = gzAabb(shape);
  if (covers(slab, box)) {
    gzAddContour(job, &input->edges, part.operand, shape, (GzContourStyle){0, tolerance, 0});
    return;
  }
  bool kept = gzIsInside(rule, (GzWinding){{!part.operand, part.operand}}),
       cut = box.min.x <= slab.max && slab.min <= box.max.x;
  for (uint32_t first = 0, last; first < shape->count && (kept || cut); first = last + 1) {
    last = gzRingEnd(shape, first);
    GzStretch ring = {shape->points + first, last - first, 0, 0, GZ_NONE, GZ_NONE, cut};
    if (cut)
      addRingInSlab(job, input, ring, part.operand, slab, kept);
    else
      (void)GZ_ADD(job, &input->stretches, ring);
  }
}

void gzCombine(GzJob *job, const GzOperands *parts, GzOperation operation, GzPolygons *result) {
  enum { MOST_WIDENINGS = 2 };
  Input input = {0};
  double largest = 0;
  for (size_t i = 0; i < parts->count; i++)
    if (parts->data[i].shape->solid)
      largest = gzMax(largest, gzBoxMaxAbs(gzAabb(parts->data[i].shape)));
  GzSlab slab = findSlab(job, parts, gzPixelFor(largest));
  for (int tries = 0; job->status == GZ_OK; tries++) {
    if (tries > MOST_WIDENINGS) slab = everywhere;
    input.edges.ends.count = input.edges.operands.count = input.stretches.count = 0;
    for (size_t i = 0; i < parts->count; i++)
      if (parts->data[i].shape->solid)
        addPart(job, &input, parts->data[i], operation.rule, slab, operation.tolerance);
    bool last = slab.min == -INFINITY;
    if (overlay(job, &input.edges, &input.stretches, operation, largest, &slab, result) || last)
      break;
  }
  gzFreeArrays(job->allocator, &input, sizeof input);
}

// To shrink is to grow the outside, so the shapes must first be made one. Then the chords of their
// curves and of the new corners each have half of the tolerance.
void gzOffset(GzJob *job, const GzOperands *parts, double distance, double tolerance,
              GzPolygons *result) {
  GzEdges edges = {0};
  GzContourStyle style = {distance, distance < 0 ? tolerance / 2 : tolerance, 0};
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
  gzFreeArrays(job->allocator, &edges, sizeof edges);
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
  gzFreeArrays(job->allocator, &edges, sizeof edges);
}
