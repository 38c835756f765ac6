// Moving other items out of a body's way.
#ifndef GZ_SHOVE_H
#define GZ_SHOVE_H

#include "character.h"
#include "neighbours.h"

// Whether another item can move it.
GZ_INLINE bool gzIsLoose(const GzItem *item) {
  return !item->attached && item->tree != GZ_UNBOUNDED_TREE;
}

// Whether an item is the body, or one of those that move it.
GZ_INLINE bool gzIsInChain(const GzMover *mover, uint32_t id) {
  while (mover && mover->id != id) mover = mover->pusher;
  return mover;
}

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
  double t;
} GzShove;

// Gives whether it got there.
bool gzShove(GzMover *mover, const GzShove *what);

// Where an exit is from something that gives way, and the body is stuck or has an exit against that
// one, it is the other that goes. Drops those exits, and gives whether there were any.
bool gzShoveOverlapped(GzMover *mover, bool stuck);

// An item to be moved. They are taken in order of place, so that the order of insertion has no say.
typedef struct GzTarget {
  GzVec position;
  uint64_t rank;
  uint32_t id;
} GzTarget;

bool gzAddTarget(GzMover *mover, uint32_t id);
void gzSortTargets(GzWork *work);

// Starts a mover for an item that `pusher` is about to move. False past a limit.
bool gzStartShove(GzMover *shoved, GzMover *pusher, uint32_t id, GzRole role);
// Plans where it has got to.
void gzEndShove(GzMover *shoved);

#endif
