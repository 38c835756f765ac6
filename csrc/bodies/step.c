// The stages of a step, and making it real.
#include "stepper.h"

// A step of more than a fifteenth of a second has longer sub-steps, rather than more.
enum { MOST_SUB_STEPS = 32 };

void gzSetVelocity(GzWorld *world, uint32_t id, GzVec velocity) {
  GzDynamics *state = gzDynamicsOf(gzItem(world, id));
  velocity = gzFlushVec(gzClampToRange(gzLimitSpeed(&state->options, velocity)));
  if (gzEqual(velocity, state->velocity)) return;
  gzNoteChange(world, id);
  state->velocity = velocity;
  gzWake(state);
}

// For a loop over the slots.
GZ_INLINE void prefetchAhead(const GzWorld *world, const GzWork *work, size_t slot) {
  if (slot + GZ_PREFETCH_NEAR >= work->awake.count) return;
  const GzAwake *body = &work->awake.data[slot + GZ_PREFETCH_NEAR];
  gzPrefetchBytes(body->state, offsetof(GzDynamics, contacts));
  GZ_PREFETCH(&gzItem(world, body->id)->state->firstChild);
}

static void noteWhatHolds(GzStepper *stepper) {
  GzWork *work = stepper->work;
  GzAwake *bodies = work->awake.data;
  for (size_t i = 0; i < work->constraints.count; i++) {
    const GzConstraint *constraint = &work->constraints.data[i];
    bool pushes = constraint->push > 0;
    bodies[constraint->a].held |= pushes;
    if (i < stepper->firstWall) {
      bodies[constraint->b].held |= pushes;
    } else if (pushes) {
      bodies[constraint->a].driven |= constraint->b > work->awake.count;
      bodies[constraint->a].press = gzSub(bodies[constraint->a].press, constraint->normal);
    }
  }
}

// Absurd masses and speeds can overflow, and then a body stays where it is.
GZ_INLINE GzVec sane(GzVec v) {
  return isfinite(v.x + v.y) ? gzFlushVec(gzClampToRange(v)) : gzVec(0, 0);
}

static void place(GzStepper *stepper, uint32_t slot) {
  GzAwake *body = &stepper->work->awake.data[slot];
  GzParticle *particle = &stepper->work->particles.data[slot];
  if (gzComesToRest(stepper, body, particle)) particle->velocity = particle->moved = gzVec(0, 0);
  particle->velocity = sane(gzLimitSpeed(&body->state->options, particle->velocity));
  GzVec moved = sane(particle->moved), goal = gzAdd(body->position, moved);
  GzBox all =
      gzBoxUnion(body->reach, gzBoxShift(gzItemAabb(gzItem(stepper->world, body->id)), moved));
  // One that is coming to rest aims into its walls, and so the mover puts it exactly against them.
  if (body->rest.time > 0)
    goal = gzAlong(goal, body->press, GZ_SKIN_SLOPS * GZ_SLOP * gzBoxMaxAbs(body->reach));
  if (body->nearWall || !gzEqual(all.min, body->reach.min) || !gzEqual(all.max, body->reach.max))
    gzPlaceAmongWalls(stepper, slot, sane(goal));
  else
    body->position = sane(goal);
}

static void planAwake(GzStepper *stepper, const GzTree *tree) {
  GzWork *work = stepper->work;
  GzJob *job = &stepper->job;
  if (!GZ_ADD(job, &work->particles, (GzParticle){.maxSpeed = INFINITY})) return;
  gzMeetBodies(stepper, tree);
  stepper->firstWall = work->constraints.count;
  for (uint32_t slot = 0; slot < work->awake.count && job->status == GZ_OK; slot++) {
    prefetchAhead(stepper->world, work, slot);
    gzMeetWalls(stepper, slot);
  }
  gzRunSubSteps(stepper);
  noteWhatHolds(stepper);
  for (uint32_t slot = 0; slot < work->awake.count && job->status == GZ_OK; slot++) {
    prefetchAhead(stepper->world, work, slot);
    place(stepper, slot);
  }
  if (job->status == GZ_OK) gzSleepIslands(stepper);
}

static GzStatus planBodies(GzStepper *stepper) {
  GzWorld *world = stepper->world;
  GzTree tree = {0};
  if (!gzTidyBodies(world)) return GZ_NO_MEMORY;
  gzHideBodies(world, true);
  gzLoadBodies(stepper, &tree);
  if (stepper->work->awake.count > 0) planAwake(stepper, &tree);
  gzHideBodies(world, false);
  gzFreeArray(&world->allocator, &tree.nodes);
  return stepper->job.status;
}

GzStatus gzPlanStep(GzWorld *world, GzWork *work, double dt) {
  // A dt that is a rounding over a whole number of sub-steps takes no more.
  int subSteps = (int)gzClamp(ceil(dt * GZ_SUB_STEPS_A_SECOND - GZ_SLOPE_ERROR), 1, MOST_SUB_STEPS);
  GzStepper stepper = {.world = world,
                       .work = work,
                       .job = {&world->allocator, GZ_OK},
                       .dt = dt,
                       .h = dt / subSteps,
                       .subSteps = subSteps};
  work->awake.count = work->particles.count = work->bodyPieces.count = work->constraints.count = 0;
  work->contactKeys.count = work->approaches.count = work->crushed.count = work->impacts.count = 0;
  GzStatus status = dt > 0 && world->bodies.count > 0 ? planBodies(&stepper) : GZ_OK;
  work->planner = GZ_STEPPER;
  work->subStep = world->bodies.count > 0 ? stepper.h : 0;
  return status;
}

static const char *prepare(GzWorld *world, const GzWork *work) {
  GzIds *waiting = &world->waiting[GZ_BODY_TREE];
  size_t pending = 0;
  const char *fault = GZ_RESERVE(&world->allocator, waiting, waiting->count + work->awake.count + 1)
                          ? NULL
                          : "not enough memory";
  for (size_t slot = 0; !fault && slot < work->awake.count; slot++) {
    prefetchAhead(world, work, slot);
    const GzAwake *body = &work->awake.data[slot];
    const GzItem *item = gzItem(world, body->id);
    if (!gzIsPlainSolid(item) || gzFirstChildOf(item) != GZ_NO_ITEM)
      fault = gzPrepareUpdate(world, body->id, body->position, gzItemAngle(item), &pending);
  }
  return fault;
}

// Impulses are kept as forces, so that dt may change. The walls' come first, in case there is no
// room for all.
static void rememberContacts(const GzWork *work) {
  double perSecond = 1 / work->subStep;
  for (size_t i = work->constraints.count; i-- > 0;) {
    const GzConstraint *constraint = &work->constraints.data[i];
    if (i >= GZ_PREFETCH_FAR) {
      GZ_PREFETCH(&work->awake.data[constraint[-GZ_PREFETCH_FAR].a].state);
      gzPrefetchContacts(work->awake.data[constraint[-GZ_PREFETCH_NEAR].a].state);
    }
    const GzContactKey *key = &work->contactKeys.data[i];
    GzDynamics *state = work->awake.data[constraint->a].state;
    GzVec force = gzScale(gzVec(constraint->push, constraint->rub), perSecond);
    if (!(force.x > 0 || key->touched) || !gzVecInRange(force) ||
        state->contactCount == GZ_REMEMBERED_CONTACTS)
      continue;
    state->sides[state->contactCount] = key->side;
    state->contacts[state->contactCount++] =
        (GzRememberedContact){key->other, (float)force.x, (float)force.y};
  }
}

const char *gzCommitStep(GzWorld *world, const GzWork *work) {
  if (work->subStep == 0) return NULL;
  const char *fault = prepare(world, work);
  if (fault) return fault;
  // What hangs from a body moves after this tick, and so is a moving wall in the next step.
  uint64_t now = world->steppedAt = world->clock += work->awake.count > 0;
  for (size_t slot = 0; slot < work->awake.count; slot++) {
    prefetchAhead(world, work, slot);
    const GzAwake *body = &work->awake.data[slot];
    GzItem *item = gzItem(world, body->id);
    uint64_t placedAt = item->state->placedAt;
    gzNoteChange(world, body->id);
    if (!gzEqual(body->position, gzItemPosition(item)))
      fault = gzUpdateItem(world, body->id, body->position, gzItemAngle(item));
    GZ_ASSERT(!fault);
    item->state->placedAt = placedAt;
    item->state->movedAt = now;
    item->state->memory->pins.count = 0;
    body->state->velocity = work->particles.data[slot].velocity;
    body->state->rest = body->rest;
    body->state->contactCount = 0;
  }
  rememberContacts(work);
  // The forces of a crush have no bound, and must not be let loose when it ends.
  for (size_t i = 0; i < work->crushed.count; i++) {
    GzBodyMemory *memory = gzItem(world, work->crushed.data[i].id)->state->memory;
    memory->pins = work->crushed.data[i].pins;
    memory->body.contactCount = 0;
  }
  world->plannedAt = world->clock;
  return fault;
}
