// The signed distance between two convex shapes: how far apart they are, or minus how deep.
#ifndef GZ_SEPARATION_H
#define GZ_SEPARATION_H

#include "capsule.h"
#include "convex.h"

// Of two points, from the second to the first.
GZ_INLINE GzSeparation gzPointSeparation(GzVec offset) {
  double length = gzLength(offset);
  return (GzSeparation){length,
                        length > 0 ? gzVec(offset.x / length, offset.y / length) : gzVec(0, -1)};
}

// With a moved by `shift`.
GzSeparation gzSeparation(const GzConvex *a, const GzConvex *b, GzVec shift);
// For two polygons with no radius: their separation if they overlap, and otherwise at most that.
GzSeparation gzWidestAxis(const GzConvex *a, const GzConvex *b);

// The nearest points of two polytopes, or a point that they share. False if they are too near to
// touching for doubles to tell which: `margin` is how near that is.
bool gzConvexNearest(const GzConvex *a, const GzConvex *b, double margin, GzNearest *nearest);

// A separation or a cast of these shapes that is clear of a tie by this much has the right verdict.
GZ_INLINE double gzKernelMargin(GzBox a, GzBox b) {
  return GZ_VERDICT_IS_SURE * gzMaxAbs(gzBoxSize(gzBoxUnion(a, b))) + GZ_SMALLEST;
}

#endif
