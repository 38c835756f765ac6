// Where a call will leave each item that it moves. Later steps see the plan in place of the world,
// and it is made real all at once or not at all.
#ifndef GZ_PLAN_H
#define GZ_PLAN_H

#include "../world/world.h"

// A call's allowance: so many shoves and so many tests of two pieces, for each item that it has
// moved. In a heap the ways to an item multiply with its depth, so a shove counts even if it is
// undone. With nothing left, other items stand like walls.
enum { GZ_SHOVES_AN_ITEM = 8, GZ_TESTS_AN_ITEM = 1 << 17 };
// Each item of a row that is shoved takes a few kilobytes of the C stack.
enum { GZ_LONGEST_ROW = 256 };
// What slips along a face is shoved again for each eighth of its size, as that face may end.
enum { GZ_LEGS_A_SIZE = 8 };

typedef struct GzPlanned {
  uint32_t id;
  bool crushed;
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

typedef struct {
  GzWorld *world;
  GzWork *work;
  GzFilter *filter;
  GzStatus status;
  const struct GzOthers *others;
  uint64_t items; // the most that it has held
  uint64_t shoves, shovesAnItem, tests;
  GzBox shifts; // round every shift from where the world has an item to where the plan has it
  bool hooks;   // an item that it has held is concave
  bool rigid;   // what is shoved goes the whole way of what shoves it, and so only once
  // In world:push: the item, its shape after the present step, and that step.
  uint32_t pusher;
  const GzShape *pusherShape;
  GzRigidMotion step;
} GzPlan;

// Gives a fresh allowance of shoves, for a way of some length among bodies of some size.
GZ_INLINE void gzAllowShoves(GzPlan *plan, double way, double size) {
  enum { MOST_SIZES = 64 };
  double sizes = way < MOST_SIZES * size ? way / size : MOST_SIZES;
  plan->shovesAnItem = (uint64_t)(GZ_SHOVES_AN_ITEM * (1 + GZ_LEGS_A_SIZE * sizes));
  plan->shoves = 0;
  plan->rigid = false;
}

GZ_INLINE bool gzHasShovesLeft(const GzPlan *plan) {
  return plan->shoves < plan->items * plan->shovesAnItem;
}
GZ_INLINE bool gzMayShove(const GzPlan *plan) {
  return gzHasShovesLeft(plan) && plan->tests < plan->items * GZ_TESTS_AN_ITEM;
}

GZ_INLINE bool gzCheckMemory(GzPlan *plan, bool enough) {
  if (!enough) plan->status = GZ_NO_MEMORY;
  return enough;
}

// Or NULL. The work's `places` is a sparse set (Briggs and Torczon), so it is never cleared.
GZ_INLINE GzPlanned *gzFindPlanned(const GzPlan *plan, uint32_t id) {
  const GzWork *work = plan->work;
  size_t place = id < work->places.count ? work->places.data[id] : 0;
  return place < work->planned.count && work->planned.data[place].id == id
             ? &work->planned.data[place]
             : NULL;
}

// The item's entry, to write to. The first is for the call's own item. NULL when there is no
// memory.
GzPlanned *gzChangePlan(GzPlan *plan, uint32_t id);
// Goes back to when there were this many changes.
void gzUndoPlan(GzPlan *plan, size_t changes);

// How an item has moved since a tick of the clock. One that the plan has moved is at rest there.
GzRigidMotion gzPlannedMotion(const GzPlan *plan, uint32_t id, uint64_t since);

GZ_INLINE GzRigidMotion gzPlannedPose(const GzPlan *plan, uint32_t id) {
  return gzPlannedMotion(plan, id, UINT64_MAX);
}

GZ_INLINE GzRigidMotion gzPlannedFrame(const GzPlan *plan, uint32_t id) {
  GzRigidMotion pose = gzPlannedPose(plan, id);
  return gzFrameAt(gzItem(plan->world, id), pose.to, pose.angle);
}

// Where the world's index has all that the plan has within a box.
GZ_INLINE GzBox gzBeforePlan(const GzPlan *plan, GzBox box) {
  return (GzBox){gzSub(box.min, plan->shifts.max), gzSub(box.max, plan->shifts.min)};
}

// Whether two items are one platform: the same item, or two that both move, and as one.
bool gzIsOnePlatform(const GzPlan *plan, uint32_t a, uint32_t b, uint64_t since, double tolerance);

// Makes the plan that was last made in this work real. Gives why it failed, or NULL.
const char *gzCommitPlan(GzWorld *world, const GzWork *work);

#endif
