// The nearest points of two shapes.
#ifndef GZ_DISTANCE_H
#define GZ_DISTANCE_H

#include "../shape/pieces.h"
#include "capsule.h"

// The distance is 0 just when they intersect, and then both points are one that they share.
GzNearest gzDistance(const GzShape *a, const GzShape *b);

#endif
