// The first contact as one shape moves in a straight line.
#ifndef GZ_TIME_OF_IMPACT_H
#define GZ_TIME_OF_IMPACT_H

#include "../shape/pieces.h"
#include "capsule.h"

// For shapes that start apart.
bool gzTimeOfImpact(const GzShape *a, const GzShape *b, GzVec motion, GzHit *hit);

#endif
