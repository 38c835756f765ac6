// Where a segment comes onto a shape from outside.
#ifndef GZ_RAY_CAST_H
#define GZ_RAY_CAST_H

#include "../shape/parts.h"
#include "rod.h"

bool gzRayCast(const GzShape *shape, GzVec from, GzVec to, GzHit *hit);

// The first point after which a segment is outside a polygon or half-plane that it was in.
bool gzLeaveSolid(const GzStraight *segment, const GzShape *shape, GzHit *hit);

// Stops a probe along a path from looking much beyond t.
GZ_INLINE void gzShortenProbe(GzProbe *probe, const GzStraight *path, double t) {
  GzBox reached = gzBoxAround(path->start, gzAlong(path->start, gzHeading(path), t));
  probe->bounds = gzBoxGrow(reached, 0x1p-40 * gzBoxMagnitude(reached));
}

#endif
