// Where two convex shapes touch or overlap: one point, or the two ends of a stretch.
#ifndef GZ_MANIFOLD_H
#define GZ_MANIFOLD_H

#include "convex_pieces.h"

typedef struct {
  GzVec points[2]; // on b's surface
  double depths[2];
  int count;
} GzManifold;

// With a moved by `shift`. An end that is more than `tolerance` apart is left out.
GzManifold gzManifold(const GzConvex *a, const GzConvex *b, GzVec shift, GzSeparation separation,
                      double tolerance);
GzManifold gzGeneralManifold(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift,
                             GzSeparation separation, double tolerance);

// For boxes along the axes, and a normal along one. b is grown by the radius.
GZ_INLINE GzManifold gzBoxManifold(GzBox a, GzBox b, double radius, GzSeparation separation,
                                   double tolerance) {
  GzVec normal = separation.normal, low = gzBoxClamp(b, a.min), high = gzBoxClamp(b, a.max);
  if (normal.x == 0)
    low.y = high.y = normal.y < 0 ? b.min.y - radius : b.max.y + radius;
  else
    low.x = high.x = normal.x < 0 ? b.min.x - radius : b.max.x + radius;
  return (GzManifold){{low, high},
                      {-separation.distance, -separation.distance},
                      1 + (gzMaxAbs(gzSub(high, low)) > tolerance)};
}

GZ_INLINE GzManifold gzPieceManifold(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift,
                                     GzSeparation separation, double tolerance) {
  return a->axisAligned && b->axisAligned && separation.normal.x * separation.normal.y == 0
             ? gzBoxManifold(gzBoxShift(a->core, shift), b->core, b->radius, separation, tolerance)
             : gzGeneralManifold(a, b, shift, separation, tolerance);
}

GZ_INLINE GzVec gzManifoldCenter(const GzManifold *manifold) {
  return gzScale(gzAdd(manifold->points[0], manifold->points[manifold->count - 1]), 0.5);
}

#endif
