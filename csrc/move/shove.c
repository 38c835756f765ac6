// A shoved item is a mover of its own, which must get past the face that pushes it. It does so as
// any body gets out of an overlap, and so slides along walls and shoves others in turn.
#include "shove.h"

typedef struct {
  GzSearch search;
  GzMover *mover;
  GzBox box;
  GzTargetTest *test;
} Finding;

// The index may offer near misses too, which must have no effect.
static bool addTarget(GzSearch *search, uint32_t id) {
  const Finding *finding = (Finding *)search;
  GzMover *mover = finding->mover;
  const GzItem *item = gzItem(mover->world, id);
  GzTarget target = {gzPlannedPose(mover->plan, id).to, gzRank(mover->world, id), id};
  // A rider is looked for where it stood, and what a pusher strikes where it is.
  GzVec shift =
      mover->role == GZ_PUSHER ? gzSub(target.position, gzItemPosition(item)) : gzVec(0, 0);
  return !finding->test(mover, id) ||
         !gzBoxesMeet(finding->box, gzBoxShift(gzItemAabb(item), shift)) ||
         gzCheckMemory(mover->plan,
                       GZ_PUSH(&mover->world->allocator, &mover->work->targets, target));
}

static int byPlace(const void *first, const void *second) {
  const GzTarget *a = first, *b = second;
  int order = gzCompare(a->position, b->position);
  return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

void gzFindTargets(GzMover *mover, GzBox box, GzVec motion, uint64_t layers, GzTargetTest *test) {
  GzWork *work = mover->work;
  Finding finding = {{addTarget, layers, 1}, mover, gzBoxUnion(box, gzBoxShift(box, motion)), test};
  work->targets.count = 0;
  gzSearchSweep(mover->world, gzBeforePlan(mover->plan, box), motion, &finding.search);
  if (work->targets.count > 1)
    qsort(work->targets.data, work->targets.count, sizeof(GzTarget), byPlace);
}

bool gzStartShove(GzMover *shoved, GzMover *shover, uint32_t id, GzRole role) {
  GzPlan *plan = shover->plan;
  if (!gzMayShove(plan) || shover->depth == GZ_LONGEST_ROW) return false;
  GZ_ASSERT(!gzIsInRow(shover, id));
  plan->shoves++;
  gzForgetNeighbours(shover);
  return gzPlanPosition(shover) && gzStartMover(shoved, plan, shover, id, role);
}

static bool standsOn(const GzMover *mover, uint32_t id) {
  return id != GZ_NO_ITEM && mover->character &&
         gzStandsOn(mover->character, gzRank(mover->world, id));
}

void gzEndShove(GzMover *shoved) {
  GzPlanned *planned = gzPlanBody(shoved);
  if (planned && (standsOn(shoved, shoved->shover->id) || standsOn(shoved, shoved->plan->pusher)))
    planned->carried = gzAdd(planned->carried, gzSub(shoved->body.position, shoved->start));
}

GZ_NOINLINE bool gzShove(GzMover *mover, const GzShove *what) {
  GzMover shoved;
  GzRole role = gzIsRider(mover, what->id) || gzMakesWay(mover, what->id, gzNegate(what->direction))
                    ? GZ_RIDER
                : mover->role == GZ_SHOVED ? GZ_SHOVED
                                           : GZ_MOVER;
  if ((mover->role == GZ_RIDER && role != GZ_RIDER) ||
      !gzStartShove(&shoved, mover, what->id, role))
    return false;
  gzRecover(&shoved);
  bool arrived = !shoved.crushed;
  if (arrived) {
    GZ_ASSERT(shoved.exitCount == 0);
    shoved.exits[shoved.exitCount++] =
        (GzExit){.at = {.normal = what->direction, .other = mover->id},
                 .place = what->place,
                 .piece = GZ_NO_ITEM,
                 .squeezes = mover->exitCount == 0 || gzIsSqueezed(mover)};
    GzBlock block;
    if (mover->plan->rigid) gzAdvance(&shoved, gzAdd(shoved.body.position, what->motion), &block);
    arrived = gzTakeExits(&shoved, false);
    shoved.exitCount = 0;
  }
  gzEndShove(&shoved);
  return arrived;
}

void gzLandShoved(GzMover *mover) {
  const GzWork *work = mover->plan->work;
  for (size_t i = 0; i < work->planned.count; i++) {
    const GzPlanned planned = work->planned.data[i];
    const GzItem *item = gzItem(mover->world, planned.id);
    const GzCharacter *self = gzCharacterOf(item);
    if (planned.id == mover->id || !self || !self->grounded || planned.crushed) continue;
    GzVec shoved = gzSub(gzSub(planned.position, gzItemPosition(item)), planned.carried),
          up = self->options.up;
    double sideways = fabs(gzFloatCross(up, shoved));
    GzVec down = gzScale(up, -gzSnapDistance(self, sideways, 0));
    GzMover lander;
    GzCast cast;
    if (sideways <= GZ_NEAR_SLOPS * GZ_SLOP * gzMaxAbs(planned.position) ||
        !gzStartMover(&lander, mover->plan, mover, planned.id, GZ_RIDER) ||
        !gzCastBody(&lander, down, true, &cast) || !gzIsWalkable(self, cast.entry.normal))
      continue;
    gzPlaceBody(&lander, gzPlaceOfCast(&lander, down, &cast));
    gzPlanBody(&lander);
  }
}
