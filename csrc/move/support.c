// A character remembers the pose of each thing under it. Those that have since moved alike are one
// floor, however it is cut up, and the widest floor carries it.
#include "support.h"
#include "../base/sort.h"
#include "collisions.h"
#include "move.h"
#include "recover.h"
#include "shove.h"

static GzSupport supportOf(const GzMover *mover, uint32_t id, GzVec foot, double width) {
  GzRigidMotion pose = gzPlannedPose(mover->plan, id);
  return (GzSupport){gzRank(mover->world, id),
                     pose.to,
                     foot,
                     pose.angle,
                     width,
                     (uint8_t)gzItem(mover->world, id)->version};
}

void gzStandOn(const GzMover *mover, GzCharacter *self, const GzMeetingPoint *at) {
  self->supportCount = 1;
  self->supports[0] = supportOf(mover, at->other, at->point, 0);
}

static GzVec blend(GzVec a, double weightOfA, GzVec b, double weightOfB) {
  return weightOfB == 0 ? a : gzAlong(a, gzSub(b, a), weightOfB / (weightOfA + weightOfB));
}

// Keeps the widest, in order.
static void addSupport(GzCharacter *self, GzSupport next) {
  int at = 0;
  while (at < self->supportCount && self->supports[at].rank != next.rank) at++;
  if (at < self->supportCount) {
    next.foot = blend(self->supports[at].foot, self->supports[at].width, next.foot, next.width);
    next.width += self->supports[at].width;
  } else if (at < GZ_MOST_SUPPORTS) {
    self->supportCount++;
  } else if (self->supports[--at].width >= next.width) {
    return;
  }
  for (; at > 0 && self->supports[at - 1].width < next.width; at--)
    self->supports[at] = self->supports[at - 1];
  self->supports[at] = next;
}

void gzFindSupports(const GzMover *mover, GzCharacter *self) {
  const GzWork *work = mover->work;
  bool found = false;
  for (const GzFace *face = work->faces.data; face < work->faces.data + work->faces.count; face++) {
    GzPair pair;
    if (!(face->forward && face->backward) || !gzIsWalkable(self, face->normal) ||
        !gzPairOfFace(mover, face, &pair))
      continue;
    GzManifold manifold = gzPairManifold(&pair, face->normal, 0);
    if (!found) self->supportCount = 0;
    found = true;
    addSupport(self,
               supportOf(mover, pair.neighbour->id, gzManifoldCenter(&manifold),
                         gzLength(gzSub(manifold.points[manifold.count - 1], manifold.points[0]))));
  }
}

// A new shape may have another anchor, which is no motion.
static GzRigidMotion motionOf(const GzPlan *plan, const GzSupport *support) {
  uint32_t id = gzIdOf((uint32_t)support->rank);
  GzRigidMotion pose = gzPlannedPose(plan, id);
  return gzItem(plan->world, id)->version == support->version
             ? (GzRigidMotion){support->position, pose.to, pose.angle - support->angle, pose.angle}
             : (GzRigidMotion){{0, 0}, {0, 0}, 0, 0};
}

uint32_t gzFindCarrier(const GzMover *mover, const GzCharacter *self, GzVec *shift) {
  const GzWorld *world = mover->world;
  const GzSupport *end = self->supports + self->supportCount;
  double near = GZ_NEAR_SLOPS * mover->body.slop, widest = -INFINITY;
  uint32_t carrier = GZ_NO_ITEM;
  for (const GzSupport *support = self->supports; support < end; support++) {
    if (!gzHasRank(world, support->rank)) continue;
    GzRigidMotion motion = motionOf(mover->plan, support);
    GzVec foot = support->foot;
    double width = support->width;
    for (const GzSupport *other = self->supports; other < end; other++) {
      if (other == support || !gzHasRank(world, other->rank) ||
          gzMaxAbs(gzSub(gzShiftAt(motionOf(mover->plan, other), other->foot),
                         gzShiftAt(motion, other->foot))) > near)
        continue;
      foot = blend(foot, width, other->foot, other->width);
      width += other->width;
    }
    // Between equals the faster carries it, and the order of insertion has no say.
    GzVec own = gzShiftAt(motion, foot);
    if (width < widest - near) continue;
    if (width <= widest + near &&
        !gzBefore(gzVec(gzDot(*shift, *shift), gzFloatCross(*shift, self->up)),
                  gzVec(gzDot(own, own), gzFloatCross(own, self->up))))
      continue;
    widest = width;
    carrier = gzIdOf((uint32_t)support->rank);
    *shift = own;
  }
  return carrier;
}

void gzRide(GzMover *mover, uint32_t floor, GzVec shift) {
  mover->floor = floor;
  gzSlide(mover, gzAdd(mover->body.position, shift));
  mover->floor = GZ_NO_ITEM;
  gzSetTime(mover, 0, 0);
}

// Whether it is a character that is still on its floor, and free to go with that. Those in the
// chain of movers would be left behind.
static bool canRide(const GzMover *mover, uint32_t id) {
  const GzItem *item = gzItem(mover->world, id);
  const GzCharacter *rider = gzCharacterOf(item);
  for (const GzMover *below = mover; below; below = below->pusher)
    if (below->character && gzStandsOn(below->character, gzRank(mover->world, id))) return false;
  return rider && !gzIsInChain(mover, id) && rider->grounded && !rider->dropping &&
         gzIsLoose(item) && item->state->placedAt <= rider->since && !gzPinsOf(item);
}

static bool hasWidestFloor(const GzCharacter *self) {
  return self->supportCount == 1 || self->supports[1].width < self->supports[0].width;
}

// How far a character has yet to go with its floor, which is given too.
static uint32_t findLag(const GzMover *mover, uint32_t id, GzVec *lag) {
  const GzItem *item = gzItem(mover->world, id);
  const GzPlanned *planned = gzFindPlanned(mover->plan, id);
  GzVec shift = {0, 0}, carried = item->state->memory->carried;
  uint32_t floor = gzFindCarrier(mover, gzCharacterOf(item), &shift);
  *lag = gzSub(shift, planned ? gzAdd(carried, planned->carried) : carried);
  return floor;
}

// Gives whether it made up any of its lag. What stops it on a way that leads `away` from the body
// would stop it again, so that counts in full. Otherwise each in a jammed row would try all ahead.
static GZ_NOINLINE bool carry(GzMover *mover, uint32_t id, GzVec away) {
  GzMover rider;
  GzVec lag;
  if (!gzStartShove(&rider, mover, id, GZ_RIDER)) return false;
  uint32_t floor = findLag(mover, id, &lag);
  gzRide(&rider, floor, lag);
  GzVec ridden = gzDot(lag, away) > 0 ? lag : gzSub(rider.body.position, rider.start);
  gzRecover(&rider);
  gzCarryRiders(&rider);
  GzPlanned *planned = gzPlanBody(&rider);
  if (planned) planned->carried = gzAdd(planned->carried, ridden);
  return planned && gzMaxAbs(ridden) > GZ_NEAR_SLOPS * mover->body.slop;
}

// The lowest in a stack that has yet to go with its floor, or GZ_NO_ITEM. A floor that this call
// has shoved does not count, or the order of the shoves would.
static uint32_t findLaggard(const GzMover *mover, uint32_t id) {
  uint32_t laggard = GZ_NO_ITEM;
  for (int depth = 0; depth < GZ_MAX_CHAIN && canRide(mover, id); depth++) {
    GzVec lag;
    uint32_t floor = findLag(mover, id, &lag);
    if (floor == GZ_NO_ITEM || (gzFindPlanned(mover->plan, floor) && !gzIsInChain(mover, floor)))
      break;
    if (gzMaxAbs(lag) > GZ_NEAR_SLOPS * mover->body.slop) laggard = id;
    if (!hasWidestFloor(gzCharacterOf(gzItem(mover->world, id)))) break;
    id = floor;
  }
  return laggard;
}

bool gzCatchUp(GzMover *mover, uint32_t id, GzVec normal) {
  // What it comes down on will take it along.
  bool lands = mover->character && gzDot(normal, mover->character->up) > GZ_SMALL_ANGLE;
  if (lands || mover->plan->pusher != GZ_NO_ITEM) return false;
  id = findLaggard(mover, id);
  if (id == GZ_NO_ITEM) return false;
  GzCheckpoint checkpoint = gzCheckpoint(mover);
  if (carry(mover, id, gzNegate(normal))) return true;
  gzRollBack(mover, checkpoint);
  return false;
}

typedef struct {
  GzSearch search;
  GzMover *carrier;
} RiderSearch;

static bool addRider(GzSearch *search, uint32_t id) {
  GzMover *carrier = ((RiderSearch *)search)->carrier;
  const GzCharacter *rider = gzCharacterOf(gzItem(carrier->world, id));
  if (!canRide(carrier, id) || rider->supports[0].rank != gzRank(carrier->world, carrier->id) ||
      !hasWidestFloor(rider))
    return true;
  return gzCheckMemory(carrier->plan, GZ_PUSH(&carrier->world->allocator, &carrier->work->keys,
                                              gzRank(carrier->world, id)));
}

void gzCarryRiders(GzMover *mover) {
  const GzItem *item = gzItem(mover->world, mover->id);
  GzVec motion = gzSub(mover->body.position, gzItemPosition(item));
  if (!item->state->memory->ridden || gzIsZero(motion)) return;
  RiderSearch riders = {{addRider, UINT64_MAX, 1}, mover};
  GzKeys *ranks = &mover->work->keys;
  ranks->count = 0;
  gzSearchBox(mover->world, gzBoxGrow(gzItemAabb(item), GZ_NEAR_SLOPS * mover->body.slop),
              &riders.search);
  if (!gzCheckMemory(mover->plan, GZ_RESERVE(&mover->world->allocator, ranks, 2 * ranks->count)))
    return;
  if (ranks->count > 1)
    gzSortKeys(ranks->data, ranks->data + ranks->count, ranks->count, GZ_ID_BITS);
  for (size_t i = 0; i < ranks->count; i++)
    carry(mover, gzIdOf((uint32_t)ranks->data[i]), gzVec(0, 0));
}
