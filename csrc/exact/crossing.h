// The point where two segments cross, which has no double. It can still be compared exactly.
#ifndef GZ_CROSSING_H
#define GZ_CROSSING_H

#include "cross.h"

typedef struct {
  GzSpan a, b;
  GzVec estimate;
  GzBox bounds; // a few roundings wide, and flat across a segment that runs along an axis
} GzCrossingPoint;

// The segments are not parallel, and meet.
GzCrossingPoint gzCrossingOf(GzSpan a, GzSpan b);

int gzCompareCrossingPrecisely(const GzCrossingPoint *point, int axis, double value);

// The sign of the point's coordinate less a value.
GZ_INLINE int gzCompareCrossing(const GzCrossingPoint *point, int axis, double value) {
  double low = gzCoordinate(point->bounds.min, axis), high = gzCoordinate(point->bounds.max, axis);
  return value < low    ? 1
         : value > high ? -1
         : low == high  ? 0
                        : gzCompareCrossingPrecisely(point, axis, value);
}

#endif
