// How a body responds to a neighbour: what its filter says, whether it passes through all the same,
// and whether the neighbour gives way.
#ifndef GZ_RESPONSE_H
#define GZ_RESPONSE_H

#include "character.h"
#include "neighbours.h"

GzResponse gzAskFilter(GzMover *mover, uint32_t id);
GZ_INLINE GzResponse gzResponseTo(GzMover *mover, GzNeighbour *neighbour) {
  if (neighbour->response < 0) neighbour->response = (int8_t)gzAskFilter(mover, neighbour->id);
  return (GzResponse)neighbour->response;
}

// Whether a neighbour stops the body from every side.
GZ_INLINE bool gzIsBarrier(GzMover *mover, GzNeighbour *neighbour) {
  return !gzItem(mover->world, neighbour->id)->isOneWay &&
         gzIsSolid(gzResponseTo(mover, neighbour));
}

// Whether the call has moved a neighbour, and either has a shape that can reach round the other.
GZ_INLINE bool gzMayHook(const GzMover *mover, const GzNeighbour *neighbour) {
  return (mover->body.pieceCount > 1 || neighbour->concave) &&
         neighbour->id != mover->plan->pusher && gzFindPlanned(mover->plan, neighbour->id);
}

bool gzPassesSpecially(GzMover *mover, const GzPair *pair, GzVec motion, const GzEntry *entry);

// Whether the body goes on through a piece that it enters.
GZ_INLINE bool gzPasses(GzMover *mover, const GzPair *pair, GzVec motion, const GzEntry *entry) {
  // What lies exactly along an edge of the body can seem to be on its inner side.
  if (pair->skin > 0 && pair->a->ofSolid && gzSameNormal(entry->normal, gzOutwardOf(pair->a)))
    return true;
  return (mover->exitCount > 0 || mover->plan->work->planned.count > 0 ||
          mover->floor != GZ_NO_ITEM || gzItem(mover->world, pair->neighbour->id)->isOneWay) &&
         gzPassesSpecially(mover, pair, motion, entry);
}

// Whether an item is the body, or one of those that move it.
GZ_INLINE bool gzIsInRow(const GzMover *mover, uint32_t id) {
  while (mover && mover->id != id) mover = mover->shover;
  return mover;
}

GZ_INLINE double gzHeightOfFeet(const GzMover *walker) {
  GzVec up = walker->character->options.up;
  return gzDot(walker->body.position, up) - gzBodyExtent(&walker->body, gzNegate(up));
}

// Whether an item is a character that stands on the body, which is one too.
bool gzIsRider(const GzMover *mover, uint32_t id);
// Whether an item is a character that gives way to the body, whatever their filters say.
bool gzMakesWay(const GzMover *mover, uint32_t id, GzVec normal);
bool gzIsShovable(const GzMover *mover, const GzNeighbour *neighbour, GzVec normal);

// Whether a neighbour that the body meets at this normal gives way.
GZ_INLINE bool gzCanShove(const GzMover *mover, const GzNeighbour *neighbour, GzVec normal) {
  return (neighbour->response == GZ_SHOVE || mover->character) &&
         gzIsShovable(mover, neighbour, normal);
}

// What to shove, and the edge of the half-plane that it must get into.
typedef struct {
  uint32_t id;
  GzVec direction, place;
  GzVec motion; // of what shoves it
} GzShove;

// Moving another item starts a mover for it, and so recurs. Only shove.c and ride.c do that, and
// the steps below them reach them by these pointers.
typedef struct GzOthers {
  // Gives whether it got there.
  bool (*shove)(GzMover *mover, const GzShove *what);
  // If an item that the body meets is a character that has yet to go with its floor, takes it there
  // now, so that the order of update does not decide what is in the way. Gives whether it did.
  bool (*catchUp)(GzMover *mover, uint32_t id, GzVec normal);
} GzOthers;

#endif
