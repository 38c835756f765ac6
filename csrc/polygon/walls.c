// Points go in by rounds of a biased random order (Amenta, Choi and Rote, 2003), and walls in
// rounds too. A wall flips all that it crosses into a fan, and Sklansky's scan untangles each side
// of that.
#include "walls.h"
#include "../base/sort.h"

static void markWall(GzMesh *mesh, uint32_t edge, bool divides) {
  GzHalfEdge *edges = mesh->edges.data;
  edges[edge].facesIn = edges[edge].wall = edges[edges[edge].twin].wall = true;
  edges[edge].divides = edges[edges[edge].twin].divides = divides;
  gzMarkChanged(mesh, edge / 3);
  gzMarkChanged(mesh, edges[edge].twin / 3);
}

// One side of a new wall is a chain of vertices, each with a spoke to the wall's start.
typedef struct {
  int sign;       // 1 on the left
  uint32_t depth; // how many are left that no ear has cut off
} Side;

// `spoke` is the last vertex's, in the triangle that it makes with the next.
static void cutEars(GzMesh *mesh, Side *side, uint32_t spoke, GzVec start) {
  for (GzVec next = gzApex(mesh, spoke); side->depth > 0; side->depth--) {
    uint32_t twin = gzTwin(mesh, spoke);
    GzVec last = gzOrigin(mesh, side->sign > 0 ? spoke : twin),
          before = side->depth > 1 ? gzApex(mesh, twin) : start;
    if (gzOrient(before, next, last) * side->sign <= 0) break;
    if (side->depth == 1) continue;
    gzFlipEdge(mesh, spoke);
    if (side->sign < 0) spoke = gzNextEdge(twin);
  }
  side->depth++;
}

// Makes an edge from a vertex toward a goal, as far as the first vertex on the way. `crossed` is
// the first edge in the way, seen from the start.
static uint32_t cutThrough(GzMesh *mesh, uint32_t crossed, GzVec goal) {
  GzVec start = gzApex(mesh, crossed);
  Side left = {1, 1}, right = {-1, 1};
  for (gzSuspectTriangle(mesh, crossed / 3);;) {
    uint32_t twin = gzTwin(mesh, crossed), onLeft = crossed;
    double side = gzOrient(start, goal, gzApex(mesh, twin));
    gzSuspectTriangle(mesh, twin / 3);
    gzFlipEdge(mesh, crossed);
    if (side >= 0) cutEars(mesh, &left, gzNextEdge(onLeft), start);
    if (side <= 0) cutEars(mesh, &right, twin, start);
    if (side == 0) return gzPreviousEdge(onLeft);
    if (side > 0) crossed = gzNextEdge(twin);
  }
}

static void insertWall(GzMesh *mesh, uint32_t from, uint32_t to, bool divides) {
  GzVec goal = mesh->points.data[to];
  uint32_t edge = mesh->leaving.data[from];
  // Most walls are edges already.
  while (mesh->edges.data[gzNextEdge(edge)].origin != to &&
         (edge = gzTurnLeft(mesh, edge)) != mesh->leaving.data[from])
    continue;
  while (from != to && mesh->job->status == GZ_OK) {
    GzVec start = mesh->points.data[from], head = gzHead(mesh, edge);
    double side = gzEqual(head, goal) ? 0 : gzOrient(start, head, goal);
    if (side > 0 && !gzEqual(gzApex(mesh, edge), goal) &&
        gzOrient(start, gzApex(mesh, edge), goal) < 0) {
      edge = cutThrough(mesh, gzNextEdge(edge), goal);
    } else if (side != 0 || gzBefore(start, head) != gzBefore(start, goal)) {
      edge = gzTurnLeft(mesh, edge);
      continue;
    }
    markWall(mesh, edge, divides);
    from = mesh->edges.data[gzNextEdge(edge)].origin;
    gzRestoreDelaunay(mesh);
    edge = mesh->leaving.data[from];
  }
}

// Each round has a quarter as many points as the next, and follows the Z-order curve.
static uint64_t insertionKey(GzVec cell, uint32_t index) {
  enum { LAST_ROUND = 15 };
  uint64_t round = LAST_ROUND - (uint64_t)gzLowestBit(gzScramble(index) | 1u << 30) / 2;
  return round << 60 | (uint64_t)gzMortonCode((uint32_t)cell.x, (uint32_t)cell.y) << 32 | index;
}

static void insertPoints(GzMesh *mesh, const GzVec *points, GzKeys *keys, GzIds *vertices) {
  enum { CELLS = (1 << 14) - 1 };
  size_t count = keys->count;
  GzBox box = gzNowhere();
  for (size_t i = 0; i < count; i++) box = gzBoxWith(box, points[keys->data[i]]);
  double scale = CELLS / gzMaxAbs(gzBoxSize(box));
  if (!GZ_RESIZE(mesh->job, keys, 2 * count)) return;
  for (size_t i = 0; i < count; i++)
    keys->data[i] = insertionKey(gzScale(gzSub(points[keys->data[i]], box.min), scale),
                                 (uint32_t)keys->data[i]);
  gzSortKeys(keys->data, keys->data + count, count, 32);
  for (size_t i = 0; i < count; i++)
    vertices->data[(uint32_t)keys->data[i]] = gzInsertVertex(mesh, points[(uint32_t)keys->data[i]]);
}

static double lengthOf(const GzVec *points, GzBoundaryEdge edge) {
  return gzMaxAbs(gzSub(points[edge.to], points[edge.from]));
}

// Inserts the walls that are longer than `least`. `vertices` has those of the points that are in.
static void insertLonger(GzMesh *mesh, const GzVec *points, const GzBoundaryEdge *edges,
                         size_t count, double least, GzIds *vertices) {
  GzKeys keys = {0};
  for (size_t i = 0; i < 2 * count; i++) {
    uint32_t point = i % 2 ? edges[i / 2].to : edges[i / 2].from;
    if (vertices->data[point] != GZ_NONE || lengthOf(points, edges[i / 2]) <= least) continue;
    (void)GZ_ADD(mesh->job, &keys, point);
    vertices->data[point] = 0;
  }
  if (keys.count > 0) insertPoints(mesh, points, &keys, vertices);
  // Rounds with a quarter of the last stride do as well as a random order, and keep near in memory.
  for (size_t stride = (size_t)1 << (gzHighestBit((uint32_t)count) & ~1); stride > 0; stride /= 4)
    for (size_t i = stride; i <= count && mesh->job->status == GZ_OK; i += stride)
      if (i / stride % 4 != 0 && lengthOf(points, edges[i - 1]) > least)
        insertWall(mesh, vertices->data[edges[i - 1].from], vertices->data[edges[i - 1].to],
                   edges[i - 1].divides);
  gzFreeArray(mesh->job->allocator, &keys.raw);
}

// A wall costs up to the square of the edges that it crosses, so long ones go in before there are
// many.
void gzInsertWalls(GzMesh *mesh, const GzVec *points, size_t pointCount,
                   const GzBoundaryEdge *edges, size_t count) {
  enum { LONG_WALL = 32 }; // times the mean
  GzIds vertices = {0};
  if (count == 0 || !GZ_FILL(mesh->job, &vertices, pointCount, 0xff)) return;
  double total = 0, longest = 0;
  for (size_t i = 0; i < count; i++) {
    total += lengthOf(points, edges[i]);
    longest = gzMax(longest, lengthOf(points, edges[i]));
  }
  double least = LONG_WALL * total / (double)count;
  if (longest > least) insertLonger(mesh, points, edges, count, least, &vertices);
  insertLonger(mesh, points, edges, count, -1, &vertices);
  gzFreeArray(mesh->job->allocator, &vertices.raw);
}

static void spreadInside(GzMesh *mesh, uint32_t triangle) {
  GzIds *stack = &mesh->stack;
  const GzHalfEdge *edges = mesh->edges.data;
  uint8_t *states = mesh->states.data;
  states[triangle] = GZ_IN;
  for (;; triangle = stack->data[--stack->count]) {
    for (const GzHalfEdge *edge = edges + 3 * (size_t)triangle, *end = edge + 3; edge < end;
         edge++) {
      if (edge->wall || states[edge->twin / 3] != GZ_CHANGED) continue;
      states[edge->twin / 3] = GZ_IN;
      (void)GZ_ADD(mesh->job, stack, edge->twin / 3);
    }
    if (stack->count == 0) return;
  }
}

void gzClassifyTriangles(GzMesh *mesh) {
  const GzHalfEdge *edges = mesh->edges.data;
  uint8_t *states = mesh->states.data;
  if (mesh->job->status != GZ_OK) return;
  for (size_t i = 0; i < mesh->changed.count; i++) {
    uint32_t triangle = mesh->changed.data[i];
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3 && states[triangle] == GZ_CHANGED;
         edge++)
      if (edges[edge].facesIn || (!edges[edge].wall && gzIsIn(mesh, edges[edge].twin)))
        spreadInside(mesh, triangle);
  }
  for (size_t i = 0; i < mesh->changed.count; i++)
    if (states[mesh->changed.data[i]] == GZ_CHANGED) states[mesh->changed.data[i]] = GZ_OUT;
}
