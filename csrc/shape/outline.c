// Flattens curves into chords, and finds centroids.
#include "outline.h"
#include "../base/trig.h"

// Sixteen steps of a quarter turn, by the addition formulas, are good to 1e-15.
static void traceCircle(GzVec circle[GZ_CURVE_CHORDS + 1]) {
  GzVec step = gzRotation(2 * GZ_PI / GZ_CURVE_CHORDS);
  circle[0] = gzVec(1, 0);
  for (int i = 1; i <= GZ_CURVE_CHORDS; i++)
    circle[i] = i < GZ_CURVE_CHORDS / 4 ? gzRotate(circle[i - 1], step)
                                        : gzPerp(circle[i - GZ_CURVE_CHORDS / 4]);
}

static uint32_t traceCurve(const GzShape *shape, GzVec *curve) {
  const GzVec *points = shape->points;
  GzVec circle[GZ_CURVE_CHORDS + 1];
  traceCircle(circle);
  if (shape->form == GZ_FORM_ELLIPSE || gzIsCircle(shape)) {
    bool ellipse = shape->form == GZ_FORM_ELLIPSE;
    GzVec radii = ellipse ? points[2] : gzVec(shape->radius, shape->radius),
          axis = ellipse ? points[1] : circle[0];
    for (int i = 0; i < GZ_CURVE_CHORDS; i++)
      curve[i] =
          gzAdd(points[0], gzRotate(gzVec(circle[i].x * radii.x, circle[i].y * radii.y), axis));
    return GZ_CURVE_CHORDS;
  }
  GzVec across = gzScale(gzPerp(gzUnit(gzSub(points[1], points[0]))), shape->radius);
  for (int i = 0; i < GZ_CURVE_CHORDS + 2; i++) {
    int end = i > GZ_CURVE_CHORDS / 2;
    curve[i] = gzAdd(points[end], gzRotate(across, circle[i - end]));
  }
  return GZ_CURVE_CHORDS + 2;
}

void gzTraceOutline(const GzShape *shape, uint32_t first, GzOutline *outline) {
  outline->points = shape->radius > 0 ? outline->curve : shape->points + first;
  if (shape->radius > 0)
    outline->count = traceCurve(shape, outline->curve);
  else if (shape->form == GZ_FORM_CAPSULE)
    outline->count = gzIsCircle(shape) && shape->type != GZ_SEGMENT ? 1 : 2;
  else
    outline->count = gzRingEnd(shape, first) - first + (shape->type == GZ_CHAIN);
}

GzVec gzCenter(const GzShape *shape) {
  const GzVec *points = shape->points;
  if (shape->form == GZ_FORM_CAPSULE) return gzScale(gzAdd(points[0], points[1]), 0.5);
  if (shape->form != GZ_FORM_EDGES) return points[0];
  if (shape->type == GZ_RECTANGLE) return gzScale(gzAdd(points[0], points[2]), 0.5);
  // A solid is a fan of triangles from its first point, and a thin shape a set of segments.
  GzVec moment = {0, 0};
  double mass = 0;
  for (uint32_t i = 0; i + 1 < shape->count; i++) {
    if (gzRingEnd(shape, i) == i) continue;
    GzVec from = gzSub(points[i], points[0]), to = gzSub(points[i + 1], points[0]);
    double weight = shape->solid ? gzFloatCross(from, to) : gzLength(gzSub(to, from));
    moment = gzAlong(moment, gzAdd(from, to), weight);
    mass += weight * (shape->solid ? 3 : 2);
  }
  return mass > 0 ? gzAdd(points[0], gzVec(moment.x / mass, moment.y / mass)) : points[0];
}
