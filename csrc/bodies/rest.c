// Rest and sleep. A body that has been still for a while stops. Bodies within reach of each other
// are an island, and one in which all have stopped sleeps: it is left out of the step until it is
// disturbed. That is told from the world as it is, so no call has to wake anything, and a restore
// or a load needs no more than the items.
#include "../base/disjoint_sets.h"
#include "stepper.h"

// FNV-1a, on whole numbers rather than bytes, with a shift to bring the high bits down.
static uint64_t mix(uint64_t hash, double number) {
  uint64_t bits;
  number += 0.0;
  memcpy(&bits, &number, sizeof bits);
  hash = (hash ^ bits) * 0x100000001b3u;
  return hash ^ hash >> 29;
}

static uint64_t mixVec(uint64_t hash, GzVec v) { return mix(mix(hash, v.x), v.y); }

// It changes with all of an item that could move a body, and survives a save.
static uint64_t hashOf(const GzItem *item) {
  const GzSurfaceOptions *surface = gzSurfaceOf(item);
  uint64_t hash = mix(item->state ? item->state->placedAt : item->updatedAt, gzItemAngle(item));
  hash = mixVec(mixVec(hash, gzItemPosition(item)), gzOneWayOf(item));
  return mixVec(mixVec(hash, surface->surfaceVelocity), gzVec(surface->friction, item->version));
}

typedef struct {
  GzSearch search;
  const GzWorld *world;
  GzBox box;
  uint64_t hash;
} Survey;

static bool addWall(GzSearch *search, uint32_t id) {
  Survey *survey = (Survey *)search;
  const GzItem *wall = gzItem(survey->world, id);
  if (!wall->sensor && gzBoxesMeet(survey->box, gzItemAabb(wall))) survey->hash += hashOf(wall);
  return true;
}

// A hash of a body, of gravity and of the walls that it may touch.
static uint64_t surveyAround(const GzWorld *world, const GzItem *item) {
  GzBox box = gzItemAabb(item);
  Survey survey = {{addWall, gzDynamicsOf(item)->filter.layers, 1},
                   world,
                   gzBoxGrow(box, GZ_BODY_MARGIN * gzMaxAbs(gzBoxSize(box)) +
                                      GZ_NEAR_SLOPS * GZ_SLOP * gzBoxMaxAbs(box)),
                   mixVec(hashOf(item), world->gravity)};
  gzSearchBox(world, survey.box, &survey.search);
  return survey.hash;
}

typedef struct {
  GzSearch search; // its limit falls to 0 at a body that comes near
  const GzAwake *bodies;
  const GzItem *sleeper;
  GzBox box;
} Watch;

static bool isHarmless(GzSearch *search, uint32_t slot) {
  const Watch *watch = (Watch *)search;
  const GzAwake *body = &watch->bodies[slot];
  if (gzBoxesMeet(body->reach, watch->box) && body->layers >> watch->sleeper->leaf.layer & 1 &&
      gzDynamicsOf(watch->sleeper)->filter.layers >> body->layer & 1)
    search->limit = 0;
  return search->limit > 0;
}

static bool isDisturbed(const GzStepper *stepper, const GzTree *tree, const GzItem *item) {
  Watch watch = {{isHarmless, UINT64_MAX, 1}, stepper->work->awake.data, item, gzItemAabb(item)};
  if (!item->sensor && tree->nodes.count > 0)
    stepper->world->kernels->box(tree, &watch.box, &watch.search);
  return watch.search.limit == 0 ||
         surveyAround(stepper->world, item) != gzDynamicsOf(item)->rest.surroundings;
}

// Each island counts its undisturbed bodies in the work's `tallies`, at the id of its first. One
// that is short of any wakes. Gives whether one did.
static bool wakeIslands(GzStepper *stepper, const GzTree *tree) {
  const GzWorld *world = stepper->world;
  GzWork *work = stepper->work;
  const uint32_t *sleepers = work->sleepers.data;
  size_t awake = work->awake.count;
  while (work->tallies.count < world->items.count)
    if (!GZ_ADD(&stepper->job, &work->tallies, 0)) return false;
  for (int pass = 0; pass < 3; pass++) {
    for (size_t i = 0; i < work->sleepers.count; i++) {
      const GzItem *item = gzItem(world, sleepers[i]);
      const GzRest *rest = &gzDynamicsOf(item)->rest;
      uint32_t *tally = gzHasRank(world, rest->island)
                            ? &work->tallies.data[gzIdOf((uint32_t)rest->island)]
                            : &(uint32_t){0};
      if (pass == 0) *tally += !isDisturbed(stepper, tree, item);
      if (pass == 1 && *tally != rest->islandSize) gzAddAwake(stepper, sleepers[i]);
      if (pass == 2) *tally = 0;
    }
  }
  return work->awake.count > awake;
}

GZ_INLINE void prefetchItems(const GzWorld *world, const uint64_t *ranks) {
  const GzItem *next = gzItem(world, gzIdOf((uint32_t)ranks[GZ_PREFETCH_NEAR])),
               *later = gzItem(world, gzIdOf((uint32_t)ranks[GZ_PREFETCH_FAR]));
  gzPrefetchBytes(later->state, sizeof *later->state);
  gzPrefetchBytes(gzDynamicsOf(next), offsetof(GzDynamics, contacts));
}

void gzLoadBodies(GzStepper *stepper, GzTree *tree) {
  const GzWorld *world = stepper->world;
  GzWork *work = stepper->work;
  work->sleepers.count = 0;
  for (size_t i = 0; i < world->bodies.count; i++) {
    if (i + GZ_PREFETCH_FAR < world->bodies.count) prefetchItems(world, &world->bodies.data[i]);
    uint32_t id = gzIdOf((uint32_t)world->bodies.data[i]);
    const GzItem *item = gzItem(world, id);
    stepper->bodyLayers |= (uint64_t)!item->sensor << item->leaf.layer;
    if (gzDynamicsOf(item)->rest.islandSize > 0)
      GZ_ADD(&stepper->job, &work->sleepers, id);
    else
      gzAddAwake(stepper, id);
  }
  gzBuildReachTree(stepper, tree);
  if (work->sleepers.count > 0 && wakeIslands(stepper, tree)) gzBuildReachTree(stepper, tree);
}

bool gzComesToRest(const GzStepper *stepper, GzAwake *body, const GzParticle *particle) {
  // What drifts freely keeps its momentum, however slow it is.
  bool slows = body->held || body->state->options.damping > 0;
  double speed = gzMax(gzMaxAbs(particle->velocity), gzMaxAbs(particle->moved) / stepper->dt);
  bool still = !body->driven && speed <= (slows ? gzStillSpeed(body) : 0);
  body->rest =
      (GzRest){.time = still ? gzMin(body->state->rest.time + stepper->dt, GZ_REST_SECONDS) : 0,
               .island = GZ_NO_RANK};
  return body->rest.time == GZ_REST_SECONDS;
}

void gzSleepIslands(GzStepper *stepper) {
  GzWork *work = stepper->work;
  GzAwake *bodies = work->awake.data;
  uint32_t count = (uint32_t)work->awake.count;
  bool any = false;
  for (uint32_t slot = 0; slot < count; slot++) any |= bodies[slot].rest.time == GZ_REST_SECONDS;
  if (!any || !GZ_FILL(&stepper->job, &work->ids, 2 * (size_t)count, 0)) return;
  uint32_t *islands = work->ids.data, *stopped = islands + count;
  for (uint32_t slot = 0; slot < count; slot++) islands[slot] = slot;
  for (size_t i = 0; i < work->bodyPairs.count; i++)
    gzJoinSets(islands, work->bodyPairs.data[i].a, work->bodyPairs.data[i].b);
  for (uint32_t slot = 0; slot < count; slot++) {
    uint32_t *own = &stopped[gzFindSet(islands, slot)];
    *own = *own == GZ_NONE || bodies[slot].rest.time < GZ_REST_SECONDS ? GZ_NONE : *own + 1;
  }
  for (uint32_t slot = 0; slot < count; slot++) {
    uint32_t first = gzFindSet(islands, slot);
    if (stopped[first] == GZ_NONE) continue;
    bodies[slot].rest =
        (GzRest){GZ_REST_SECONDS, bodies[first].rank, stopped[first],
                 surveyAround(stepper->world, gzItem(stepper->world, bodies[slot].id))};
  }
}
