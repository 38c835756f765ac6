// A shoved item is a mover of its own, which must get past the face that pushes it. It does so as
// any body gets out of an overlap, and so slides along walls and shoves others in turn.
#include "shove.h"
#include "escape.h"
#include "recover.h"

static bool isRider(const GzMover *mover, uint32_t id) {
  const GzCharacter *other = gzCharacterOf(gzItem(mover->world, id));
  return mover->character && other && gzStandsOn(other, gzRank(mover->world, mover->id));
}

// Whatever their filters say, a character moves another that stands on it, and lifts one that it is
// carried or squeezed up into. It also makes room among others where the game has put it.
static bool makesWay(const GzMover *mover, uint32_t id, GzVec normal) {
  const GzCharacter *self = mover->character, *other = gzCharacterOf(gzItem(mover->world, id));
  if (!self || !other) return false;
  if (isRider(mover, id) && gzDot(normal, self->options.up) < GZ_SMALL_ANGLE) return true;
  if (mover->exitCount > 0 && !gzIsSqueezed(mover)) return true;
  return (mover->floor != GZ_NO_ITEM || mover->exitCount > 0) && gzIsCeiling(self, normal);
}

bool gzIsShovable(const GzMover *mover, const GzNeighbour *neighbour, GzVec normal) {
  const GzItem *item = gzItem(mover->world, neighbour->id);
  if (!(neighbour->response == GZ_SHOVE &&
        !(mover->role == GZ_WALKER && gzIsWalkable(mover->character, normal))) &&
      !makesWay(mover, neighbour->id, normal))
    return false;
  return gzIsLoose(item) && !gzIsInChain(mover, neighbour->id) && mover->depth < GZ_MAX_CHAIN &&
         gzMayShove(mover->plan);
}

bool gzAddTarget(GzMover *mover, uint32_t id) {
  GzTarget target = {gzPlannedPose(mover->plan, id).to, gzRank(mover->world, id), id};
  return gzCheckMemory(mover->plan,
                       GZ_PUSH(&mover->world->allocator, &mover->work->targets, target));
}

static int byPlace(const void *first, const void *second) {
  const GzTarget *a = first, *b = second;
  int order = gzCompare(a->position, b->position);
  return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

void gzSortTargets(GzWork *work) {
  if (work->targets.count > 1)
    qsort(work->targets.data, work->targets.count, sizeof(GzTarget), byPlace);
}

bool gzStartShove(GzMover *shoved, GzMover *pusher, uint32_t id, GzRole role) {
  GzPlan *plan = pusher->plan;
  if (!gzMayShove(plan) || pusher->depth == GZ_MAX_CHAIN) return false;
  plan->shoves++;
  gzForgetNeighbours(pusher);
  GzPlanned *planned = gzChangePlan(plan, pusher->id);
  if (planned) planned->position = pusher->body.position;
  return planned && gzStartMover(shoved, plan, pusher, id, role);
}

static bool standsOn(const GzMover *mover, uint32_t id) {
  return id != GZ_NO_ITEM && mover->character &&
         gzStandsOn(mover->character, gzRank(mover->world, id));
}

void gzEndShove(GzMover *shoved) {
  GzPlanned *planned = gzPlanBody(shoved);
  if (planned && (standsOn(shoved, shoved->pusher->id) || standsOn(shoved, shoved->plan->pusher)))
    planned->carried = gzAdd(planned->carried, gzSub(shoved->body.position, shoved->start));
}

// One of about two dozen directions.
static uint64_t sectorOf(GzVec direction) {
  return (uint64_t)1 << ((int)(direction.x * 3 + 3.5) * 7 + (int)(direction.y * 3 + 3.5));
}

// In a heap, many ways lead to one item, so it is not tried again in a direction in which it has
// stuck.
GZ_NOINLINE bool gzShove(GzMover *mover, const GzShove *what) {
  GzMover shoved;
  GzPlanned *planned = gzFindPlanned(mover->plan, what->id);
  if (planned && planned->jammed & sectorOf(what->direction)) return false;
  GzRole role = isRider(mover, what->id) || makesWay(mover, what->id, gzNegate(what->direction))
                    ? GZ_RIDER
                : mover->role == GZ_SHOVED ? GZ_SHOVED
                                           : GZ_MOVER;
  if ((mover->role == GZ_RIDER && role != GZ_RIDER) ||
      !gzStartShove(&shoved, mover, what->id, role))
    return false;
  gzRecover(&shoved);
  bool arrived = !shoved.crushed;
  if (arrived) {
    shoved.exits[shoved.exitCount++] =
        (GzExit){.at = {.normal = what->direction, .other = mover->id},
                 .place = what->place,
                 .piece = GZ_NO_ITEM,
                 .squeezes = mover->exitCount == 0 || gzIsSqueezed(mover)};
    arrived = gzTakeExits(&shoved, false);
    shoved.exitCount = 0;
  }
  gzEndShove(&shoved);
  planned = gzFindPlanned(mover->plan, what->id);
  if (planned && !arrived) planned->jammed |= sectorOf(what->direction);
  return arrived;
}

static bool isOpposed(const GzMover *mover, GzVec normal) {
  for (int i = 0; i < mover->exitCount; i++)
    if (gzDot(mover->exits[i].at.normal, normal) < -GZ_SMALL_ANGLE) return true;
  return false;
}

bool gzShoveOverlapped(GzMover *mover, bool stuck) {
  int before = mover->exitCount;
  for (int i = before; i-- > 0;) {
    GzExit *exit = &mover->exits[i];
    GzVec normal = exit->at.normal;
    GzNeighbour other = {.id = exit->at.other, .response = (int8_t)exit->at.response};
    if (!gzCanShove(mover, &other, normal) || !(stuck || isOpposed(mover, normal))) continue;
    GzVec place = gzAlong(gzPlannedPose(mover->plan, other.id).to, normal, -gzNeedOf(mover, exit));
    if (gzShove(mover, &(GzShove){other.id, gzNegate(normal), place, 0}))
      memmove(exit, exit + 1, (size_t)(--mover->exitCount - i) * sizeof *exit);
  }
  return mover->exitCount < before;
}
