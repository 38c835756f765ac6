// Taking a body through its exits.
#ifndef GZ_ESCAPE_H
#define GZ_ESCAPE_H

#include "mover.h"

// Goes through all of the mover's exits, or as far as there is room. Gives whether it got through.
// With `comesBack`, it ends at the first place that is clear, and then has no exits.
bool gzTakeExits(GzMover *mover, bool comesBack);

// How far it is from the farthest of their planes.
double gzGreatestNeed(const GzMover *mover);

// Whether it is out of all that it overlapped, but for rounding, though perhaps not past the
// planes.
bool gzIsClear(GzMover *mover);

GZ_INLINE bool gzHasLeft(const GzMover *mover, GzVec place) {
  return gzMaxAbs(gzSub(place, mover->body.position)) > GZ_NEAR_SLOPS * mover->body.slop;
}

#endif
