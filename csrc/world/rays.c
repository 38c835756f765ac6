// Ray casts: the trees propose items by t, and each hit shortens the search.
#include "rays.h"
#include "../collide/ray_cast.h"
#include "one_way.h"
#include "seams.h"

typedef struct {
  GzSearch search; // its limit is the best t
  const GzWorld *world;
  GzFilter *filter;
  GzVec ends[2];
  uint32_t best;
  GzHit *hit;        // NULL if any item will do
  double cornerT;    // of the first hit at a corner
  double clearOfEnd; // a cross product with the ray above this keeps a hit far from gzIsAtEnd
} Cast;

static bool hitItem(const Cast *cast, const GzItem *item, GzHit *hit) {
  GzSmallShape small;
  return item->isOneWay ? gzRayCastOneWay(item, cast->ends[0], cast->ends[1], hit)
                        : gzRayCast(gzItemShape(item, &small), cast->ends[0], cast->ends[1], hit);
}

// Only an item that would be the best so far is shown to the filter.
GZ_INLINE bool take(Cast *cast, uint32_t id, double t) {
  if (!gzIsFirst(cast->world, id, t, cast->best, cast->search.limit) ||
      !gzAccepts(cast->world, cast->filter, id))
    return false;
  cast->best = id;
  cast->search.limit = t;
  return true;
}

static GZ_NOINLINE bool visitAny(Cast *cast, uint32_t id) {
  GzHit hit;
  if (!hitItem(cast, gzItem(cast->world, id), &hit) || hit.t > cast->search.limit * (1 + GZ_TIE))
    return true;
  if (hit.corner) {
    GzHit resolved = hit;
    if (!gzResolveRayHit(cast->world, cast->filter, cast->ends[0], cast->ends[1], false, &resolved))
      return true;
    cast->cornerT = gzMin(cast->cornerT, hit.t);
  }
  if (!take(cast, id, hit.t)) return true;
  if (cast->hit) *cast->hit = hit;
  return cast->hit;
}

// Most walls are plain segments, which the ray misses or crosses well clear of their ends.
static bool visit(GzSearch *search, uint32_t id) {
  Cast *cast = (Cast *)search;
  const GzItem *item = gzItem(cast->world, id);
  GzVec ofWall, ofRay;
  if (!gzStopsCasts(cast->filter, item)) return true;
  if (item->storage != GZ_PLAIN_SEGMENT || item->isOneWay ||
      !gzSureSides(cast->ends, item->plain, cast->clearOfEnd, &ofWall))
    return visitAny(cast, id);
  if (ofWall.x * ofWall.y > 0) return true;
  if (!gzSureSides(item->plain, cast->ends, 0, &ofRay)) return visitAny(cast, id);
  double t = ofRay.x / (ofRay.x - ofRay.y);
  if (ofRay.x * ofRay.y > 0 || !take(cast, id, t)) return true;
  if (!cast->hit) return false;
  GzHit hit = gzPlainHit(item->plain, cast->ends[0], cast->ends[1], t, ofRay.x);
  hit.point = gzOutsideEdge(&hit, item->plain[0], item->plain[1], 0);
  *cast->hit = hit;
  return true;
}

GZ_INLINE void traverse(Cast *cast) {
  gzSearchCast(cast->world, (GzBoxCast){cast->ends[0], gzSub(cast->ends[1], cast->ends[0]), {0, 0}},
               &cast->search);
}

uint32_t gzCastRay(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to, GzHit *hit) {
  double length = gzMaxAbs(gzSub(to, from)),
         clear = GZ_CLEAR_OF_END * length * (length + gzMaxAbs(from)) + 4 * GZ_SMALLEST * length;
  Cast cast = {
      {visit, filter->layers, 1}, world, filter, {from, to}, GZ_NO_ITEM, hit, INFINITY, clear};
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
      (hit.corner &&
       !gzResolveRayHit(cast->world, cast->filter, cast->ends[0], cast->ends[1], true, &hit)))
    return true;
  listing->failed = !GZ_PUSH(listing->allocator, &listing->work->hits,
                             (GzWorldHit){hit, gzRank(cast->world, id)});
  return !listing->failed;
}

GzStatus gzCastRayAll(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec to) {
  ListingCast listing = {
      {{visitForAll, filter->layers, 1}, world, filter, {from, to}, GZ_NO_ITEM, NULL, 0, 0},
      &world->allocator,
      work,
      false};
  work->hits.count = 0;
  traverse(&listing.cast);
  gzSortHits(work);
  return listing.failed ? GZ_NO_MEMORY : GZ_OK;
}
