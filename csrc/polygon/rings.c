// A connected face's rings share no edge and touch in no cycle. So a walk along its edges, cut
// wherever it comes back to a vertex, gives those rings whichever way it turns.
#include "rings.h"
#include "../base/disjoint_sets.h"
#include "../base/sort.h"
#include "../shape/ring.h"

typedef struct {
  const GzVec *points; // or NULL while they are in the builder's array, which may move
  uint32_t first, count, least, face;
  GzSpan start; // its edge from its least point
  GzBox bounds;
  bool hole, traced, touches;
} Ring;

typedef struct {
  GZ_ARRAY(Ring) rings;
  GzPoints points;
  GzKeys keys;
  GzIds leaving, placeOf;  // for each vertex: an edge not yet taken, and its place in the path
  GzIds nextLeaving, path; // of edges
  GzIds stretchAt, shellOf;
  GzJob *job;
  const GzArrangement *arrangement;
  GzBoundary *boundary;
  const GzStretches *stretches;
} Builder;

static void addRing(Builder *builder, Ring ring) {
  const GzVec *points = ring.points ? ring.points : builder->points.data + ring.first;
  ring.bounds = gzNowhere();
  for (uint32_t i = 0; i < ring.count; i++) {
    if (points[i].x <= ring.bounds.min.x && gzBefore(points[i], points[ring.least])) ring.least = i;
    ring.bounds = gzBoxWith(ring.bounds, points[i]);
  }
  ring.start = gzSpan(points[ring.least], points[ring.least + 1 < ring.count ? ring.least + 1 : 0]);
  ring.hole = gzOrient(ring.start.from, ring.start.to,
                       points[(ring.least > 0 ? ring.least : ring.count) - 1]) < 0;
  gzFailUnless(builder->job, gzBoxMaxAbs(ring.bounds) <= GZ_LARGEST, GZ_TOO_FAR);
  (void)GZ_ADD(builder->job, &builder->rings, ring);
}

static void addStretch(Builder *builder, const GzStretch *stretch) {
  size_t at = builder->points.count, untilEnd = stretch->corners - stretch->first;
  if (!GZ_RESIZE(builder->job, &builder->points, at + stretch->count)) return;
  if (untilEnd > stretch->count) untilEnd = stretch->count;
  memcpy(builder->points.data + at, stretch->ring + stretch->first, untilEnd * sizeof(GzVec));
  memcpy(builder->points.data + at + untilEnd, stretch->ring,
         (stretch->count - untilEnd) * sizeof(GzVec));
}

// Takes the path's edges from this place on.
static void closeRing(Builder *builder, size_t place, bool touches) {
  Ring ring = {.first = (uint32_t)builder->points.count, .traced = true, .touches = touches};
  for (size_t i = place; i < builder->path.count; i++) {
    const GzBoundaryEdge *edge = &builder->boundary->edges.data[builder->path.data[i]];
    uint32_t stretch = builder->stretchAt.data[edge->from];
    ring.face = edge->face;
    builder->placeOf.data[edge->from] = GZ_NONE;
    (void)GZ_ADD(builder->job, &builder->points, builder->arrangement->vertices.data[edge->from]);
    if (stretch != GZ_NONE) addStretch(builder, &builder->stretches->data[stretch]);
  }
  builder->path.count = place;
  ring.count = (uint32_t)builder->points.count - ring.first;
  if (builder->job->status == GZ_OK) addRing(builder, ring);
}

// The keys end in the indices of one face's edges.
static void traceFace(Builder *builder, const uint64_t *keys, size_t count) {
  const GzBoundaryEdge *edges = builder->boundary->edges.data;
  uint32_t *leaving = builder->leaving.data, *placeOf = builder->placeOf.data;
  bool touches = false;
  for (size_t i = 0; i < count; i++) {
    uint32_t edge = (uint32_t)keys[i];
    touches |= (builder->nextLeaving.data[edge] = leaving[edges[edge].from]) != GZ_NONE;
    leaving[edges[edge].from] = edge;
  }
  for (size_t i = 0; i < count; i++) {
    for (uint32_t at = edges[(uint32_t)keys[i]].from, edge; (edge = leaving[at]) != GZ_NONE;) {
      leaving[at] = builder->nextLeaving.data[edge];
      placeOf[at] = (uint32_t)builder->path.count;
      if (!GZ_ADD(builder->job, &builder->path, edge)) return;
      at = edges[edge].to;
      if (placeOf[at] != GZ_NONE) closeRing(builder, placeOf[at], touches);
    }
  }
}

// A stretch becomes one edge, with a face of its own for now.
static void linkStretches(Builder *builder) {
  GzBoundary *boundary = builder->boundary;
  for (uint32_t i = 0; i < builder->stretches->count && builder->job->status == GZ_OK; i++) {
    const GzStretch *stretch = &builder->stretches->data[i];
    if (stretch->from == GZ_NONE) continue;
    const uint32_t *ends = builder->arrangement->ends.data, face = (uint32_t)boundary->faces.count;
    builder->stretchAt.data[ends[stretch->from]] = i;
    (void)GZ_ADD(builder->job, &boundary->faces, face);
    (void)GZ_ADD(
        builder->job, &boundary->edges,
        (GzBoundaryEdge){.from = ends[stretch->from], .to = ends[stretch->to], .face = face});
  }
}

// The sweep saw only the slab. Beyond it no rings touch, so each edge leads to just one other.
static void joinFaces(Builder *builder) {
  enum { SEVERAL = INT32_MAX };
  const GzBoundaryEdge *edges = builder->boundary->edges.data,
                       *end = GZ_END(builder->boundary->edges);
  if (!GZ_FILL(builder->job, &builder->leaving, builder->arrangement->vertices.count, 0xff)) return;
  uint32_t *faceAt = builder->leaving.data;
  for (const GzBoundaryEdge *edge = edges; edge < end; edge++)
    faceAt[edge->from] = faceAt[edge->from] == GZ_NONE ? edge->face : SEVERAL;
  for (const GzBoundaryEdge *edge = edges; edge < end; edge++)
    if (faceAt[edge->to] != SEVERAL)
      gzJoinSets(builder->boundary->faces.data, edge->face, faceAt[edge->to]);
}

// Orders the first `count` keys by their upper halves. There is room for as many more.
static void sortKeys(Builder *builder, size_t count) {
  if (count > 1) gzSortKeys(builder->keys.data, builder->keys.data + count, count, 32);
}

static void traceRings(Builder *builder) {
  GzBoundary *boundary = builder->boundary;
  size_t vertices = builder->arrangement->vertices.count;
  GZ_FILL(builder->job, &builder->stretchAt, vertices, 0xff);
  linkStretches(builder);
  joinFaces(builder);
  size_t count = boundary->edges.count;
  GZ_FILL(builder->job, &builder->leaving, vertices, 0xff);
  GZ_FILL(builder->job, &builder->placeOf, vertices, 0xff);
  GZ_RESIZE(builder->job, &builder->nextLeaving, count);
  if (!GZ_RESIZE(builder->job, &builder->keys, 2 * count)) return;
  uint64_t *keys = builder->keys.data;
  for (size_t i = 0; i < count; i++) {
    GzBoundaryEdge *edge = &boundary->edges.data[i];
    keys[i] = (uint64_t)(edge->face = gzFindSet(boundary->faces.data, edge->face)) << 32 | i;
  }
  sortKeys(builder, count);
  for (size_t first = 0, end = 1; end <= count && builder->job->status == GZ_OK; end++) {
    if (end < count && keys[end] >> 32 == keys[first] >> 32) continue;
    traceFace(builder, keys + first, end - first);
    first = end;
  }
}

// Gives how many faces there now are.
static uint32_t addWholeRings(Builder *builder, uint32_t faces) {
  for (size_t i = 0; i < builder->stretches->count; i++) {
    const GzStretch *stretch = &builder->stretches->data[i];
    if (stretch->from != GZ_NONE || builder->job->status != GZ_OK) continue;
    addRing(builder, (Ring){.points = stretch->ring, .count = stretch->corners});
    if (builder->job->status != GZ_OK) break;
    Ring *ring = &builder->rings.data[builder->rings.count - 1];
    faces += !ring->hole;
    ring->face = stretch->strays ? GZ_NONE : faces - 1;
  }
  return faces;
}

static int byStart(const void *first, const void *second) {
  const Ring *a = first, *b = second;
  int order = gzCompare(a->start.from, b->start.from);
  return order ? order : gzSign(gzTurn(b->start, a->start));
}

static bool encloses(const Ring *ring, GzVec point) {
  bool odd = false;
  GzVec from = ring->points[ring->count - 1];
  for (const GzVec *to = ring->points; to < ring->points + ring->count; from = *to++)
    if ((from.y > point.y) != (to->y > point.y))
      odd ^= (gzOrient(from, *to, point) > 0) == (to->y > from.y);
  return odd;
}

// Of the outlines round a hole, the innermost starts last. The path lists the traced ones that have
// started, and one of them must be it.
static uint32_t findOwner(const Builder *builder, const Ring *hole, size_t *steps) {
  const Ring *owner = NULL;
  for (size_t i = builder->path.count; i-- > 0; ++*steps) {
    const Ring *next = &builder->rings.data[builder->path.data[i]];
    if (!gzBoxesMeet(next->bounds, hole->bounds)) continue;
    *steps += owner ? owner->count : 0;
    if (owner && encloses(owner, hole->start.from)) break;
    owner = next;
  }
  GZ_ASSERT(owner);
  return owner ? owner->face : 0;
}

// Leaves the rings' indices in the keys, with each outline before its holes.
static bool orderRings(Builder *builder, uint32_t faces) {
  enum { STEPS_PER_POINT = 32 };
  Ring *rings = builder->rings.data;
  size_t count = builder->rings.count, steps = 0, points = 0;
  if (!GZ_RESIZE(builder->job, &builder->keys, 2 * count) ||
      !GZ_RESIZE(builder->job, &builder->shellOf, faces))
    return true;
  if (count > 1) qsort(rings, count, sizeof *rings, byStart);
  for (size_t i = 0; i < count; i++) {
    if (!rings[i].points) rings[i].points = builder->points.data + rings[i].first;
    points += rings[i].count;
  }
  for (uint32_t i = 0; i < count; i++) {
    Ring *ring = &rings[i];
    if (ring->face == GZ_NONE) ring->face = findOwner(builder, ring, &steps);
    if (steps > STEPS_PER_POINT * points) return false;
    if (!ring->hole) builder->shellOf.data[ring->face] = i;
    if (!ring->hole && ring->traced && !GZ_ADD(builder->job, &builder->path, i)) break;
    builder->keys.data[i] = (uint64_t)builder->shellOf.data[ring->face] << 32 | i;
  }
  sortKeys(builder, count);
  return true;
}

static void writeRing(GzJob *job, const Ring *ring, GzPolygons *result) {
  uint32_t first = (uint32_t)result->points.count, tail = ring->count - ring->least;
  if (!ring->hole)
    (void)GZ_ADD(job, &result->polygons,
                 (GzPolygon){first, 0, (uint32_t)result->ringSizes.count, 0, !ring->touches});
  if (!GZ_RESIZE(job, &result->points, first + ring->count + 1)) return;
  GzVec *points = result->points.data + first;
  memcpy(points, ring->points + ring->least, tail * sizeof *points);
  memcpy(points + tail, ring->points, ring->least * sizeof *points);
  // A ring that was left alone has no needless point.
  uint32_t size = ring->traced ? gzSimplifyRing(points, ring->count) : ring->count + 1;
  points[size - 1] = points[0];
  result->points.count = first + size;
  GzPolygon *polygon = &result->polygons.data[result->polygons.count - 1];
  polygon->points += size;
  polygon->rings++;
  gzFailUnless(job, polygon->points - polygon->rings <= GZ_MAX_POINTS, GZ_TOO_MANY_POINTS);
  (void)GZ_ADD(job, &result->ringSizes, size);
}

bool gzBuildPolygons(GzJob *job, const GzArrangement *arrangement, GzBoundary *boundary,
                     const GzStretches *stretches, GzPolygons *result) {
  Builder builder = {
      .job = job, .arrangement = arrangement, .boundary = boundary, .stretches = stretches};
  traceRings(&builder);
  bool ordered = orderRings(&builder, addWholeRings(&builder, (uint32_t)boundary->faces.count));
  result->points.count = result->ringSizes.count = result->polygons.count = 0;
  for (size_t i = 0; ordered && i < builder.rings.count && job->status == GZ_OK; i++)
    writeRing(job, &builder.rings.data[(uint32_t)builder.keys.data[i]], result);
  if (job->status != GZ_OK) result->ringSizes.count = result->polygons.count = 0;
  GZ_FREE_ARRAYS(job->allocator, &builder.rings.raw, &builder.points.raw, &builder.keys.raw,
                 &builder.leaving.raw, &builder.placeOf.raw, &builder.nextLeaving.raw,
                 &builder.path.raw, &builder.stretchAt.raw, &builder.shellOf.raw);
  return ordered;
}

GzShapeDef gzDefineResult(const GzPolygons *polygons, size_t index) {
  const GzPolygon *polygon = &polygons->polygons.data[index];
  const GzVec *points = polygons->points.data + polygon->firstPoint;
  GzShapeDef def = gzDefineEdges(GZ_POLYGON, points);
  def.solid = true;
  def.convex = polygon->rings == 1 && gzIsConvex(points, polygon->points - 1);
  def.simple = polygon->simple;
  def.count = polygon->points;
  def.rings = polygon->rings;
  def.ringSizes = polygons->ringSizes.data + polygon->firstRing;
  return def;
}
