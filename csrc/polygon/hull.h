// The convex hull of points.
#ifndef GZ_HULL_H
#define GZ_HULL_H

#include "../base/memory.h"

// Its corners turn left, from the least point, which then comes again.
void gzConvexHull(GzJob *job, const GzVec *points, size_t count, GzPoints *hull);

#endif
