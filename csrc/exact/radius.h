// Distances compared with a sum of two radii r + s, with an exact sign.
#ifndef GZ_RADIUS_H
#define GZ_RADIUS_H

#include "cross.h"

typedef struct {
  double r, s;
} GzRadii;

// The last stage, by expansions. Each adds `shift` to the span `w` without rounding.
double gzExcessPrecisely(GzSpan w, GzVec shift, GzRadii radii);
double gzSideExcessPrecisely(GzSpan direction, GzSpan w, GzVec shift, GzRadii radii);

// |w|^2 - (r + s)^2
GZ_INLINE double gzExcess(GzSpan w, GzRadii radii) {
  GzVec v = gzSpanVec(w);
  double square = gzDot(v, v), radius = (radii.r + radii.s) * (radii.r + radii.s);
  if (fabs(square - radius) >= GZ_EXCESS_IS_SURE * radius) return square - radius;
  return gzExcessPrecisely(w, gzVec(0, 0), radii);
}

// cross^2 - (r + s)^2 |direction|^2, where `cross` is gzCross(direction, w).
GZ_INLINE double gzSideExcess(GzSpan direction, GzSpan w, double cross, GzRadii radii) {
  GzVec v = gzSpanVec(direction);
  double square = cross * cross, radius = (radii.r + radii.s) * (radii.r + radii.s) * gzDot(v, v);
  if (fabs(square - radius) >= GZ_EXCESS_IS_SURE * radius) return square - radius;
  return gzSideExcessPrecisely(direction, w, gzVec(0, 0), radii);
}

#endif
