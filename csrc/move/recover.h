// Getting a body out of what it is in.
#ifndef GZ_RECOVER_H
#define GZ_RECOVER_H

#include "mover.h"

// Gets out of everything, on the side that it is on. If there is no room it is left crushed, with
// the exits that it could not take.
void gzRecover(GzMover *mover);

// Whether something came into a crushed body, which must then stay where it is.
GZ_INLINE bool gzIsSqueezed(const GzMover *mover) {
  bool squeezed = false;
  for (int i = 0; i < mover->exitCount; i++) squeezed |= mover->exits[i].squeezes;
  return squeezed;
}

// Notes that it is crushed no longer.
void gzRelease(GzMover *mover);

// A body that has moved out from under what crushed it is crushed no longer.
void gzNoteEscape(GzMover *mover);

#endif
