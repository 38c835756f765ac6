// Getting a body out of what it starts inside.
#ifndef GZ_RECOVER_H
#define GZ_RECOVER_H

#include "mover.h"

// What a character remembers, so that platforms push it the way they came.
typedef struct {
  uint64_t since; // the world's clock at its last move
  uint32_t floor;
} GzRider;

// Notes the overlaps, and pushes the body out of them without passing through anything. If it
// cannot, it says so, and leaves the body as far out as it got. `rider` may be NULL.
bool gzPushOut(GzMover *mover, const GzRider *rider);

// Moves the body to the nearest room that it can find, through whatever is between.
bool gzDigOut(GzMover *mover);

#endif
