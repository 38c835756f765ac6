// The items nearest to a point, by branch and bound.
#include "../collide/distance.h"
#include "overlaps.h"

typedef struct {
  GzSearch search; // its limit is the best distance
  const GzWorld *world;
  GzFilter *filter;
  const GzShape *point;
  GzNearest *nearest;
  uint32_t best;
} NearSearch;

static bool visitNear(GzSearch *search, uint32_t id) {
  NearSearch *query = (NearSearch *)search;
  GzSmallShape small;
  GzNearest nearest = gzDistance(query->point, gzItemShape(gzItem(query->world, id), &small));
  if (gzIsFirst(query->world, id, nearest.distance, query->best, search->limit) &&
      gzAccepts(query->world, query->filter, id)) {
    *query->nearest = nearest;
    query->best = id;
    search->limit = nearest.distance;
  }
  return true;
}

uint32_t gzNearestItem(const GzWorld *world, GzFilter *filter, GzVec point, GzNearest *nearest) {
  GzSmallShape small;
  NearSearch query = {{visitNear, filter->layers, INFINITY},   world,   filter,
                      gzSmallCapsule(&small, point, point, 0), nearest, GZ_NO_ITEM};
  for (const GzMutableTree *const *bvh = world->searched; *bvh; bvh++)
    gzSearchNear(&(*bvh)->tree, point, &query.search);
  return query.best;
}

typedef struct {
  GzSearch search; // its limit is a distance within which enough have been found
  GzWorld *world;
  GzWork *work;
  GzFilter *filter;
  const GzShape *point;
  size_t wanted;
  bool failed;
} NearListing;

static void keepNearest(NearListing *listing) {
  GzWork *work = listing->work;
  gzSortHits(work);
  if (work->hits.count < listing->wanted) return;
  work->hits.count = listing->wanted;
  listing->search.limit = work->hits.data[listing->wanted - 1].hit.t;
}

// The list is cut back each time that it has doubled, which costs no more than a heap would.
static bool listNear(GzSearch *search, uint32_t id) {
  NearListing *listing = (NearListing *)search;
  GzWork *work = listing->work;
  GzSmallShape small;
  GzNearest nearest = gzDistance(listing->point, gzItemShape(gzItem(listing->world, id), &small));
  if (nearest.distance > search->limit || !gzAccepts(listing->world, listing->filter, id))
    return true;
  listing->failed |= !GZ_PUSH(
      &listing->world->allocator, &work->hits,
      (GzWorldHit){{.point = nearest.onB, .t = nearest.distance}, gzRank(listing->world, id)});
  if (work->hits.count == listing->wanted || work->hits.count == 2 * listing->wanted)
    keepNearest(listing);
  return true;
}

GzStatus gzNearestItems(GzWorld *world, GzWork *work, GzFilter *filter, GzVec point, size_t count,
                        double maxDistance) {
  GzSmallShape small;
  NearListing listing = {.search = {listNear, filter->layers, maxDistance},
                         .world = world,
                         .work = work,
                         .filter = filter,
                         .point = gzSmallCapsule(&small, point, point, 0),
                         .wanted = count};
  work->hits.count = 0;
  if (count == 0) return GZ_OK;
  for (const GzMutableTree *const *bvh = world->searched; *bvh; bvh++)
    gzSearchNear(&(*bvh)->tree, point, &listing.search);
  keepNearest(&listing);
  return listing.failed ? GZ_NO_MEMORY : GZ_OK;
}
