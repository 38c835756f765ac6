// Ray and shape casts: the trees propose items by t, and each hit shortens the search.
#include "casts.h"
#include "../collide/penetration.h"
#include "../collide/ray_cast.h"
#include "../collide/sweep.h"

typedef struct {
  GzSearch search; // its limit is the best t
  const GzWorld *world;
  GzFilter *filter;
  GzVec from, to;
  uint32_t best;
  GzHit *hit; // NULL if any item will do
} Cast;

// The first hit on a winding one-way shape may be on a face that lets things by, so its edges are
// tried in turn. `moving` is NULL for a ray.
static bool hitOneWayEdges(const GzItem *item, const GzShape *moving, GzShape *spare, GzVec from,
                           GzVec to, GzHit *hit) {
  GzStraight path = gzSegment(from, to);
  GzVec motion = gzHeading(&path);
  GzPieceIterator it;
  GzPiece piece;
  hit->t = INFINITY;
  for (gzIteratePieces(&it, item->shape,
                       moving ? gzSweptRegion(gzAabb(moving), motion) : gzPathRegion(&path));
       gzNextPiece(&it, &piece);) {
    if (item->shape->solid && gzTurn(piece.core.direction, path.direction) <= 0) continue;
    GzSmallShape small;
    const GzShape *edge = gzSmallCapsule(&small, piece.core.start, piece.core.direction.to, 0);
    GzHit found;
    bool meets =
        moving ? gzSweep(moving, edge, motion, spare, &found) : gzRayCast(edge, from, to, &found);
    if (meets && found.t < hit->t && gzBlocks(item, found.normal) &&
        gzDot(found.normal, motion) < 0)
      *hit = found;
  }
  return hit->t <= 1;
}

static bool hitItem(const Cast *cast, const GzItem *item, GzHit *hit) {
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  if (!gzRayCast(shape, cast->from, cast->to, hit)) return false;
  return gzBlocks(item, hit->normal) ||
         (!shape->convex && hitOneWayEdges(item, NULL, NULL, cast->from, cast->to, hit));
}

// Only an item that would be the best so far is shown to the filter.
GZ_INLINE bool takeIfFirst(Cast *cast, uint32_t id, double t) {
  if (t > cast->search.limit) return false;
  if (t == cast->search.limit && cast->best != GZ_NO_ITEM &&
      gzRank(cast->world, id) > gzRank(cast->world, cast->best))
    return false;
  if (!gzAccepts(cast->filter, id)) return false;
  cast->best = id;
  cast->search.limit = t;
  return true;
}

static GZ_NOINLINE bool visitAnyForRay(Cast *cast, uint32_t id) {
  GzHit hit;
  if (!hitItem(cast, gzItem(cast->world, id), &hit) || !takeIfFirst(cast, id, hit.t)) return true;
  if (cast->hit) *cast->hit = hit;
  return cast->hit;
}

static bool visitForRay(GzSearch *search, uint32_t id) {
  Cast *cast = (Cast *)search;
  const GzItem *item = gzItem(cast->world, id);
  double t =
      item->storage == GZ_PLAIN_SEGMENT ? gzPlainCrossing(item->plain, cast->from, cast->to) : -1;
  if (t > search->limit || item->sensor) return true;
  if (t < 0 || item->isOneWay) return visitAnyForRay(cast, id);
  if (!takeIfFirst(cast, id, t)) return true;
  if (cast->hit) *cast->hit = gzPlainHit(item->plain, cast->from, cast->to, t);
  return cast->hit;
}

GZ_INLINE void traverse(Cast *cast) {
  gzSearchCast(cast->world, (GzBoxCast){cast->from, gzSub(cast->to, cast->from), {0, 0}},
               &cast->search);
}

uint32_t gzCastRay(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to, GzHit *hit) {
  Cast cast = {{visitForRay, filter->layers, 1}, world, filter, from, to, GZ_NO_ITEM, hit};
  traverse(&cast);

  return cast.best;
}

// A cast that needs memory.
typedef struct {
  Cast cast;
  GzAllocator *allocator;
  GzWork *work;
  GzStatus status;
  const GzShape *shape;
  GzVec motion;
} FullCast;

static bool visitForAll(GzSearch *search, uint32_t id) {
  FullCast *full = (FullCast *)search;
  const GzItem *item = gzItem(full->cast.world, id);
  GzHit hit;
  if (item->sensor || !hitItem(&full->cast, item, &hit) || !gzAccepts(full->cast.filter, id))
    return true;
  GzWorldHit *slot = gzAppend(full->allocator, &full->work->hits.raw, sizeof *slot);
  if (slot) *slot = (GzWorldHit){hit, gzRank(full->cast.world, id)};
  full->status = slot ? GZ_OK : GZ_NO_MEMORY;
  return slot;
}

static int byTime(const void *first, const void *second) {
  const GzWorldHit *a = first, *b = second;
  return a->hit.t != b->hit.t ? gzSign(a->hit.t - b->hit.t)
                              : (a->rank > b->rank) - (a->rank < b->rank);
}

GzStatus gzCastRayAll(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec to) {
  FullCast full = {{{visitForAll, filter->layers, 1}, world, filter, from, to, GZ_NO_ITEM, NULL},
                   &world->allocator,
                   work,
                   GZ_OK,
                   NULL,
                   {0, 0}};
  work->hits.count = 0;
  traverse(&full.cast);
  if (work->hits.count > 1) qsort(work->hits.data, work->hits.count, sizeof(GzWorldHit), byTime);
  return full.status;
}

static bool visitForShape(GzSearch *search, uint32_t id) {
  FullCast *full = (FullCast *)search;
  const GzItem *item = gzItem(full->cast.world, id);
  if (item->sensor) return true;
  GzSmallShape small;
  const GzShape *other = gzItemShape(item, &small);
  if (!GZ_RESERVE(full->allocator, &full->work->trial, gzSpareSize(full->shape, other))) {
    full->status = GZ_NO_MEMORY;
    return false;
  }
  GzVec motion = full->motion;
  GzHit hit;
  if (!gzSweep(full->shape, other, motion, (GzShape *)full->work->trial.data, &hit)) return true;
  bool stops = !item->isOneWay || (gzBlocks(item, hit.normal) && gzDot(hit.normal, motion) < 0);
  if (!stops && !other->convex)
    stops = hitOneWayEdges(item, full->shape, (GzShape *)full->work->trial.data, gzVec(0, 0),
                           motion, &hit);
  if (stops && takeIfFirst(&full->cast, id, hit.t)) *full->cast.hit = hit;
  return true;
}

GzStatus gzCastShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                     GzVec motion, uint32_t *id, GzHit *hit) {
  FullCast full = {
      {{visitForShape, filter->layers, 1}, world, filter, {0, 0}, {0, 0}, GZ_NO_ITEM, hit},
      &world->allocator,
      work,
      GZ_OK,
      shape,
      motion};
  gzSearchSweep(world, gzAabb(shape), motion, &full.cast.search);
  *id = full.cast.best;
  return full.status;
}
