// Where a call will leave each item that it moves. Later steps see the plan in place of the world,
// and it is made real all at once or not at all.
#ifndef GZ_PLAN_H
#define GZ_PLAN_H

#include "../base/trig.h"
#include "../world/world.h"

// Past a limit, an item stands as if it were a wall: of items in one chain, of shoves in one call,
// and of those that follow from one strike by a pusher.
enum { GZ_MAX_CHAIN = 256, GZ_MAX_SHOVES = 1 << 18, GZ_MAX_SHOVES_A_STRIKE = 1 << 11 };

// Rounding that is larger than some of the shapes makes all of them touch, and a call would use up
// each of those limits in turn. So it may test only this many pairs of pieces for each item it
// moves.
enum { GZ_TESTS_AN_ITEM = 1 << 17 };

typedef struct GzPlanned {
  uint32_t id;
  bool crushed;
  uint64_t jammed; // the directions in which it has proved stuck where it is
  GzVec position;
  double angle;
  GzVec carried; // the part of its way that its floor gave it
  GzPins pins;
} GzPlanned;

// An entry as it was before a change, or an id of GZ_NO_ITEM if it was new.
typedef struct GzChange {
  size_t index;
  GzPlanned before;
} GzChange;

// The last motion of an item's anchor, and the angle that it ended at.
typedef struct {
  GzVec from, to;
  double turn, angle;
} GzRigidMotion;

typedef struct {
  GzWorld *world;
  GzWork *work;
  GzFilter *filter;
  GzStatus status;
  uint32_t shoves, mostShoves;
  uint64_t tests, mostTests;
  // In world:push: the item, its shape after the present step, and that step.
  uint32_t pusher;
  const GzShape *pusherShape;
  GzRigidMotion step;
} GzPlan;

GZ_INLINE void gzStartPlan(GzPlan *plan, GzWorld *world, GzWork *work, GzFilter *filter,
                           GzRole role) {
  plan->world = world;
  plan->work = work;
  plan->filter = filter;
  plan->status = GZ_OK;
  plan->shoves = 0;
  plan->mostShoves = GZ_MAX_SHOVES;
  plan->tests = 0;
  plan->mostTests = GZ_TESTS_AN_ITEM;
  plan->pusher = GZ_NO_ITEM;
  work->planned.count = work->changes.count = 0;
  work->planner = (uint8_t)role;
}

GZ_INLINE bool gzMayShove(const GzPlan *plan) {
  return plan->shoves < plan->mostShoves && plan->tests < plan->mostTests;
}

GZ_INLINE bool gzCheckMemory(GzPlan *plan, bool enough) {
  if (!enough) plan->status = GZ_NO_MEMORY;
  return enough;
}

// Or NULL.
GZ_INLINE GzPlanned *gzFindPlanned(const GzPlan *plan, uint32_t id) {
  for (size_t i = plan->work->planned.count; i-- > 0;)
    if (plan->work->planned.data[i].id == id) return &plan->work->planned.data[i];
  return NULL;
}

// The item's entry, to write to. The first is for the call's own item. NULL when there is no
// memory.
GzPlanned *gzChangePlan(GzPlan *plan, uint32_t id);
// Goes back to when there were this many changes.
void gzUndoPlan(GzPlan *plan, size_t changes);

// How an item has come to its planned pose since this tick of the clock.
GzRigidMotion gzPlannedMotion(const GzPlan *plan, uint32_t id, uint64_t since);

GZ_INLINE GzRigidMotion gzPlannedPose(const GzPlan *plan, uint32_t id) {
  return gzPlannedMotion(plan, id, UINT64_MAX);
}

// How far a motion takes the point that starts here.
GZ_INLINE GzVec gzShiftAt(GzRigidMotion motion, GzVec point) {
  GzVec shift = gzSub(motion.to, motion.from), arm = gzSub(point, motion.from);
  return motion.turn == 0 ? shift
                          : gzAdd(shift, gzSub(gzRotate(arm, gzRotation(motion.turn)), arm));
}

// Whether two items move, and as one rigid body, like the tiles of a platform.
bool gzMoveAsOne(const GzPlan *plan, uint32_t a, uint32_t b, uint64_t since, double tolerance);

// Makes the plan that was last made in this work real. Gives why it failed, or NULL.
const char *gzCommitPlan(GzWorld *world, const GzWork *work);

#endif
