// A constrained Delaunay triangulation that can be edited. Where four points are on one circle, the
// greatest counts as outside it, so the same points and walls always make the same triangles.
#ifndef GZ_MESH_H
#define GZ_MESH_H

#include "../base/memory.h"
#include "../exact/cross.h"

// Triangle t has the half-edges 3 t to 3 t + 2, and is on their left.
typedef struct {
  uint32_t origin; // GZ_NONE in a triangle that is not in use
  uint32_t twin;   // GZ_NONE on the frame
  bool wall;       // it is constrained
  bool facesIn;    // it is a wall with the inside on its left
  bool divides;    // it is a wall that only divides the inside
} GzHalfEdge;

typedef enum { GZ_OUT, GZ_IN, GZ_CHANGED } GzTriangleState;

typedef struct {
  GzPoints points;
  GzIds leaving; // a half-edge from each vertex, or GZ_NONE if it is not in use
  GZ_ARRAY(GzHalfEdge) edges;
  GZ_ARRAY(uint8_t) states;
  GzIds changed; // the triangles in that state
  GzIds unusedVertices, unusedTriangles, stack;
  GzJob *job;
  uint32_t recent; // a triangle to start a walk from
} GzMesh;
#define GZ_ARRAYS_OF_MESH(it)                                                                      \
  &(it).points.raw, &(it).leaving.raw, &(it).edges.raw, &(it).states.raw, &(it).changed.raw,       \
      &(it).unusedVertices.raw, &(it).unusedTriangles.raw, &(it).stack.raw

GZ_INLINE uint32_t gzNextEdge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
GZ_INLINE uint32_t gzPreviousEdge(uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
GZ_INLINE uint32_t gzTwin(const GzMesh *mesh, uint32_t edge) { return mesh->edges.data[edge].twin; }
GZ_INLINE GzVec gzOrigin(const GzMesh *mesh, uint32_t edge) {
  return mesh->points.data[mesh->edges.data[edge].origin];
}
GZ_INLINE GzVec gzHead(const GzMesh *mesh, uint32_t edge) {
  return gzOrigin(mesh, gzNextEdge(edge));
}
GZ_INLINE GzSpan gzSpanOf(const GzMesh *mesh, uint32_t edge) {
  return gzSpan(gzOrigin(mesh, edge), gzHead(mesh, edge));
}
GZ_INLINE GzVec gzApex(const GzMesh *mesh, uint32_t edge) {
  return gzOrigin(mesh, gzPreviousEdge(edge));
}
// The next half-edge from the same vertex, to the left and to the right.
GZ_INLINE uint32_t gzTurnLeft(const GzMesh *mesh, uint32_t edge) {
  return gzTwin(mesh, gzPreviousEdge(edge));
}
GZ_INLINE uint32_t gzTurnRight(const GzMesh *mesh, uint32_t edge) {
  return gzNextEdge(gzTwin(mesh, edge));
}
// The half-edge from a triangle's least corner. Which one comes first depends on the mesh's
// history.
GZ_INLINE uint32_t gzLeastEdgeOf(const GzMesh *mesh, uint32_t triangle) {
  uint32_t least = 3 * triangle;
  for (uint32_t edge = least + 1; edge < 3 * triangle + 3; edge++)
    if (gzBefore(gzOrigin(mesh, edge), gzOrigin(mesh, least))) least = edge;
  return least;
}
GZ_INLINE bool gzIsIn(const GzMesh *mesh, uint32_t edge) {
  return mesh->states.data[edge / 3] == GZ_IN;
}

// Empties the mesh, but for a frame of four vertices well outside a box.
bool gzStartMesh(GzMesh *mesh, GzBox box);

// The first half-edge of a triangle that holds the point, inside or on its outline.
uint32_t gzLocateInMesh(GzMesh *mesh, GzVec point);

GZ_INLINE void gzMarkChanged(GzMesh *mesh, uint32_t triangle) {
  if (mesh->states.data[triangle] != GZ_CHANGED && GZ_ADD(mesh->job, &mesh->changed, triangle))
    mesh->states.data[triangle] = GZ_CHANGED;
}

// Swaps an edge for the other diagonal. The half-edge then ends where it did, and starts at the far
// apex.
void gzFlipEdge(GzMesh *mesh, uint32_t edge);
// Flips until the edges on the stack, and all that this uncovers, are Delaunay.
void gzRestoreDelaunay(GzMesh *mesh);
// Puts a triangle's edges on the stack.
void gzSuspectTriangle(GzMesh *mesh, uint32_t triangle);

// Gives the vertex, which may have been there already. A wall that it splits loses its inside.
uint32_t gzInsertVertex(GzMesh *mesh, GzVec point);
// It has no walls, and the mesh is Delaunay.
void gzRemoveVertex(GzMesh *mesh, uint32_t vertex);

#endif
