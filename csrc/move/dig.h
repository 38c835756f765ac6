// Finding room for a body that the game has put inside something.
#ifndef GZ_DIG_H
#define GZ_DIG_H

#include "mover.h"

// Takes a crushed body from its start to the nearest room, if there is any. It goes through a wall
// only if it finds none on its own side.
void gzDigOut(GzMover *mover);

#endif
