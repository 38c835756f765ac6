// The signed gap between two bounded convex things: their distance, or minus their penetration.
#ifndef GZ_GAP_H
#define GZ_GAP_H

#include "../shape/parts.h"

// A convex polygon of one or more corners grown by a radius, or an oval.
typedef struct {
  const GzVec *points;
  uint32_t count;
  double radius; // an oval's larger one
  bool oval;
} GzHull;

typedef struct {
  double width;
  GzVec normal; // from b toward a
} GzGap;

// A polygon that is not convex gives a hull that only gzHullReach can use.
GZ_INLINE GzHull gzHullOf(const GzShape *shape) {
  uint32_t count = shape->form == GZ_ROD ? 2u - gzIsCircle(shape) : shape->count - shape->convex;
  return (GzHull){shape->points, count, shape->radius, shape->form == GZ_OVAL};
}

// The hull of a part, cut down to where it passes a circle. `ends` holds its points.
GzHull gzPartHull(const GzPart *part, GzVec center, double radius, GzVec ends[2]);

// From the hull's first point to its farthest one in a unit direction.
GzVec gzHullReach(const GzHull *hull, GzVec direction);

// The gap along one unit normal, with a moved by `shift`.
double gzGapAlong(const GzHull *a, const GzHull *b, GzVec shift, GzVec normal);

// The widest gap along any normal, with a moved by `shift`. For polygons that are apart and have
// no radius it is the widest along an edge's normal, which may be less than their distance.
GzGap gzGap(const GzHull *a, const GzHull *b, GzVec shift);
GzGap gzOvalGap(const GzHull *a, const GzHull *b, GzVec shift);
// The point of the oval a that is nearest to b, given the gap's normal.
GzVec gzOvalContact(const GzHull *a, const GzHull *b, GzVec shift, GzVec normal);

#endif
