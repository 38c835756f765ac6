// Overlap and nearest queries: the trees propose items, and the pair queries decide.
#include "overlaps.h"
#include "../base/sort.h"
#include "../collide/distance.h"
#include "../collide/overlap.h"

static bool gatherOne(GzSearch *search, uint32_t id) {
  GzGather *gather = (GzGather *)search;
  gather->failed = !GZ_PUSH(&gather->world->allocator, gather->found, gzRank(gather->world, id));
  return !gather->failed;
}

GzGather gzStartGather(GzWorld *world, uint64_t layers, GzKeys *found) {
  found->count = 0;
  return (GzGather){{gatherOne, layers, 1}, world, found, false};
}

bool gzFinishGather(GzGather *gather) {
  GzKeys *found = gather->found;
  if (gather->failed || !GZ_RESERVE(&gather->world->allocator, found, 2 * found->count))
    return false;
  if (found->count > 1)
    gzSortKeys(found->data, found->data + found->count, found->count, GZ_ID_BITS);
  return true;
}

// A long thin shape is searched for along its length, not throughout its bounds.
static void searchAround(const GzWorld *world, const GzShape *shape, GzSearch *search) {
  if (shape->form == GZ_FORM_CAPSULE && !shape->axisAligned) {
    GzBoxCast cast = {shape->points[0],
                      gzSub(shape->points[1], shape->points[0]),
                      {shape->radius, shape->radius}};
    gzSearchCast(world, cast, search);
  } else {
    gzSearchBox(world, gzAabb(shape), search);
  }
}

GzStatus gzQueryShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape) {
  GzGather gather = gzStartGather(world, filter->layers, &work->keys);
  if (shape)
    searchAround(world, shape, &gather.search);
  else
    gzSearchBox(world, gzEverywhere(), &gather.search);
  if (!gzFinishGather(&gather) || !GZ_RESERVE(&world->allocator, &work->ids, work->keys.count))
    return GZ_NO_MEMORY;
  uint32_t *ids = work->ids.data;
  work->ids.count = 0;
  for (size_t i = 0; i < work->keys.count; i++) {
    uint32_t id = gzIdOf((uint32_t)(work->keys.data)[i]);
    GzSmallShape small;
    if ((!shape || gzIntersects(shape, gzItemShape(gzItem(world, id), &small))) &&
        gzAccepts(filter, id))
      ids[work->ids.count++] = id;
  }
  return GZ_OK;
}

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
  bool better = nearest.distance < search->limit ||
                (nearest.distance == search->limit &&
                 gzRank(query->world, id) < gzRank(query->world, query->best));
  if (better && gzAccepts(query->filter, id)) {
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
  for (const GzMutableTree *bvh = world->trees; bvh < world->trees + GZ_TREES; bvh++)
    if (bvh->count > 0) gzSearchNear(&bvh->tree, point, &query.search);
  return query.best;
}
