// Moving other items: shoving them out of a body's way, and carrying those that ride. Each is a
// mover of its own, so this is where the mover recurs.
#ifndef GZ_SHOVE_H
#define GZ_SHOVE_H

#include "recover.h"

extern const GzOthers gzOthers;

GZ_INLINE void gzStartPlan(GzPlan *plan, GzWorld *world, GzWork *work, GzFilter *filter,
                           GzRole role) {
  // Clearing the whole struct would add a twentieth to a move.
  plan->world = world;
  plan->work = work;
  plan->filter = filter;
  plan->status = GZ_OK;
  plan->others = &gzOthers;
  plan->items = 1;
  plan->shoves = plan->shovesAnItem = plan->tests = 0;
  plan->hooks = false;
  plan->shifts = (GzBox){{0, 0}, {0, 0}};
  plan->pusher = GZ_NO_ITEM;
  work->planned.count = work->changes.count = 0;
  work->planner = (uint8_t)role;
}

// ---- shove.c

bool gzShove(GzMover *mover, const GzShove *what);

// An item to be moved. They are taken in order of place, so that the order of insertion has no say.
typedef struct GzTarget {
  GzVec position;
  uint64_t rank;
  uint32_t id;
} GzTarget;

// Fills the work's targets with the items that a box sweeps over, and that pass a test.
typedef bool GzTargetTest(const GzMover *mover, uint32_t id);
void gzFindTargets(GzMover *mover, GzBox box, GzVec motion, uint64_t layers, GzTargetTest *test);

// Starts a mover for an item that `shover` is about to move. False past the allowance.
bool gzStartShove(GzMover *shoved, GzMover *shover, uint32_t id, GzRole role);
// Plans where it has got to.
void gzEndShove(GzMover *shoved);

// Ends a call: the characters that it has shoved off a slope come down onto that, as walkers do.
void gzLandShoved(GzMover *mover);

// ---- ride.c

// Slides the body with its floor. The tiles of `floor` have moved already, and are not in the way.
void gzRide(GzMover *mover, uint32_t floor, GzVec shift);
// Catches up all within a reach of the body's start, which may follow it into the gap that its own
// ride has left.
void gzCatchUpNear(GzMover *mover, double reach);
// Takes the characters that stand on a body along with it now, so that their order of update has no
// say.
void gzCarryRiders(GzMover *mover);

#endif
