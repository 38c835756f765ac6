// A bounded convex shape, known by its support points.
#ifndef GZ_CONVEX_H
#define GZ_CONVEX_H

#include "../shape/pieces.h"

// A convex polygon of one or more corners grown by a radius, or an ellipse.
typedef struct {
  const GzVec *points;
  uint32_t count;
  double radius; // an ellipse's larger one
  bool ellipse;
} GzConvex;

typedef struct {
  double distance;
  GzVec normal; // from b toward a
} GzSeparation;

// A polygon that is not convex gives a convex shape that only gzSupport can use.
GZ_INLINE GzConvex gzConvexOf(const GzShape *shape) {
  uint32_t count =
      shape->form == GZ_FORM_CAPSULE ? 2u - gzIsCircle(shape) : shape->count - shape->convex;
  return (GzConvex){shape->points, count, shape->radius, shape->form == GZ_FORM_ELLIPSE};
}

// The convex shape of a piece, cut down to where it passes a circle. `ends` holds its points.
GzConvex gzClipPiece(const GzPiece *piece, GzVec center, double radius, GzVec ends[2]);

// From the convex shape's first point to its farthest one in a unit direction.
GzVec gzSupport(const GzConvex *convex, GzVec direction);

// The separation along one unit normal, with a moved by `shift`.
double gzSeparationAlong(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal);

GZ_INLINE uint32_t gzNextCorner(const GzConvex *convex, uint32_t corner) {
  return corner + 1 < convex->count ? corner + 1 : 0;
}

GZ_INLINE bool gzIsFarther(const GzConvex *convex, uint32_t corner, uint32_t than,
                           GzVec direction) {
  return gzDot(gzSub(convex->points[corner], convex->points[than]), direction) > 0;
}

GZ_INLINE uint32_t gzSupportCorner(const GzConvex *convex, GzVec direction) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < convex->count; i++)
    if (gzIsFarther(convex, i, best, direction)) best = i;
  return best;
}

#endif
