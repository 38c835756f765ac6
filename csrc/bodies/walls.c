// Bodies against walls. The mover supplies the pieces, their skins and the one-way rule.
#include "../move/move.h"
#include "../move/shove.h"
#include "stepper.h"

// More faces than this round one body are a curve cut very fine, and the mover stands in for the
// rest.
enum { MOST_FACES = 32 };

typedef struct {
  GzFilter filter;
  const GzWorld *world;
} WallFilter;

// A character rides the body that it stands on. As a wall, it would crush that body against a lift.
static GzResponse askForBody(GzFilter *filter, uint32_t id, GZ_UNUSED GzRole role, uint32_t other) {
  const GzWorld *world = ((WallFilter *)filter)->world;
  const GzItem *wall = gzItem(world, other);
  const GzCharacter *character = gzCharacterOf(wall);
  return wall->sensor || (character && gzStandsOn(character, gzRank(world, id))) ? GZ_SKIP
                                                                                 : GZ_SLIDE;
}

// A move asks only by `askFor`, but does so only if the filter has this too.
static GzResponse askNever(GZ_UNUSED GzFilter *filter, GZ_UNUSED uint32_t id) { return GZ_SLIDE; }

static WallFilter filterOf(const GzStepper *stepper, const GzAwake *body) {
  return (WallFilter){{.layers = body->state->filter.layers, .ask = askNever, .askFor = askForBody},
                      stepper->world};
}

static GzRigidMotion motionOf(const GzStepper *stepper, const GzAwake *body, const GzItem *wall) {
  uint64_t settledAt = gzSettledAt(gzItem(stepper->world, body->id)),
           steppedAt = stepper->world->steppedAt;
  return gzMotionSince(wall, settledAt > steppedAt ? settledAt : steppedAt);
}

typedef struct {
  GzSearch search;
  const GzWorld *world;
  GzAwake *body;
} WallSearch;

// The index may offer near misses, which must have no effect.
static bool isNoWall(GzSearch *search, uint32_t id) {
  GzAwake *body = ((WallSearch *)search)->body;
  const GzItem *item = gzItem(((WallSearch *)search)->world, id);
  body->nearWall = !item->sensor && gzBoxesMeet(body->reach, gzItemAabb(item));
  return !body->nearWall;
}

// A piece of the body and a piece of a wall. A wall that has moved since the last step is met where
// it was, and moves on with the sub-steps.
typedef struct {
  uint32_t piece, obstacle;
  GzSeparation at;
  GzVec shift;     // as in GzTouch
  GzVec travel;    // of the wall, where the body meets it
  double distance; // from the middle of the body
} Face;

static GzVec travelOf(const GzPair *pair, GzRigidMotion motion) {
  if (motion.turn == 0) return gzSub(motion.to, motion.from);
  GzVec corners[4];
  GzConvex own = gzConvexOfPiece(pair->a, corners);
  GzVec normal =
      gzPieceSeparation(
          pair->a, pair->b,
          gzAdd(pair->shift, gzShiftAt(motion, gzAdd(pair->shift, gzBoxCenter(pair->a->core)))))
          .normal;
  return gzShiftAt(motion, gzAdd(pair->shift, gzSupportPoint(&own, gzNegate(normal))));
}

// What the body is well inside is left to the mover.
static bool findFace(GzStepper *stepper, GzMover *mover, const GzAwake *body, GzPair *pair,
                     Face *face) {
  GzRigidMotion motion = motionOf(stepper, body, gzItem(stepper->world, pair->neighbour->id));
  GzVec travel = travelOf(pair, motion), step = gzSub(body->step, travel);
  GzTouch touch = {.a = pair->a, .b = pair->b, .shift = gzAdd(pair->shift, travel)};
  touch.at = gzPieceSeparation(pair->a, pair->b, touch.shift);
  double start = touch.at.distance;
  if (start < -body->margin || start > body->margin + gzMax(-gzDot(step, touch.at.normal), 0))
    return false;
  // A turn is taken as a shift, which can leave the body a little inside.
  if (start < 0 && start >= -fabs(motion.turn) * gzBodySize(&mover->body)) {
    touch.shift = gzAlong(touch.shift, touch.at.normal, -start);
    start = touch.at.distance = 0;
  }
  if (!gzAim(&touch, step, pair->slop) || !gzIsFromOutside(pair, touch.at.normal)) return false;
  pair->shift = touch.shift;
  if (gzPasses(mover, pair, step, &(GzEntry){.start = start, .normal = touch.at.normal}))
    return false;
  GzVec middle = gzBoxCenter(mover->body.bounds);
  GzConvexPiece dot = gzCapsulePiece(middle, middle, 0);
  *face =
      (Face){pair->piece, pair->obstacle, touch.at,
             touch.shift, travel,         gzPieceSeparation(&dot, pair->b, touch.shift).distance};
  return true;
}

// The rule for seams: a piece that lies behind another's plane, throughout the step, cannot be
// reached.
static bool isBehind(const GzMover *mover, const Face *face, const Face *front) {
  GzPair pair;
  gzLoadPair(mover, face->piece, face->obstacle, &pair);
  GzVec normal = front->at.normal;
  double lead = front->at.distance -
                gzPieceSeparationAlong(pair.a, pair.b, gzAdd(pair.shift, face->travel), normal);
  return lead + gzMax(gzDot(gzSub(face->travel, front->travel), normal), 0) <=
         GZ_TOUCH_SLOPS * pair.slop;
}

// Of tiles that are level, the one under the middle of the body is kept.
static int addFace(const GzMover *mover, Face *faces, int count, const Face *next) {
  for (int i = 0; i < count; i++)
    if (isBehind(mover, next, &faces[i]) &&
        !(next->distance < faces[i].distance && isBehind(mover, &faces[i], next)))
      return count;
  int kept = 0;
  for (int i = 0; i < count; i++)
    if (!isBehind(mover, &faces[i], next)) faces[kept++] = faces[i];
  if (kept < MOST_FACES) faces[kept++] = *next;
  return kept;
}

// Still walls share the particle after the bodies'. One that moves, or is a belt, gets its own.
static void addWallContact(GzStepper *stepper, const GzMover *mover, uint32_t slot,
                           const Face *face) {
  GzWork *work = stepper->work;
  GzPair pair;
  gzLoadPair(mover, face->piece, face->obstacle, &pair);
  const GzSurfaceOptions *surface = gzSurfaceOf(gzItem(stepper->world, pair.neighbour->id));
  GzVec along = gzPerp(face->at.normal),
        velocity = gzAlong(gzScale(face->travel, 1 / stepper->dt), along,
                           gzDot(surface->surfaceVelocity, along));
  size_t particle = gzIsZero(velocity) ? work->awake.count : work->particles.count;
  if (!gzIsZero(velocity) &&
      !GZ_ADD(&stepper->job, &work->particles,
              (GzParticle){.velocity = velocity, .before = velocity, .maxSpeed = INFINITY}))
    return;
  GzTouch touch = {pair.a, pair.b, {gzMax(face->at.distance, 0), face->at.normal}, face->shift};
  GzContactKey key = {.other = pair.neighbour->rank,
                      .side = GZ_WALL_SIDE | gzSideOf(face->at.normal)};
  gzAddContact(stepper, slot, (uint32_t)particle, key, &touch, mover->start, surface);
}

void gzMeetWalls(GzStepper *stepper, uint32_t slot) {
  GzAwake *body = &stepper->work->awake.data[slot];
  WallSearch search = {{isNoWall, body->state->filter.layers, 1}, stepper->world, body};
  gzSearchBox(stepper->world, body->reach, &search.search);
  if (!body->nearWall) return;
  WallFilter filter = filterOf(stepper, body);
  GzPlan plan;
  GzMover mover;
  GzPair pair;
  Face faces[MOST_FACES], face;
  int count = 0;
  gzStartPlan(&plan, stepper->world, stepper->work, &filter.filter, GZ_MOVER);
  if (gzStartMover(&mover, &plan, NULL, body->id, GZ_MOVER)) {
    GzVec step = gzScale(body->step, gzLegFraction(&mover.body, body->step));
    for (GzPiecePairs it = gzIteratePiecePairs(&mover, step, body->margin);
         gzNextPiecePair(&mover, &it, &pair);)
      if (gzIsSolid(gzResponseTo(&mover, pair.neighbour)) &&
          findFace(stepper, &mover, body, &pair, &face))
        count = addFace(&mover, faces, count, &face);
  }
  for (int i = 0; i < count; i++) addWallContact(stepper, &mover, slot, &faces[i]);
  gzFailUnless(&stepper->job, plan.status == GZ_OK, plan.status);
}

// The solver did not foresee this wall. Another body or a bounce has turned the body toward it, or
// the wall has moved on to where the body began.
static void strike(GzStepper *stepper, uint32_t slot, const GzCollision *collision) {
  GzWork *work = stepper->work;
  const GzAwake *body = &work->awake.data[slot];
  const GzItem *wall = gzItem(stepper->world, collision->at.other);
  GzVec *velocity = &work->particles.data[slot].velocity, normal = collision->at.normal,
        travel = gzShiftAt(motionOf(stepper, body, wall), collision->at.point);
  double speed = gzDot(gzAlong(gzNegate(*velocity), travel, 1 / stepper->dt), normal);
  // A body that was put inside a wall is not hit by it, and nor is one that is being crushed.
  bool hits = speed > gzSlowImpact(body) &&
              (!collision->overlaps || (!gzIsZero(travel) && !work->planned.data[0].crushed));
  double restitution =
      hits ? gzMax(gzMax(body->restitution, gzSurfaceOf(wall)->restitution), 0) : 0;
  *velocity = gzAlong(*velocity, normal, (1 + restitution) * gzMax(speed, 0));
  if (hits && body->impacts)
    GZ_ADD(&stepper->job, &work->impacts,
           (GzImpact){body->id, collision->at.other, collision->at.point, normal, speed});
}

void gzPlaceAmongWalls(GzStepper *stepper, uint32_t slot, GzVec goal) {
  GzWork *work = stepper->work;
  GzAwake *body = &work->awake.data[slot];
  WallFilter filter = filterOf(stepper, body);
  GzVec place = goal;
  GzStatus status = gzPlanMove(stepper->world, work, &filter.filter, body->id, &place);
  if (!gzFailUnless(&stepper->job, status == GZ_OK, status)) return;
  const GzPlanned *planned = work->planned.data;
  double near = GZ_NEAR_SLOPS * GZ_SLOP * gzBoxMaxAbs(body->reach);
  for (const GzCollision *next = work->collisions.data; next < GZ_END(work->collisions); next++)
    if (gzDot(gzSub(place, goal), next->at.normal) > near) strike(stepper, slot, next);
  if (planned->crushed) work->particles.data[slot].velocity = gzVec(0, 0);
  if (planned->pins.count > 0)
    GZ_ADD(&stepper->job, &work->crushed, (GzCrushedBody){body->id, planned->pins});
  // The rounding of a move must not wake a body that has stopped.
  if (body->rest.time == GZ_REST_SECONDS && gzMaxAbs(gzSub(place, body->position)) > near)
    body->rest.time /= 2;
  if (body->rest.time < GZ_REST_SECONDS) body->position = place;
}
