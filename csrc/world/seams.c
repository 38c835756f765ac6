// Collects the faces of every item at a hit, for gzTrueSurface to choose from.
#include "seams.h"
#include "../collide/contain.h"

typedef struct {
  GzSearch search;
  const GzWorld *world;
  GzFilter *filter;
  const GzShape *shape;
  GzVec shift;
  GzSurface *surface;
  uint32_t items;
} Gathering;

static bool addItem(GzSearch *search, uint32_t id) {
  Gathering *gathering = (Gathering *)search;
  const GzItem *item = gzItem(gathering->world, id);
  if (!gzStopsCasts(gathering->filter, item)) return true;
  GzSmallShape small;
  GzSurface with = *gathering->surface;
  gzAddFaces(&with, gathering->shape, gathering->shift, gzItemShape(item, &small),
             gzOneWayOf(item));
  // The filter is asked only about what is really there.
  if (with.pieces == gathering->surface->pieces ||
      !gzAccepts(gathering->world, gathering->filter, id))
    return true;
  *gathering->surface = with;
  gathering->items++;
  return true;
}

uint32_t gzGatherSurface(const GzWorld *world, GzFilter *filter, const GzShape *shape, GzVec shift,
                         GzSurface *surface) {
  Gathering gathering = {{addItem, filter->layers, 1}, world, filter, shape, shift, surface, 0};
  gzSearchBox(world, gzBoxGrow(gzBoxShift(gzAabb(shape), shift), surface->tolerance),
              &gathering.search);
  return gathering.items;
}

typedef struct {
  GzSearch search;
  const GzWorld *world;
  GzVec from, point;
} PointSearch;

// Ends the search at a solid that holds the point, and that the ray did not start in.
static bool isClear(GzSearch *search, uint32_t id) {
  PointSearch *probe = (PointSearch *)search;
  GzSmallShape small;
  const GzShape *shape = gzItemShape(gzItem(probe->world, id), &small);
  if (gzLocate(shape, probe->point) == GZ_INSIDE && gzLocate(shape, probe->from) != GZ_INSIDE)
    search->limit = 0;
  return search->limit > 0;
}

// At a joint, a point that is outside the item hit may be inside its neighbour. Back along the ray
// is outside both.
static void leaveNeighbours(const GzWorld *world, uint64_t layers, GzVec from,
                            const GzSurface *surface, GzHit *hit) {
  GzVec back = gzSub(hit->normal, surface->heading);
  enum { FINEST = 64 };
  for (int steps = 0; steps <= FINEST; steps = steps ? 2 * steps : 1) {
    double step = surface->tolerance / FINEST * steps;
    PointSearch probe = {
        {isClear, layers, 1}, world, from, gzFlushVec(gzAlong(hit->point, back, step))};
    gzSearchBox(world, (GzBox){probe.point, probe.point}, &probe.search);
    if (probe.search.limit == 0) continue;
    hit->point = probe.point;
    return;
  }
}

bool gzResolveRayHit(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to,
                     bool keepsExposed, GzHit *hit) {
  GzStraight ray = gzSegment(from, to);
  GzSurface surface;
  GzSmallShape small;
  gzStartRaySurface(&surface, &ray, hit);
  if (gzGatherSurface(world, filter, gzSmallCapsule(&small, hit->point, hit->point, 0), gzVec(0, 0),
                      &surface) < 2)
    return true;
  if (!gzResolveSurface(&surface, keepsExposed, &hit->normal)) return false;
  leaveNeighbours(world, filter->layers, from, &surface, hit);
  return true;
}
