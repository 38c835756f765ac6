// Getting a body out of what it is in.
#ifndef GZ_RECOVER_H
#define GZ_RECOVER_H

#include "advance.h"

// Round a curve or a corner, two normals are on the same side if they are within 45 degrees.
#define GZ_SAME_SIDE 0.7

// ---- replay.c

// When a moving piece struck the body, and with which face, as that is turned now. False if it
// never came into the body.
bool gzReplay(const GzMover *mover, const GzPair *pair, GzRigidMotion motion, GzEntry *entry);

// ---- exits.c

// Sets the mover's exits, and gives whether there are any. With `first`, it records what the body
// starts across, and an item that has swept right past it counts.
bool gzFindExits(GzMover *mover, bool first, bool withOneWays);

// ---- escape.c

// Goes through all of the mover's exits, or as far as there is room. Gives whether it got through.
// With `comesBack`, it ends at the first place that is clear, and then has no exits.
bool gzTakeExits(GzMover *mover, bool comesBack);
// How far it is from the farthest of their planes.
double gzGreatestNeed(const GzMover *mover);
// Whether it is out of all that it overlapped, though perhaps not past the planes.
bool gzIsClear(GzMover *mover);

// ---- recover.c

// Gets out of everything, on the side that it is on. If there is no room it is left crushed, with
// the exits that it could not take.
void gzRecover(GzMover *mover);
// Notes that it is crushed no longer.
void gzRelease(GzMover *mover);
// Releases a body that has moved out from under what crushed it.
void gzNoteEscape(GzMover *mover);

// ---- dig.c

// Takes a body that the game has put inside something to the nearest room, if there is any.
void gzDigOut(GzMover *mover);

#endif
