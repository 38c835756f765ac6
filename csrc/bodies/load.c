// Reads what a step needs of each body from its item.
#include "stepper.h"

// Two thin pieces have no depth to hold each other with, and nor have the edges of a concave shape.
// So against other bodies they get a skin.
static void addPieces(GzStepper *stepper, const GzItem *item, GzAwake *body) {
  GzWork *work = stepper->work;
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  GzConvexIterator it;
  GzConvexPiece piece;
  body->convex = shape->convex;
  if (shape->convex) {
    piece = gzWholeConvexPiece(shape);
    if (gzIsThin(&piece)) piece.radius = GZ_BODY_SKIN * body->size;
    GZ_ADD(&stepper->job, &work->bodyPieces, piece);
    return;
  }
  for (gzIterateConvex(&it, shape, gzBoxRegion(gzAabb(shape)), false); gzNextConvex(&it, &piece);) {
    if (!piece.ellipse) piece.radius += GZ_BODY_SKIN * body->size;
    GZ_ADD(&stepper->job, &work->bodyPieces, piece);
  }
}

void gzAddAwake(GzStepper *stepper, uint32_t id) {
  GzWork *work = stepper->work;
  size_t slot = work->awake.count, firstPiece = work->bodyPieces.count;
  const GzItem *item = gzItem(stepper->world, id);
  if (!GZ_RESIZE(&stepper->job, &work->particles, slot + 1) ||
      !GZ_RESIZE(&stepper->job, &work->bodyPieces, firstPiece + gzIsPlainSolid(item)) ||
      !GZ_RESIZE(&stepper->job, &work->awake, slot + 1))
    return;
  GzAwake *body = &work->awake.data[slot];
  GzDynamics *state = body->state = gzDynamicsOf(item);
  const GzBodyOptions *options = &state->options;
  GzBox box = gzItemAabb(item);
  GzVec extent = gzBoxSize(box);
  // A plank is as small as it is thin, but a segment must still have a size. A float drops the
  // rounding of the position, which would make equal bodies take turns at being the smaller.
  body->size = (float)gzMax(gzMin(extent.x, extent.y), gzMaxAbs(extent) / 8);
  body->convex = true;
  gzIsPlainSolid(item)
      ? (void)gzTakePlainPiece(item, item->plain[0], &work->bodyPieces.data[firstPiece])
      : addPieces(stepper, item, body);
  body->firstPiece = (uint32_t)firstPiece;
  body->endPiece = (uint32_t)work->bodyPieces.count;

  // As in love.physics, damping also slows what gravity adds in the step.
  double dt = stepper->dt, damping = options->damping == 0 ? 1 : 1 / (1 + dt * options->damping);
  GzVec velocity = gzLimitSpeed(options, gzScale(state->velocity, damping));
  body->gravity = gzScale(stepper->world->gravity, options->gravityScale * damping);
  body->step = gzClampToRange(gzScale(gzAlong(velocity, body->gravity, dt), dt));
  body->margin = GZ_BODY_MARGIN * body->size + GZ_NEAR_SLOPS * GZ_SLOP * gzBoxMaxAbs(box);
  gzStoreBox(&body->reach, gzBoxGrow(gzBoxUnion(box, gzBoxShift(box, body->step)), body->margin));
  body->friction = item->state->surface.friction;
  body->restitution = item->state->surface.restitution;
  body->rank = gzRank(stepper->world, id);
  body->layers = item->sensor ? 0 : state->filter.layers;
  body->id = id;
  body->layer = item->leaf.layer;
  body->recalled = 0;
  body->impacts = options->impacts;
  body->nearWall = body->held = body->driven = false;
  body->press = gzVec(0, 0);
  body->position = gzItemPosition(item);
  work->particles.data[slot] =
      (GzParticle){.velocity = velocity,
                   .before = velocity,
                   .inverseMass = 1 / options->mass,
                   .maxSpeed = options->maxSpeed == GZ_UNSET ? INFINITY : options->maxSpeed};
}

static GzBox reachOf(const void *body) { return ((const GzAwake *)body)->reach; }

// A fresh tree is quicker to search than the world's, and depends on nothing that came before. It
// leaves out what can meet no body, so that sparks from one spot cost nothing.
void gzBuildReachTree(GzStepper *stepper, GzTree *tree) {
  GzWork *work = stepper->work;
  const GzAwake *bodies = work->awake.data;
  work->ids.count = 0;
  for (uint32_t slot = 0; slot < work->awake.count; slot++)
    if (bodies[slot].layers & stepper->bodyLayers) GZ_ADD(&stepper->job, &work->ids, slot);
  gzFailUnless(&stepper->job,
               gzBuildTree(tree, stepper->job.allocator,
                           (GzBoxSource){reachOf, bodies, sizeof *bodies}, work->ids.data,
                           (uint32_t)work->ids.count),
               GZ_NO_MEMORY);
}
