// The contact set: every face that a body touches where it is, in the work's `faces`.
#ifndef GZ_TOUCHING_H
#define GZ_TOUCHING_H

#include "neighbours.h"
#include "planes.h"

// `motion` is what it would do next, which decides what a one-way item stops.
void gzCollectContacts(GzMover *mover, GzVec motion);

// Adds a face of no corner. `owner` may be GZ_NO_OWNER.
#define GZ_NO_OWNER UINT32_MAX
void gzAddPlane(GzMover *mover, GzVec normal, double separation, uint32_t owner);

// The pair of pieces that a face is of. False if it is of an exit instead.
bool gzPairOfFace(const GzMover *mover, const GzFace *face, GzPair *pair);
GzMeetingPoint gzMeetingOfFace(const GzMover *mover, const GzFace *face);

// Drops the faces that may give way, but for the blocker's: those that it can shove, and with
// `slidesOnly` those with any other response too.
void gzKeepFirmFaces(GzMover *mover, uint32_t blocker, bool slidesOnly);

GZ_INLINE bool gzSolveContacts(const GzMover *mover, GzVec wish, GzSolution *solution) {
  return gzSolvePlanes(mover->work->faces.data, mover->work->faces.count, wish, mover->body.slop,
                       solution);
}

#endif
