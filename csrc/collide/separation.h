// The signed separation between two bounded convex things: their distance, or minus their
// penetration.
#ifndef GZ_SEPARATION_H
#define GZ_SEPARATION_H

#include "convex.h"

// The widest separation along any normal, with a moved by `shift`. For polygons that are apart and
// have no radius it is the widest along an edge's normal, which may be less than their distance.
GzSeparation gzSeparation(const GzConvex *a, const GzConvex *b, GzVec shift);

#endif
