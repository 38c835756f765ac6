// The first contact as one shape moves in a straight line.
#ifndef GZ_SWEEP_H
#define GZ_SWEEP_H

#include "../shape/pieces.h"
#include "capsule.h"

// For any shapes. `spare` is as for gzPenetration.
bool gzSweep(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit);

#endif
