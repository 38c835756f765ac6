// Ray casts: the trees propose items by t, and each hit shortens the search.
#include "rays.h"
#include "../collide/ray_cast.h"
#include "one_way.h"
#include "seams.h"

typedef struct {
  GzSearch search; // its limit is the best t
  const GzWorld *world;
  GzFilter *filter;
  GzVec from, to;
  uint32_t best;
  GzHit *hit;     // NULL if any item will do
  double cornerT; // of the first hit at a corner
} Cast;

static bool hitItem(const Cast *cast, const GzItem *item, GzHit *hit) {
  GzSmallShape small;
  return item->isOneWay ? gzRayCastOneWay(item, cast->from, cast->to, hit)
                        : gzRayCast(gzItemShape(item, &small), cast->from, cast->to, hit);
}

// Only an item that would be the best so far is shown to the filter.
GZ_INLINE bool take(Cast *cast, uint32_t id, const GzHit *hit) {
  if (!gzIsFirst(cast->world, id, hit->t, cast->best, cast->search.limit) ||
      !gzAccepts(cast->world, cast->filter, id))
    return true;
  cast->best = id;
  cast->search.limit = hit->t;
  if (cast->hit) *cast->hit = *hit;
  return cast->hit;
}

static GZ_NOINLINE bool visitAny(Cast *cast, uint32_t id) {
  GzHit hit;
  if (!hitItem(cast, gzItem(cast->world, id), &hit) || hit.t > cast->search.limit * (1 + GZ_TIE))
    return true;
  if (hit.corner) {
    GzHit resolved = hit;
    if (!gzResolveRayHit(cast->world, cast->filter, cast->from, cast->to, false, &resolved))
      return true;
    cast->cornerT = gzMin(cast->cornerT, hit.t);
  }
  return take(cast, id, &hit);
}

static bool visit(GzSearch *search, uint32_t id) {
  Cast *cast = (Cast *)search;
  const GzItem *item = gzItem(cast->world, id);
  double t =
      item->storage == GZ_PLAIN_SEGMENT ? gzPlainCrossing(item->plain, cast->from, cast->to) : -1;
  if (t > search->limit * (1 + GZ_TIE) || !gzStopsCasts(cast->filter, item)) return true;
  if (t < 0 || item->isOneWay) return visitAny(cast, id);
  GzHit hit = gzPlainHit(item->plain, cast->from, cast->to, t);
  return hit.corner ? visitAny(cast, id) : take(cast, id, &hit);
}

GZ_INLINE void traverse(Cast *cast) {
  gzSearchCast(cast->world, (GzBoxCast){cast->from, gzSub(cast->to, cast->from), {0, 0}},
               &cast->search);
}

uint32_t gzCastRay(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to, GzHit *hit) {
  Cast cast = {{visit, filter->layers, 1}, world, filter, from, to, GZ_NO_ITEM, hit, INFINITY};
  traverse(&cast);
  if (cast.cornerT <= cast.search.limit * (1 + GZ_TIE) && cast.best != GZ_NO_ITEM && hit)
    gzResolveRayHit(world, filter, from, to, false, hit);
  return cast.best;
}

typedef struct {
  Cast cast;
  GzAllocator *allocator;
  GzWork *work;
  bool failed;
} ListingCast;

static bool visitForAll(GzSearch *search, uint32_t id) {
  ListingCast *listing = (ListingCast *)search;
  const Cast *cast = &listing->cast;
  const GzItem *item = gzItem(cast->world, id);
  GzHit hit;
  if (!gzStopsCasts(cast->filter, item) || !hitItem(cast, item, &hit) ||
      !gzAccepts(cast->world, cast->filter, id) ||
      (hit.corner && !gzResolveRayHit(cast->world, cast->filter, cast->from, cast->to, true, &hit)))
    return true;
  listing->failed = !GZ_PUSH(listing->allocator, &listing->work->hits,
                             (GzWorldHit){hit, gzRank(cast->world, id)});
  return !listing->failed;
}

GzStatus gzCastRayAll(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec to) {
  ListingCast listing = {
      {{visitForAll, filter->layers, 1}, world, filter, from, to, GZ_NO_ITEM, NULL, 0},
      &world->allocator,
      work,
      false};
  work->hits.count = 0;
  traverse(&listing.cast);
  gzSortHits(work);
  return listing.failed ? GZ_NO_MEMORY : GZ_OK;
}
