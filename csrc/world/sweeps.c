// Shape casts: the trees propose the items along the way, and the pair sweeps decide.
#include "sweeps.h"
#include "../collide/penetration.h"
#include "../collide/sweep.h"
#include "../collide/touch.h"
#include "../shape/pose.h"
#include "one_way.h"
#include "overlaps.h"
#include "seams.h"

typedef struct {
  GzSearch search; // its limit is the best t, unless it lists all
  GzWorld *world;
  GzWork *work;
  GzFilter *filter;
  const GzShape *shape;
  GzTurningMotion path;
  bool failed;
  uint32_t best;
  GzHit *hit;     // of the best, or NULL to list all
  double secondT; // the least of any other item
  uint64_t since; // as in GzApproach
} Sweep;

typedef struct {
  GzEntryRule rule;
  const Sweep *sweep;
  uint32_t id;
  double depth;
} OneWayRule;

static bool stopsOneWay(const GzEntryRule *rule, const GzConvexPiece *a, const GzConvexPiece *b,
                        GzVec shift, const GzEntry *entry) {
  const OneWayRule *own = (const OneWayRule *)rule;
  const Sweep *sweep = own->sweep;
  const GzShape *body = sweep->shape->convex || sweep->path.turn != 0 ? NULL : sweep->shape;
  return gzOneWayStops(
      sweep->world, own->id,
      &(GzApproach){a, b, shift, sweep->path.motion, own->depth, body, sweep->since}, entry);
}

// `shape` is the sweep's, turned as far as the hit.
static bool resolve(const Sweep *sweep, uint32_t id, const GzShape *shape, double depth,
                    bool keepsExposed, GzHit *hit) {
  GzSurface surface;
  GzVec shift = gzScale(sweep->path.motion, hit->t),
        arm = gzSub(hit->point, gzAdd(sweep->path.pivot, shift));
  gzStartSweepSurface(&surface, shape, shift,
                      gzAlong(sweep->path.motion, gzPerp(arm), sweep->path.turn));
  surface.tolerance += 4 * depth;
  // An exact sweep has already resolved the seams within one item.
  uint32_t least = sweep->filter->skipsTouches || gzItem(sweep->world, id)->isOneWay ? 1 : 2;
  return gzGatherSurface(sweep->world, sweep->filter, shape, shift, &surface) < least ||
         gzResolveSurface(&surface, keepsExposed, &hit->normal);
}

static bool hitItem(Sweep *sweep, uint32_t id, GzHit *hit) {
  const GzItem *item = gzItem(sweep->world, id);
  GzSmallShape small;
  const GzShape *shape = sweep->shape, *other = gzItemShape(item, &small);
  GzVec motion = sweep->path.motion;
  sweep->failed =
      !GZ_RESERVE(&sweep->world->allocator, &sweep->work->trial, gzSpareSize(shape, other));
  if (sweep->failed) return false;
  GzShape *spare = (GzShape *)sweep->work->trial.data;
  bool touches = !sweep->filter->skipsTouches;
  double depth = gzTouchDepth(shape, other);
  if ((touches && !item->isOneWay) ||
      (shape->form == GZ_FORM_UNBOUNDED && other->form == GZ_FORM_UNBOUNDED)) {
    if (!gzSweep(shape, other, motion, spare, hit)) return false;
    bool closes = gzDot(hit->normal, motion) < 0;
    return item->isOneWay ? closes && gzBlocks(item, hit->normal)
                          : touches || closes || gzOverlaps(shape, other, depth);
  }
  if (!item->isOneWay && gzOverlaps(shape, other, depth))
    return gzHitAtStart(shape, other, motion, spare, hit), true;
  OneWayRule rule = {{stopsOneWay}, sweep, id, depth};
  // A graze that would stop a move must stop a sweep.
  if (item->isOneWay && sweep->path.turn == 0) depth /= GZ_TOUCH_SLOPS;
  if (!gzSweepInto(shape, other, &sweep->path, depth, touches, item->isOneWay ? &rule.rule : NULL,
                   hit))
    return false;
  // A thin shape's skin catches on the joints of a floor that it only runs along.
  GzHit resolved = *hit;
  return shape->solid || sweep->path.turn != 0 || resolve(sweep, id, shape, 0, false, &resolved);
}

static bool visit(GzSearch *search, uint32_t id) {
  Sweep *sweep = (Sweep *)search;
  GzHit hit;
  if (!gzStopsCasts(sweep->filter, gzItem(sweep->world, id)) ||
      gzIgnores(sweep->world, sweep->filter, id) || !hitItem(sweep, id, &hit))
    return !sweep->failed;
  if (!sweep->hit) {
    if (gzAccepts(sweep->world, sweep->filter, id))
      sweep->failed = !GZ_PUSH(&sweep->world->allocator, &sweep->work->hits,
                               (GzWorldHit){hit, gzRank(sweep->world, id)});
  } else if (gzIsFirst(sweep->world, id, hit.t, sweep->best, search->limit) &&
             gzAccepts(sweep->world, sweep->filter, id)) {
    if (sweep->best != GZ_NO_ITEM) sweep->secondT = gzMin(sweep->secondT, search->limit);
    sweep->best = id;
    search->limit = hit.t;
    *sweep->hit = hit;
  } else {
    sweep->secondT = gzMin(sweep->secondT, hit.t);
  }
  return !sweep->failed;
}

// What it starts in or on has its normal from its contact, which knows the seams there.
static bool resolveStart(const Sweep *sweep, GzWorldHit *hits, size_t count) {
  GzWork *work = sweep->work;
  if (gzFindMeetings(sweep->world, work, sweep->filter, sweep->shape, true) != GZ_OK) return false;
  // Both lists are in order of insertion.
  GzWorldHit *hit = hits;
  for (const GzMeeting *meeting = work->meetings.data; meeting < GZ_END(work->meetings);
       meeting++) {
    uint64_t rank = gzRank(sweep->world, meeting->item);
    while (hit < hits + count && hit->rank < rank) hit++;
    if (hit < hits + count && hit->rank == rank && meeting->mended)
      hit->hit.normal = meeting->separation.normal;
  }
  return true;
}

GzStatus gzCastShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                     GzVec motion, uint32_t *id, GzHit *hit) {
  Sweep sweep = {{visit, filter->layers, 1},
                 world,
                 work,
                 filter,
                 shape,
                 {{0, 0}, motion, 0},
                 false,
                 GZ_NO_ITEM,
                 hit,
                 INFINITY,
                 world->plannedAt};
  gzSearchSweep(world, gzAabb(shape), motion, &sweep.search);
  *id = sweep.best;
  if (sweep.failed || *id == GZ_NO_ITEM) return sweep.failed ? GZ_NO_MEMORY : GZ_OK;
  bool tied = sweep.secondT <= hit->t * (1 + GZ_TIE);
  if (hit->t == 0 && !hit->corner && tied) {
    GzWorldHit first = {*hit, gzRank(world, *id)};
    if (!resolveStart(&sweep, &first, 1)) return GZ_NO_MEMORY;
    *hit = first.hit;
  } else if (hit->corner || tied) {
    resolve(&sweep, *id, shape, 0, false, hit);
  }
  return GZ_OK;
}

GzStatus gzCastItem(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec motion,
                    double turn) {
  const GzItem *item = gzItem(world, id);
  GzSmallShape small;
  Sweep sweep = {{visit, filter->layers, 1},
                 world,
                 work,
                 filter,
                 gzItemShape(item, &small),
                 {gzItemPosition(item), motion, turn},
                 false,
                 GZ_NO_ITEM,
                 NULL,
                 0,
                 gzSettledAt(item)};
  gzIgnoreOwnFamily(world, filter, id);
  filter->skipsTouches = true;
  work->hits.count = 0;
  gzSearchSweep(
      world,
      gzTurningRegion(gzAabb(sweep.shape), &(GzTurningMotion){sweep.path.pivot, {0, 0}, turn})
          .bounds,
      motion, &sweep.search);
  gzSortHits(work);
  size_t inside = 0, count = work->hits.count;
  while (inside < count && work->hits.data[inside].hit.t == 0) inside++;
  if (sweep.failed || (inside > 1 && !resolveStart(&sweep, work->hits.data, inside)))
    return GZ_NO_MEMORY;
  GzShape *turned =
      turn != 0 && count > 0 ? gzCopyItemShape(&world->allocator, item, &work->body) : NULL;
  if (turn != 0 && count > 0 && !turned) return GZ_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    GzHit *hit = &work->hits.data[i].hit;
    if (turned) gzSetPose(turned, sweep.path.pivot, gzItemAngle(item) + turn * hit->t);
    if (hit->corner)
      resolve(&sweep, gzIdOf((uint32_t)work->hits.data[i].rank), turned ? turned : sweep.shape,
              turned ? gzTouchDepth(turned, turned) : 0, true, hit);
  }
  return GZ_OK;
}
