// What a character stands on, and how that carries it.
#ifndef GZ_SUPPORT_H
#define GZ_SUPPORT_H

#include "character.h"
#include "touching.h"

// Takes one meeting as all that it stands on.
void gzStandOn(const GzMover *mover, GzCharacter *self, const GzMeetingPoint *at);
// Takes the floors in the contact set instead, if there are any.
void gzFindSupports(const GzMover *mover, GzCharacter *self);

// How far the floor under most of it has taken its foot, and an item of that floor. GZ_NO_ITEM if
// all its floors are gone.
uint32_t gzFindCarrier(const GzMover *mover, const GzCharacter *self, GzVec *shift);

// Slides the body with its floor, whose other tiles have moved already and are not in the way.
void gzRide(GzMover *mover, uint32_t floor, GzVec shift);

// If an item that the body meets is a character that has yet to go with its floor, takes it there
// now, so that the order of update does not decide what is in the way. Gives whether it did.
bool gzCatchUp(GzMover *mover, uint32_t id, GzVec normal);

// Takes the characters that stand on a body along with it, now, so that their order of update
// does not matter.
void gzCarryRiders(GzMover *mover);

#endif
