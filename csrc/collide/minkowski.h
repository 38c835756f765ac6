// The Minkowski difference b - a of two convex cores: the shifts of a at which they meet. Its edges
// are those of the two outlines, merged by direction (de Berg and others, Computational Geometry,
// 13.3). A cursor walks it an edge at a time, so nothing is stored, and a search that starts on the
// near side sees only a few edges.
#ifndef GZ_MINKOWSKI_H
#define GZ_MINKOWSKI_H

#include "convex.h"

// A vertex, b's corner j less a's corner i, measured from a's shift.
typedef struct {
  const GzConvex *a, *b;
  GzVec shift;
  uint32_t i, j;
  GzVec tangent; // some direction that the outline has there, going forward
} GzCursor;

typedef struct {
  GzVec vector;
  uint32_t i, j; // the vertex that it leads to
} GzMinkowskiEdge;

// Forward has the inside on its left.
enum { GZ_FORWARD = 1, GZ_BACKWARD = -1 };

GZ_INLINE GzCursor gzCursorToward(const GzConvex *a, const GzConvex *b, GzVec shift,
                                  GzVec direction) {
  return (GzCursor){a,
                    b,
                    shift,
                    gzSupportCorner(a, gzNegate(direction)),
                    gzSupportCorner(b, direction),
                    gzPerp(direction)};
}

GZ_INLINE GzVec gzVertex(const GzCursor *at) {
  return gzSub(gzSub(at->b->points[at->j], at->a->points[at->i]), at->shift);
}

GZ_INLINE uint32_t gzEdgeCount(const GzConvex *a, const GzConvex *b) {
  return a->count - (a->count == 1) + b->count - (b->count == 1);
}

GZ_INLINE GzMinkowskiEdge gzEdgeFrom(const GzCursor *at, int sense) {
  const GzConvex *a = at->a, *b = at->b;
  uint32_t i = gzCornerBeside(a, at->i, sense), j = gzCornerBeside(b, at->j, sense);
  GzVec edges[] = {gzSub(b->points[j], b->points[at->j]), gzSub(a->points[at->i], a->points[i])};
  bool ofA = sense * gzFloatCross(edges[1], edges[0]) > 0;
  // Beyond a sharp corner the edges can be opposite, and then their cross product cannot tell.
  if (gzDot(edges[0], edges[1]) < 0)
    ofA = sense * gzDot(gzSub(edges[1], edges[0]), at->tangent) > 0;
  ofA |= b->count == 1;
  uint32_t mask = 0u - ofA;
  return (GzMinkowskiEdge){edges[ofA], (i & mask) | (at->i & ~mask), (at->j & mask) | (j & ~mask)};
}

GZ_INLINE void gzStep(GzCursor *at, GzMinkowskiEdge edge, int sense) {
  at->i = edge.i;
  at->j = edge.j;
  at->tangent = gzScale(edge.vector, sense);
}

GZ_INLINE GzVec gzOutwardNormal(GzVec forward) { return gzUnit(gzVec(forward.y, -forward.x)); }

#endif
