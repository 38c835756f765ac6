// Whether two shapes share a point.
#ifndef GZ_OVERLAP_H
#define GZ_OVERLAP_H

#include "../shape/parts.h"

bool gzIntersects(const GzShape *a, const GzShape *b);
bool gzPartsMeet(const GzPart *a, const GzPart *b);

// A walk over the pairs of parts that may meet as `a` moves by `motion`.
typedef struct {
  GzWalk outer, inner;
  GzPart a, b;
  GzVec motion; // may be shortened on the way
  bool swapped; // the outer walk is over the shape with fewer parts
} GzPairWalk;

void gzStartPairWalk(GzPairWalk *walk, const GzShape *a, const GzShape *b, GzVec motion);
bool gzNextPair(GzPairWalk *walk);

// Whether b's first point is in a. If no parts of two shapes meet, then one holds all or none of
// the other.
bool gzHoldsFirstPoint(const GzShape *a, const GzShape *b);

#endif
