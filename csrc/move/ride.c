// A character rides its floor in its own move, unless another's move has taken it along already.
// What it was taken is kept as `carried`, and the rest of its floor's motion is its lag.
#include "shove.h"
#include "walk.h"

void gzRide(GzMover *mover, uint32_t floor, GzVec shift) {
  mover->floor = floor;
  gzSlide(mover, gzAdd(mover->body.position, shift));
  mover->floor = GZ_NO_ITEM;
  gzSetTime(mover, 0, 0);
}

// Whether it is a character that is still on its floor, and free to go with that. One that
// a mover in the row stands on must stay, or that mover would be left behind.
static bool canRide(const GzMover *mover, uint32_t id) {
  const GzItem *item = gzItem(mover->world, id);
  const GzCharacter *rider = gzCharacterOf(item);
  for (const GzMover *below = mover; below; below = below->shover)
    if (below->character && gzStandsOn(below->character, gzRank(mover->world, id))) return false;
  return rider && !gzIsInRow(mover, id) && rider->grounded && !rider->dropping && gzIsLoose(item) &&
         item->state->placedAt <= rider->since && !gzPinsOf(item);
}

static bool hasWidestFloor(const GzCharacter *self) {
  return self->supportCount == 1 || self->supports[1].width < self->supports[0].width;
}

// How far a character has yet to go with its floor, which is given too.
static uint32_t findLag(const GzMover *mover, uint32_t id, GzVec *lag) {
  const GzItem *item = gzItem(mover->world, id);
  const GzPlanned *planned = gzFindPlanned(mover->plan, id);
  GzVec shift = {0, 0}, carried = item->state->memory->carried;
  uint32_t floor = gzFindCarrier(mover, gzCharacterOf(item), 0, &shift);
  *lag = gzSub(shift, planned ? gzAdd(carried, planned->carried) : carried);
  return floor;
}

// Gives whether it made up any of its lag. A ride that leads `away` from the body counts in full
// even if it is stopped, as it would only be stopped again: each of a jammed row would try all
// those ahead.
static GZ_NOINLINE bool carry(GzMover *mover, uint32_t id, GzVec away) {
  GzMover rider;
  GzVec lag;
  if (!gzStartShove(&rider, mover, id, GZ_RIDER)) return false;
  GzCheckpoint checkpoint = gzCheckpoint(&rider);
  uint32_t floor = findLag(mover, id, &lag);
  gzRide(&rider, floor, lag);
  GzVec ridden = gzDot(lag, away) > 0 ? lag : gzSub(rider.body.position, rider.start);
  gzRecover(&rider);
  // A ride passes through the floor, so a roof can turn it into that. The rider slips instead.
  if (rider.crushed && floor == mover->id) {
    gzRollBack(&rider, checkpoint);
    gzRelease(&rider);
    ridden = lag;
  }
  gzCarryRiders(&rider);
  GzPlanned *planned = gzPlanBody(&rider);
  if (planned) planned->carried = gzAdd(planned->carried, ridden);
  return planned && gzMaxAbs(ridden) > gzNearness(mover);
}

// The lowest in a stack that has yet to go with its floor, or GZ_NO_ITEM. A floor that this call
// has shoved does not count, or the order of the shoves would.
static uint32_t findLaggard(const GzMover *mover, uint32_t id) {
  uint32_t laggard = GZ_NO_ITEM;
  for (int depth = 0; depth < GZ_LONGEST_ROW && canRide(mover, id); depth++) {
    GzVec lag;
    uint32_t floor = findLag(mover, id, &lag);
    if (floor == GZ_NO_ITEM || (gzFindPlanned(mover->plan, floor) && !gzIsInRow(mover, floor)))
      break;
    if (gzMaxAbs(lag) > gzNearness(mover)) laggard = id;
    if (!hasWidestFloor(gzCharacterOf(gzItem(mover->world, id)))) break;
    id = floor;
  }
  return laggard;
}

static bool catchUp(GzMover *mover, uint32_t id, GzVec normal) {
  // What it comes down on will take it along.
  bool lands = mover->character && gzDot(normal, mover->character->options.up) > GZ_SMALL_ANGLE;
  if (lands || mover->plan->pusher != GZ_NO_ITEM) return false;
  id = findLaggard(mover, id);
  if (id == GZ_NO_ITEM) return false;
  GzCheckpoint checkpoint = gzCheckpoint(mover);
  if (carry(mover, id, gzNegate(normal))) return true;
  gzRollBack(mover, checkpoint);
  return false;
}

const GzOthers gzOthers = {gzShove, catchUp};

// Lists those that could ride, within a margin of where the body was.
static void findRiders(GzMover *mover, double margin) {
  GzBox aabb = gzItemAabb(gzItem(mover->world, mover->id));
  gzFindTargets(mover, gzBoxGrow(aabb, margin + gzNearness(mover)), gzVec(0, 0), UINT64_MAX,
                canRide);
}

void gzCatchUpNear(GzMover *mover, double reach) {
  findRiders(mover, reach);
  for (size_t i = 0; i < mover->work->targets.count; i++)
    catchUp(mover, mover->work->targets.data[i].id, gzVec(0, 0));
}

void gzCarryRiders(GzMover *mover) {
  const GzItem *item = gzItem(mover->world, mover->id);
  if (!mover->ridden || gzEqual(mover->body.position, gzItemPosition(item))) return;
  findRiders(mover, 0);
  for (size_t i = 0; i < mover->work->targets.count; i++) {
    uint32_t id = mover->work->targets.data[i].id;
    const GzCharacter *rider = gzCharacterOf(gzItem(mover->world, id));
    if (rider->supports[0].rank == gzRank(mover->world, mover->id) && hasWidestFloor(rider))
      carry(mover, id, gzVec(0, 0));
  }
}
