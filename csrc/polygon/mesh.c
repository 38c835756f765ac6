// Points go in and out by Lawson's flips.
#include "mesh.h"
#include "../exact/in_circle.h"

GZ_INLINE void setEdge(GzMesh *mesh, uint32_t edge, GzHalfEdge value) {
  mesh->edges.data[edge] = value;
  mesh->leaving.data[value.origin] = edge;
  if (value.twin != GZ_NONE) mesh->edges.data[value.twin].twin = edge;
}

// Gives its first half-edge, or GZ_NONE.
static uint32_t newTriangle(GzMesh *mesh) {
  size_t triangle = mesh->states.count;
  if (mesh->unusedTriangles.count > 0)
    triangle = mesh->unusedTriangles.data[--mesh->unusedTriangles.count];
  else if (!GZ_RESIZE(mesh->job, &mesh->edges, 3 * triangle + 3) ||
           !GZ_ADD(mesh->job, &mesh->states, GZ_OUT))
    return GZ_NONE;
  gzMarkChanged(mesh, (uint32_t)triangle);
  return 3 * (uint32_t)triangle;
}

static uint32_t newVertex(GzMesh *mesh, GzVec point) {
  size_t vertex = mesh->points.count;
  if (mesh->unusedVertices.count > 0)
    vertex = mesh->unusedVertices.data[--mesh->unusedVertices.count];
  else if (!GZ_RESIZE(mesh->job, &mesh->points, vertex + 1) ||
           !GZ_RESIZE(mesh->job, &mesh->leaving, vertex + 1))
    return 0;
  mesh->points.data[vertex] = point;
  return (uint32_t)vertex;
}

bool gzStartMesh(GzMesh *mesh, GzBox box) {
  for (GzArray *array = (GzArray *)mesh; array < (GzArray *)&mesh->job; array++) array->count = 0;
  box = gzBoxGrow(box, gzMaxAbs(gzBoxSize(box)) + GZ_CLIP_MARGIN * gzBoxMaxAbs(box) + GZ_SMALLEST);
  GzVec corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  for (int i = 0; i < 4; i++) newVertex(mesh, corners[i]);
  newTriangle(mesh);
  newTriangle(mesh);
  mesh->recent = 0;
  static const uint32_t origins[] = {3, 0, 1, 1, 2, 3};
  for (uint32_t edge = 0; edge < 6 && mesh->job->status == GZ_OK; edge++)
    setEdge(mesh, edge,
            (GzHalfEdge){.origin = origins[edge],
                         .twin = edge % 3 < 2 ? GZ_NONE : 7 - edge,
                         .wall = edge % 3 < 2});
  return mesh->job->status == GZ_OK;
}

// Trying the edges in a random order keeps the walk from going round in a circle (Devillers, Pion
// and Teillaud, 2002).
uint32_t gzLocateInMesh(GzMesh *mesh, GzVec point) {
  uint32_t edge = 3 * mesh->recent;
  if (gzOrient(gzOrigin(mesh, edge), gzHead(mesh, edge), point) < 0) edge = gzTwin(mesh, edge);
  for (uint64_t random = 1;; random = random * 6364136223846793005u + 1) {
    uint32_t next = gzNextEdge(edge), previous = gzPreviousEdge(edge);
    GzVec apex = gzOrigin(mesh, previous);
    bool pastNext = gzOrient(gzOrigin(mesh, next), apex, point) < 0,
         pastPrevious = gzOrient(apex, gzOrigin(mesh, edge), point) < 0;
    if (!pastNext && !pastPrevious) return 3 * (mesh->recent = edge / 3);
    edge = gzTwin(mesh, pastNext && (!pastPrevious || random >> 63) ? next : previous);
  }
}

void gzFlipEdge(GzMesh *mesh, uint32_t edge) {
  GzHalfEdge *edges = mesh->edges.data;
  uint32_t twin = edges[edge].twin, diagonal = gzPreviousEdge(edge), other = gzPreviousEdge(twin);
  mesh->leaving.data[edges[edge].origin] = gzNextEdge(twin);
  mesh->leaving.data[edges[twin].origin] = gzNextEdge(edge);
  setEdge(mesh, edge, edges[other]);
  setEdge(mesh, twin, edges[diagonal]);
  edges[diagonal] = (GzHalfEdge){.origin = edges[diagonal].origin, .twin = other};
  edges[other] = (GzHalfEdge){.origin = edges[other].origin, .twin = diagonal};
  gzMarkChanged(mesh, edge / 3);
  gzMarkChanged(mesh, twin / 3);
}

GZ_INLINE bool needsFlip(const GzMesh *mesh, uint32_t edge) {
  if (mesh->edges.data[edge].wall) return false;
  GzVec a = gzOrigin(mesh, edge), b = gzHead(mesh, edge), c = gzApex(mesh, edge),
        d = gzApex(mesh, gzTwin(mesh, edge));
  double inside = gzInCircle(a, b, c, d);
  return inside != 0 ? inside > 0 : gzBefore(gzBefore(c, d) ? d : c, gzBefore(a, b) ? b : a);
}

void gzSuspectTriangle(GzMesh *mesh, uint32_t triangle) {
  for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
    (void)GZ_ADD(mesh->job, &mesh->stack, edge);
}

// Round a new vertex, only the edges opposite it can be wrong.
GZ_INLINE void flipAll(GzMesh *mesh, bool oppositeOnly) {
  GzIds *stack = &mesh->stack;
  for (size_t count = stack->count; count > 0 && mesh->job->status == GZ_OK;) {
    for (uint32_t edge = stack->data[--count];
         needsFlip(mesh, edge) && GZ_RESIZE(mesh->job, stack, count + 3);) {
      uint32_t twin = gzTwin(mesh, edge);
      gzFlipEdge(mesh, edge);
      stack->data[count++] = gzNextEdge(twin);
      if (oppositeOnly) continue;
      stack->data[count++] = twin;
      stack->data[count++] = gzNextEdge(edge);
    }
  }
  stack->count = 0;
}

void gzRestoreDelaunay(GzMesh *mesh) { flipAll(mesh, false); }

// A triangle is flat, and its first edge is a wall. The other two take that edge's place.
static void splitWall(GzMesh *mesh, uint32_t first) {
  for (uint32_t edge = first; edge < first + 3; edge++) {
    GzHalfEdge *half = &mesh->edges.data[edge], *twin = &mesh->edges.data[half->twin];
    half->wall = twin->wall = edge != first;
    half->facesIn = twin->facesIn = false;
  }
}

// A point on an edge makes a flat triangle, whose circle is a half-plane, so the first flip mends
// it.
uint32_t gzInsertVertex(GzMesh *mesh, GzVec point) {
  if (mesh->job->status != GZ_OK) return 0;
  uint32_t first = gzLocateInMesh(mesh, point);
  GzHalfEdge sides[3];
  for (uint32_t i = 0; i < 3; i++) {
    sides[i] = mesh->edges.data[first + i];
    if (gzEqual(gzOrigin(mesh, first + i), point)) return sides[i].origin;
  }
  uint32_t vertex = newVertex(mesh, point), bases[] = {first, newTriangle(mesh), 0};
  bases[2] = newTriangle(mesh);
  gzMarkChanged(mesh, first / 3);
  if (!GZ_RESIZE(mesh->job, &mesh->stack, 3)) return 0;
  for (int i = 0; i < 3; i++) {
    setEdge(mesh, mesh->stack.data[i] = bases[i], sides[i]);
    setEdge(mesh, bases[i] + 1,
            (GzHalfEdge){.origin = sides[(i + 1) % 3].origin, .twin = bases[(i + 1) % 3] + 2});
    setEdge(mesh, bases[i] + 2, (GzHalfEdge){.origin = vertex, .twin = bases[(i + 2) % 3] + 1});
  }
  for (int i = 0; i < 3; i++)
    if (sides[i].wall && gzOrient(gzOrigin(mesh, bases[i]), gzHead(mesh, bases[i]), point) == 0)
      splitWall(mesh, bases[i]);
  flipAll(mesh, true);
  return vertex;
}

// Ears are cut from the polygon round it until a triangle is left.
void gzRemoveVertex(GzMesh *mesh, uint32_t vertex) {
  GzVec point = mesh->points.data[vertex];
  uint32_t spoke = mesh->leaving.data[vertex];
  while (gzTurnLeft(mesh, gzTurnLeft(mesh, gzTurnLeft(mesh, spoke))) != spoke) {
    GzVec before = gzApex(mesh, gzTwin(mesh, spoke)), after = gzApex(mesh, spoke);
    uint32_t next = gzTurnLeft(mesh, spoke);
    if (gzOrient(before, gzHead(mesh, spoke), after) > 0 && gzOrient(before, after, point) >= 0) {
      gzFlipEdge(mesh, spoke);
      (void)GZ_ADD(mesh->job, &mesh->stack, spoke);
    }
    spoke = next;
  }
  uint32_t spokes[] = {spoke, gzTurnLeft(mesh, spoke), gzTurnRight(mesh, spoke)};
  setEdge(mesh, gzPreviousEdge(spoke), mesh->edges.data[gzNextEdge(spokes[1])]);
  setEdge(mesh, spoke, mesh->edges.data[gzNextEdge(spokes[2])]);
  setEdge(mesh, gzNextEdge(spoke), mesh->edges.data[gzNextEdge(spoke)]);
  for (int i = 1; i < 3; i++) {
    uint32_t triangle = spokes[i] / 3;
    gzMarkChanged(mesh, triangle);
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      mesh->edges.data[edge] = (GzHalfEdge){.origin = GZ_NONE, .twin = GZ_NONE, .wall = true};
    (void)GZ_ADD(mesh->job, &mesh->unusedTriangles, triangle);
  }
  mesh->leaving.data[vertex] = GZ_NONE;
  (void)GZ_ADD(mesh->job, &mesh->unusedVertices, vertex);
  gzMarkChanged(mesh, mesh->recent = spoke / 3);
  for (size_t i = 0, ears = mesh->stack.count; i < ears; i++)
    gzSuspectTriangle(mesh, mesh->stack.data[i] / 3);
  gzSuspectTriangle(mesh, spoke / 3);
  gzRestoreDelaunay(mesh);
}
