// The first contact of two polytopes as one moves in a straight line.
#ifndef GZ_CONVEX_CAST_H
#define GZ_CONVEX_CAST_H

#include "capsule.h"
#include "convex.h"

typedef enum {
  GZ_CAST_MISSES,
  GZ_CAST_HITS,
  GZ_CAST_IS_PAST, // a starts beyond where its line enters b, so it misses unless they overlap
  GZ_CAST_IS_TIED, // within the margin of a corner, a tangent or an end of the move
} GzCastOutcome;

GzCastOutcome gzCastConvex(const GzConvex *a, const GzConvex *b, GzVec motion, double margin,
                           GzHit *hit);

#endif
