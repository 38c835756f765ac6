// Support points and bounds of the shapes that are not a list of points.
#include "group.h"

GzVec gzEllipseSupport(const GzVec *ellipse, GzVec direction) {
  GzVec turned = gzUnrotate(direction, ellipse[1]), radii = ellipse[2];
  GzVec onCircle = gzUnit(gzVec(turned.x * radii.x, turned.y * radii.y));
  return gzRotate(gzVec(onCircle.x * radii.x, onCircle.y * radii.y), ellipse[1]);
}

GzBox gzOtherBounds(const GzShape *shape, double margin) {
  GzVec start = shape->points[0];
  if (shape->form == GZ_FORM_ELLIPSE) {
    GzVec half = {gzEllipseSupport(shape->points, gzVec(1, 0)).x + margin,
                  gzEllipseSupport(shape->points, gzVec(0, 1)).y + margin};
    return (GzBox){gzSub(start, half), gzAdd(start, half)};
  }
  GzStraight straight = gzStraightOf(shape), inward = gzRay(start, gzNegate(shape->points[1]));
  GzBox bounds = gzStraightBounds(&straight);
  return shape->solid ? gzBoxUnion(bounds, gzStraightBounds(&inward)) : bounds;
}

GzBox gzBounds(const GzShape *shape) {
  if (!gzIsGroup(shape))
    return shape->form == GZ_FORM_ELLIPSE ? gzOtherBounds(shape, 0) : gzAabb(shape);
  GzBox box = gzBounds(gzPart(shape, 0));
  for (uint32_t i = 1; i < gzPartCount(shape); i++)
    box = gzBoxUnion(box, gzBounds(gzPart(shape, i)));
  return box;
}

const GzShape *gzSmallBox(GzSmallShape *small, GzBox box) {
  bool hasArea = box.min.x < box.max.x && box.min.y < box.max.y;
  GzShape *shape = &small->shape;
  *shape = (GzShape){.type = GZ_RECTANGLE,
                     .form = GZ_FORM_EDGES,
                     .solid = true,
                     .convex = true,
                     .strictlyConvex = hasArea,
                     .axisAligned = hasArea,
                     .count = 5};
  GzVec front[] = {
      box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min, box.min, box.max};
  memcpy(shape->points, front, sizeof front);
  return shape;
}

const char *gzTypeName(const GzShape *shape) {
  static const char *const names[] = {"segment", "ray",     "line",    "halfPlane", "point",
                                      "circle",  "capsule", "ellipse", "rectangle", "triangle",
                                      "polygon", "chain",   "group"};
  return names[shape->type];
}
