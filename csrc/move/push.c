// world:push. The pusher goes in steps, and after each, all that it has struck gets out of its way.
// A strike is found along the whole step, so nothing is missed: the steps only keep the faces that
// push up to date.
#include "../shape/pose.h"
#include "move.h"
#include "shove.h"

enum { MOST_STEPS = 4096, COARSE_STEPS = 32 };
// Nor does a step turn by more than this, so that its sweep is well within its box.
#define LARGEST_TURN 0.25

static bool mayBeShoved(const GzMover *pusher, uint32_t id) {
  return gzIsLoose(gzItem(pusher->world, id)) && id != pusher->family &&
         !gzIgnores(pusher->world, pusher->plan->filter, id);
}

// Lists what the pusher shoves within a swept box. Gives the size of the smallest.
static double findTargets(GzMover *pusher, GzBox box, GzVec motion) {
  GzWork *work = pusher->work;
  size_t kept = 0;
  gzFindTargets(pusher, box, motion, pusher->layers, mayBeShoved);
  GzTarget *targets = work->targets.data;
  double least = INFINITY;
  for (size_t i = 0; i < work->targets.count; i++) {
    if (gzAskFilter(pusher, targets[i].id) != GZ_SHOVE) continue;
    least = gzMin(least, gzMaxAbs(gzBoxSize(gzItemAabb(gzItem(pusher->world, targets[i].id)))));
    targets[kept++] = targets[i];
  }
  work->targets.count = kept;
  return least;
}

static void shoveTarget(GzMover *pusher, uint32_t id) {
  GzMover shoved;
  // The pusher must arrive, so its own shoves are never refused.
  if (!gzStartMover(&shoved, pusher->plan, pusher, id, GZ_SHOVED)) return;
  GzPlan *plan = pusher->plan;
  // Nothing is undone across strikes.
  plan->work->changes.count = 0;
  gzRecover(&shoved);
  // A heap that has used up its shoves would be crushed, though it may have room to go as one.
  if (!plan->rigid && !gzHasShovesLeft(plan)) {
    gzUndoPlan(plan, 0);
    plan->rigid = true;
    plan->shoves = 0;
    shoveTarget(pusher, id);
    return;
  }
  for (size_t i = 0; i < shoved.work->collisions.count; i++) {
    if (shoved.work->collisions.data[i].at.other != pusher->id) continue;
    gzEndShove(&shoved);
    return;
  }
}

// On a way that is too long for any number of steps to follow the body, more of them buy nothing.
static int countSteps(double sizes, double turn) {
  double steps = GZ_LEGS_A_SIZE * sizes;
  if (steps > MOST_STEPS) steps = gzMax(MOST_STEPS / steps * MOST_STEPS, COARSE_STEPS);
  return (int)ceil(gzMax(steps, fabs(turn) / LARGEST_TURN));
}

GzStatus gzPlanPush(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec position,
                    double angle) {
  GzPlan plan;
  const GzItem *item = gzItem(world, id);
  gzStartPlan(&plan, world, work, filter, GZ_PUSHER);
  GzMover pusher = {.plan = &plan,
                    .world = world,
                    .work = work,
                    .id = id,
                    .family = gzRootOf(world->items.data, id),
                    .role = GZ_PUSHER,
                    .layers = filter->layers};
  GzShape *shape = gzCopyItemShape(&world->allocator, item, &work->body);
  GzPlanned *planned = gzChangePlan(&plan, id);
  if (!shape || !planned) return GZ_NO_MEMORY;
  GzVec start = planned->position, motion = gzSub(position, start);
  double startAngle = planned->angle, turn = angle - startAngle;
  planned->position = position;
  planned->angle = angle;
  plan.pusher = id;
  plan.pusherShape = shape;
  plan.step = gzAtRest(start, startAngle);

  GzBox box = gzAabb(shape);
  double arm = gzLength(gzUpper(gzSub(box.max, start), gzSub(start, box.min))),
         margin = GZ_NEAR_SLOPS * GZ_SLOP * (gzBoxMaxAbs(box) + gzMaxAbs(motion)),
         size = findTargets(&pusher, gzBoxGrow(box, gzMin(fabs(turn), 2) * arm + margin), motion),
         way = gzLength(motion) + fabs(turn) * arm;
  int steps = isinf(size) ? 0 : way == 0 ? 1 : countSteps(way / size, turn);
  for (int step = 1; step <= steps && plan.status == GZ_OK; step++) {
    // Half of the tests are kept for a last, long step.
    if (plan.tests > plan.items * GZ_TESTS_AN_ITEM / 2) step = steps;
    double t = (double)step / steps;
    GzRigidMotion next = {plan.step.to,
                          step == steps ? position : gzFlushVec(gzAlong(start, motion, t)), 0,
                          step == steps ? angle : gzFlush(startAngle + t * turn)};
    next.turn = next.angle - plan.step.angle;
    if (steps > 1)
      findTargets(&pusher, gzBoxGrow(gzAabb(shape), fabs(next.turn) * arm + margin),
                  gzSub(next.to, next.from));
    gzAllowShoves(&plan, gzLength(gzSub(next.to, next.from)) + fabs(next.turn) * arm, size);
    plan.step = next;
    gzSetPose(shape, next.to, next.angle);
    for (size_t i = 0; i < work->targets.count; i++) shoveTarget(&pusher, work->targets.data[i].id);
  }
  gzLandShoved(&pusher);
  return plan.status;
}
