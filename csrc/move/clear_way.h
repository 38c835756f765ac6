// Clearing a body's way of what it can shove.
#ifndef GZ_CLEAR_WAY_H
#define GZ_CLEAR_WAY_H

#include "mover.h"

// Shoves what is in the way of a motion, which takes this much of the move. Gives the fraction of
// the motion that this was for.
double gzClearWay(GzMover *mover, GzVec motion, double duration);

#endif
