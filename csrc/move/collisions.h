// The collisions that a move reports.
#ifndef GZ_COLLISIONS_H
#define GZ_COLLISIONS_H

#include "neighbours.h"

// At the body's present place and time. NULL when there is no room.
GzCollision *gzRecord(GzMover *mover, const GzMeetingPoint *at);
// One that is still ahead, in a motion that takes this much of the move. It moves the pair there.
void gzRecordEntry(GzMover *mover, GzPair *pair, GzVec motion, const GzEntry *entry,
                   double duration);
// Sorts those from `first` on by time, then order of insertion.
void gzSortCollisions(const GzMover *mover, size_t first);
// Moves the mover, and those from `first` on, back to a time: what it did since took none.
void gzSetTime(GzMover *mover, size_t first, double time);
// Leaves each item that was crossed or pushed, and each contact, in the list once.
void gzDropRepeatedCollisions(GzMover *mover);

#endif
