// The geometry of a view: what it holds, and the least that a way through it can cost. Each side of
// a view is a ray through a vertex, rather than a rounded point, so every turn is an exact test.
//
//        left      right
//          \   apex  /            A root sees into a triangle through an edge. The window is the
//        a--l-------r---b         part of that edge, from l to r, that lies between the two rays.
//            \     /
//              eye
#ifndef GZ_VIEW_H
#define GZ_VIEW_H

#include "../shape/straight.h"
#include "wavefront.h"

// In place of a vertex: the ray that goes straight on from the root's parent, all of the triangle,
// or a lane, whose `right` is then its half-edge.
#define GZ_AHEAD GZ_NONE
#define GZ_WHOLE (GZ_NONE - 1)
#define GZ_LANE (GZ_NONE - 2)

// A root as it looks into triangles of one cost.
typedef struct {
  const GzMesh *mesh;
  uint32_t root;
  GzVec point, parent;
  double distance, cost;
} GzEye;

GZ_INLINE GzEye gzEyeOf(const GzWavefront *front, uint32_t index, double cost) {
  const GzRoot *root = &front->roots.data[index];
  return (GzEye){.mesh = &front->nav->mesh,
                 .root = index,
                 .point = root->point,
                 .parent = front->roots.data[root->parent == GZ_NONE ? index : root->parent].point,
                 .distance = root->distance,
                 .cost = cost};
}

GZ_INLINE GzSpan gzRayTo(const GzEye *eye, uint32_t vertex) {
  return vertex == GZ_AHEAD ? gzSpan(eye->parent, eye->point)
                            : gzSpan(eye->point, eye->mesh->points.data[vertex]);
}

// Positive on the ray's left.
GZ_INLINE double gzSideOfRay(const GzEye *eye, GzSpan ray, GzVec point) {
  return gzTurn(ray, gzSpan(eye->point, point));
}

GZ_INLINE double gzCostTo(const GzEye *eye, GzVec point) {
  return eye->distance + eye->cost * gzLength(gzSub(point, eye->point));
}

// For a point in the view's triangle.
GZ_INLINE bool gzViewHolds(const GzEye *eye, uint32_t left, uint32_t right, GzVec point) {
  return left == GZ_WHOLE || (left != GZ_LANE && gzSideOfRay(eye, gzRayTo(eye, left), point) <= 0 &&
                              gzSideOfRay(eye, gzRayTo(eye, right), point) >= 0);
}

// A lane runs from the root along a border, on its cheaper side. The way to a point on the dearer
// side leaves it at the critical angle, whose sine is the ratio of the costs. Without lanes, an
// agent beside a road would turn back to the last vertex after each step. Gives the cost, and that
// place.
GZ_INLINE double gzCostByLane(const GzNavigator *nav, const GzEye *eye, uint32_t edge, GzVec point,
                              GzVec *via) {
  GzSpan border = gzSpanOf(eye->mesh, edge);
  GzVec offset = gzSub(point, eye->point),
        lane = gzSub(gzDot(offset, gzSpanVec(border)) > 0 ? border.to : border.from, eye->point);
  double cheap = gzCostAt(nav, gzTwin(eye->mesh, edge)), sine = cheap / eye->cost,
         part = (gzDot(lane, offset) -
                 fabs(gzFloatCross(lane, offset)) * sine / sqrt((1 - sine) * (1 + sine))) /
                gzDot(lane, lane);
  if (!(part > 0 && part < 1)) return INFINITY;
  *via = gzFlushVec(gzAlong(eye->point, lane, part));
  return eye->distance + cheap * part * gzLength(lane) + eye->cost * gzLength(gzSub(point, *via));
}

// Its points are measured from the eye.
typedef struct {
  GzVec a, b, l, r;
  double toLeft, toRight;
} GzWindow;

GZ_INLINE GzVec gzWhereRayMeets(const GzEye *eye, uint32_t vertex, GzVec a, GzVec b) {
  GzSpan ray = gzRayTo(eye, vertex);
  double before = gzCross(ray, gzSpan(eye->point, a)), after = gzCross(ray, gzSpan(eye->point, b));
  return gzAlong(gzSub(a, eye->point), gzSub(b, a), before / (before - after));
}

GZ_INLINE GzWindow gzWindowOf(const GzEye *eye, GzOpenNode view) {
  uint32_t first = eye->mesh->edges.data[view.edge].origin,
           second = eye->mesh->edges.data[gzNextEdge(view.edge)].origin;
  GzVec a = eye->mesh->points.data[first], b = eye->mesh->points.data[second];
  GzWindow window = {.a = gzSub(a, eye->point), .b = gzSub(b, eye->point)};
  window.l = view.left == first ? window.a : gzWhereRayMeets(eye, view.left, a, b);
  window.r = view.right == second ? window.b : gzWhereRayMeets(eye, view.right, a, b);
  window.toLeft = gzLength(window.l);
  window.toRight = gzLength(window.r);
  return window;
}

// Xin and Wang's filter (2009): a view is of no use if an end of its edge, which has been reached
// at this cost, is a cheaper way even to the far side of the window.
GZ_INLINE bool gzIsBeaten(const GzEye *eye, const GzWindow *window, double atA, double atB) {
  double margin = GZ_VIEW_MARGIN *
                  (eye->distance + eye->cost * (gzMaxAbs(window->a) + gzMaxAbs(window->b))),
         leadOfA = eye->distance + eye->cost * window->toRight - margin - atA,
         leadOfB = eye->distance + eye->cost * window->toLeft - margin - atB,
         squared = eye->cost * eye->cost;
  GzVec fromA = gzSub(window->r, window->a), fromB = gzSub(window->l, window->b);
  return (leadOfA > 0 && squared * gzDot(fromA, fromA) < leadOfA * leadOfA) ||
         (leadOfB > 0 && squared * gzDot(fromB, fromB) < leadOfB * leadOfB);
}

GZ_INLINE double gzLengthToWindow(const GzWindow *window) {
  GzVec along = gzSub(window->b, window->a);
  return gzDot(window->l, along) >= 0   ? window->toLeft
         : gzDot(window->r, along) <= 0 ? window->toRight
                                        : fabs(gzFloatCross(window->a, along)) / gzLength(along);
}

// Of the shortest way through the window to a goal. A goal on the near side is as far as its mirror
// image.
GZ_INLINE double gzLengthThroughWindow(const GzWindow *window, GzVec goal) {
  GzVec along = gzSub(window->b, window->a);
  double height = gzFloatCross(along, gzSub(goal, window->a));
  if (height < 0) goal = gzAlong(goal, gzPerp(along), -2 * height / gzDot(along, along));
  bool pastLeft = gzFloatCross(window->l, goal) > 0, pastRight = gzFloatCross(window->r, goal) < 0;
  if (pastLeft == pastRight) return gzLength(goal);
  return pastLeft ? window->toLeft + gzLength(gzSub(goal, window->l))
                  : window->toRight + gzLength(gzSub(goal, window->r));
}

#endif
