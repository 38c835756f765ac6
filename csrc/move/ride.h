// Characters going along with their floors.
#ifndef GZ_RIDE_H
#define GZ_RIDE_H

#include "mover.h"

// Slides the body with its floor, whose other tiles have moved already and are not in the way.
void gzRide(GzMover *mover, uint32_t floor, GzVec shift);

// If an item that the body meets is a character that has yet to go with its floor, takes it there
// now, so that the order of update does not decide what is in the way. Gives whether it did.
bool gzCatchUp(GzMover *mover, uint32_t id, GzVec normal);

// The same for all within a reach of the body's start, which may follow it into the gap that its
// own ride has left.
void gzCatchUpNear(GzMover *mover, double reach);

// Takes the characters that stand on a body along with it, now, so that their order of update
// does not matter.
void gzCarryRiders(GzMover *mover);

#endif
