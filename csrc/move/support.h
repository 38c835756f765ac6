// What a character stands on, and how that has moved.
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

#endif
