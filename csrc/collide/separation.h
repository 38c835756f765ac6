// The signed separation between two bounded convex things: their distance, or minus their
// penetration.
#ifndef GZ_SEPARATION_H
#define GZ_SEPARATION_H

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

// The widest separation along any normal, with a moved by `shift`. For polygons that are apart and
// have no radius it is the widest along an edge's normal, which may be less than their distance.
GzSeparation gzSeparation(const GzConvex *a, const GzConvex *b, GzVec shift);
GzSeparation gzEllipseSeparation(const GzConvex *a, const GzConvex *b, GzVec shift);
// The point of the ellipse a that is nearest to b, given the separation's normal.
GzVec gzEllipseContact(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal);

#endif
