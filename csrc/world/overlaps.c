// Overlap queries: the trees propose items, and the pair queries decide.
#include "overlaps.h"
#include "../base/sort.h"
#include "../collide/overlap.h"
#include "../collide/penetration.h"
#include "../collide/touch.h"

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

static bool meets(const GzFilter *filter, const GzShape *shape, const GzShape *other) {
  return filter->skipsTouches ? gzOverlaps(shape, other, gzTouchDepth(shape, other))
                              : gzIntersects(shape, other);
}

// Most queries are of a box among tiles, which needs no more than their overlap unless they only
// touch.
static bool meetsItem(const GzFilter *filter, const GzShape *shape, const GzItem *item) {
  GzSmallShape small;
  if (item->storage == GZ_PLAIN_BOX && shape->axisAligned && shape->radius == 0) {
    GzBox a = gzAabb(shape), b = gzItemAabb(item);
    GzVec depths = gzLower(gzSub(a.max, b.min), gzSub(b.max, a.min));
    double depth = gzMin(depths.x, depths.y);
    if (!filter->skipsTouches) return depth >= 0;
    if (depth <= 0 || depth > 2 * gzTouchDepth(shape, shape)) return depth > 0;
  }
  return meets(filter, shape, gzItemShape(item, &small));
}

GzStatus gzQueryShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape) {
  GzGather gather = gzStartGather(world, filter->layers, &work->keys);
  if (shape) searchAround(world, shape, &gather.search);
  for (uint32_t id = 0; !shape && !gather.failed && id < world->items.count; id++)
    if (gzHasItem(world, id)) gatherOne(&gather.search, id);
  if (!gzFinishGather(&gather) || !GZ_RESERVE(&world->allocator, &work->ids, work->keys.count))
    return GZ_NO_MEMORY;
  uint32_t *ids = work->ids.data;
  work->ids.count = 0;
  for (size_t i = 0; i < work->keys.count; i++) {
    uint32_t id = gzIdOf((uint32_t)(work->keys.data)[i]);
    if (!shape || (meetsItem(filter, shape, gzItem(world, id)) && gzAccepts(world, filter, id)))
      ids[work->ids.count++] = id;
  }
  return GZ_OK;
}

GzStatus gzFindMeetings(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                        bool asCast) {
  GzFilter all = {.layers = filter->layers, .ignored = filter->ignored, .own = filter->own};
  GzMeetings *meetings = &work->meetings;
  GzStatus status = gzQueryShape(world, work, &all, shape);
  meetings->count = 0;
  for (size_t i = 0; status == GZ_OK && i < work->ids.count; i++) {
    uint32_t id = work->ids.data[i];
    const GzItem *item = gzItem(world, id);
    GzSmallShape small;
    const GzShape *other = gzItemShape(item, &small);
    if ((asCast ? !gzStopsCasts(filter, item) : !meets(filter, shape, other)) ||
        !gzAccepts(world, filter, id))
      continue;
    size_t first = meetings->count;
    if (!GZ_RESERVE(&world->allocator, &work->trial, gzSpareSize(shape, other)) ||
        !gzAddMeetings(&world->allocator, shape, other, (GzShape *)work->trial.data, id, meetings))
      return GZ_NO_MEMORY;
    while (first < meetings->count) meetings->data[first++].alone = item->sensor || item->isOneWay;
    if (meetings->count > GZ_MAX_IDS) status = GZ_TOO_MANY_RESULTS;
  }
  if (status == GZ_OK)
    gzMendSeams(meetings->data, meetings->count, gzTouchDepth(shape, shape) / GZ_TOUCH_SLOPS);
  return status;
}

GzStatus gzItemContacts(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id) {
  GzSmallShape small;
  const GzShape *shape = gzItemShape(gzItem(world, id), &small);
  gzIgnoreOwnFamily(world, filter, id);
  GzStatus status = gzFindMeetings(world, work, filter, shape, false);
  GzContacts *deepest = &work->contacts;
  deepest->count = 0;
  for (size_t i = 0; status == GZ_OK && i < work->meetings.count; i++) {
    GzContact found[2];
    for (int j = 0, count = gzContactsOf(&work->meetings.data[i],
                                         gzTouchDepth(shape, shape) / GZ_TOUCH_SLOPS, found);
         j < count; j++) {
      GzContact *last = deepest->count > 0 ? &deepest->data[deepest->count - 1] : NULL;
      if (last && last->item == found[j].item) {
        if (found[j].depth > last->depth) *last = found[j];
      } else if (!GZ_PUSH(&world->allocator, deepest, found[j])) {
        return GZ_NO_MEMORY;
      }
    }
  }
  return status;
}
