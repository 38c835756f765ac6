// The nearest of many walls in every direction from an eye. It knows walls, not shapes.
#ifndef GZ_HORIZON_H
#define GZ_HORIZON_H

#include "../world/work.h"

typedef struct {
  uint32_t quadrant;
  double u;
} GzBearing;

// It runs toward greater angles as seen from the eye.
typedef struct GzWall {
  GzVec from, to; // for a blind wedge, directions
  double area;    // cross(from - eye, to - eye), above 0; or 0 for a wedge in which nothing is seen
  bool wide;      // a wedge of more than half a turn
  GzBearing bearings[2]; // of its ends, which gzTraceHorizon fills in
} GzWall;

// The walls must cover every direction. Fills `points` with the outline, from the angle -pi up, or
// from the eye if the first wall is a wedge. `pieces` is working memory.
GzStatus gzTraceHorizon(GzAllocator *allocator, GzVec eye, GzWall *walls, uint32_t count,
                        GzEnvelope *pieces, GzPoints *points);

#endif
