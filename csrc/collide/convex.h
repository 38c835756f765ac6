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
  bool rough; // posing has rounded it, so that it is not quite convex
} GzConvex;

typedef struct {
  double distance;
  GzVec normal; // from b toward a
} GzSeparation;

// A polygon that is not convex gives one that only gzSupport can use.
GZ_INLINE GzConvex gzConvexOf(const GzShape *shape) {
  uint32_t count =
      shape->form == GZ_FORM_CAPSULE ? 2u - gzIsCircle(shape) : shape->count - shape->convex;
  return (GzConvex){shape->points, count, shape->radius, shape->form == GZ_FORM_ELLIPSE,
                    shape->form == GZ_FORM_EDGES && !shape->strictlyConvex};
}

// Whether the Minkowski difference can decide verdicts for this shape.
GZ_INLINE bool gzIsPolytope(const GzShape *shape) {
  return shape->form == GZ_FORM_CAPSULE || shape->strictlyConvex;
}

// The kernel reads every corner, so a small shape against a large one is better off with the tree.
GZ_INLINE bool gzAreAlike(const GzShape *a, const GzShape *b) {
  return abs(a->depth - b->depth) <= 4;
}

// A piece, cut down to where it passes a circle. `ends` holds its points.
GzConvex gzClipPiece(const GzPiece *piece, GzVec center, double radius, GzVec ends[2]);

// From the first point to the farthest one in a unit direction.
GzVec gzSupport(const GzConvex *convex, GzVec direction);
// The same point, in the shape's own coordinates.
GZ_INLINE GzVec gzSupportPoint(const GzConvex *convex, GzVec direction) {
  return gzAdd(convex->points[0], gzSupport(convex, direction));
}

// The separation along one unit normal, with a moved by `shift`.
double gzSeparationAlong(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal);

// Skips edges of a few units in the last place, which have no direction to speak of.
uint32_t gzRoughCornerBeside(const GzConvex *convex, uint32_t corner, int sense);

GZ_INLINE uint32_t gzCornerBeside(const GzConvex *convex, uint32_t corner, int sense) {
  if (convex->rough) return gzRoughCornerBeside(convex, corner, sense);
  return sense > 0 ? (corner + 1) & (0u - (corner + 1 < convex->count))
                   : corner - 1 + (convex->count & (0u - (corner == 0)));
}

GZ_INLINE uint32_t gzSupportCorner(const GzConvex *convex, GzVec direction) {
  uint32_t best = 0;
  double most = 0;
  for (uint32_t i = 1; i < convex->count; i++) {
    double height = gzDot(gzSub(convex->points[i], convex->points[0]), direction);
    best ^= (best ^ i) & (0u - (height > most));
    most = gzMax(height, most);
  }
  return best;
}

// A side has a different support point a little to either hand of its normal. A corner does not.
GZ_INLINE bool gzHasSide(const GzConvex *convex, GzVec normal) {
  GzVec lean = gzScale(gzPerp(normal), GZ_SLOPE_ERROR);
  return !convex->ellipse && gzSupportCorner(convex, gzAdd(normal, lean)) !=
                                 gzSupportCorner(convex, gzSub(normal, lean));
}

#endif
