// Which way a body must go to be out of what it is in.
#ifndef GZ_EXITS_H
#define GZ_EXITS_H

#include "neighbours.h"

// Round a curve or a corner, the shortest way is still on the same side if it is within 45 degrees.
#define GZ_SAME_SIDE 0.7

// Sets the mover's exits, and gives whether there are any. With `first`, it records what the body
// starts across, and an item that world:push has swept past it counts.
bool gzFindExits(GzMover *mover, bool first, bool oneWaysCount);

#endif
