// In these, `a` is the world, and io ends with the layers to look in, as two halves of a mask. One
// that finds an item gives its place in the world's table, or 0. One that makes a list gives its
// length, and copies it into the numbers at `b` if it fits: b[0] is how many there are room for.
#include "fast.h"
#include "world.h"

#include "../world/overlaps.h"

enum { MASK = 6 };

typedef struct {
  GzWorld *world;
  GzWork *work;
  GzFilter filter;
  GzVec points[2];
} Call;

static GzFilter filterAt(const double *halves) {
  return (GzFilter){(uint64_t)(uint32_t)(int64_t)halves[1] << 32 | (uint32_t)(int64_t)halves[0],
                    NULL};
}

GZ_INLINE bool begin(Call *call, GzLuaWorld *owner, const double *io, int points) {
  call->world = &owner->world;
  call->filter = filterAt(io + MASK);
  return !owner->collected && gzFastRead(io, call->points, points) &&
         (call->work = gzBeginQuery(call->world));
}

static int placeOf(uint32_t id) { return id == GZ_NO_ITEM ? 0 : (int)id + GZ_FIRST_ITEM; }
static uint32_t idAt(const double *place) { return (uint32_t)*place - GZ_FIRST_ITEM; }

static int listItems(const Call *call, GzStatus status, double *list) {
  const GzArray *ids = &call->work->results;
  if (status != GZ_OK) return GZ_FAST_REFUSED;
  for (size_t i = 0; i < ids->count && (double)ids->count <= list[0]; i++)
    list[i + 1] = placeOf(((const uint32_t *)ids->data)[i]);
  return (int)ids->count;
}

static int listCollisions(const Call *call, GzStatus status, double *list) {
  enum { NUMBERS = 10 };
  size_t count = call->work->results.count;
  if (status != GZ_OK) return GZ_FAST_REFUSED;
  for (size_t i = 0; i < count && (double)count * NUMBERS <= list[0]; i++) {
    const GzCollision *collision = (const GzCollision *)call->work->results.data + i;
    double *numbers = list + 1 + i * NUMBERS;
    gzFastWrite(numbers, gzVec(placeOf(collision->other), collision->response));
    gzFastWrite(numbers + 2, gzVec(collision->time, collision->overlaps));
    gzFastWrite(numbers + 4, collision->normal);
    gzFastWrite(numbers + 6, collision->touch);
    gzFastWrite(numbers + 8, collision->point);
  }
  return (int)count * NUMBERS;
}

GZ_FAST(rayCast) {
  Call call;
  GzHit hit;
  if (!begin(&call, a, io, 2)) return GZ_FAST_REFUSED;
  int place = placeOf(gzCastRay(call.world, &call.filter, call.points[0], call.points[1], &hit));
  if (place) gzFastWriteHit(io, &hit);
  return place;
}

GZ_FAST(rayCastAny) {
  Call call;
  return begin(&call, a, io, 2)
             ? placeOf(gzCastRay(call.world, &call.filter, call.points[0], call.points[1], NULL))
             : GZ_FAST_REFUSED;
}

GZ_FAST(queryRect) {
  Call call;
  if (!begin(&call, a, io, 2) || call.points[1].x < 0 || call.points[1].y < 0)
    return GZ_FAST_REFUSED;
  GzSmallShape small;
  GzBox box = {call.points[0], gzFlushVec(gzAdd(call.points[0], call.points[1]))};
  return listItems(&call,
                   gzQueryShape(call.world, call.work, &call.filter, gzSmallBox(&small, box)), b);
}

// The first filter's layers come first in io.
GZ_FAST(queryPairs) {
  Call call;
  GzFilter first = filterAt(io);
  return begin(&call, a, io, 0)
             ? listItems(&call, gzQueryPairs(call.world, call.work, &first, &call.filter), b)
             : GZ_FAST_REFUSED;
}

// io holds x, y, the angle, whether the angle is given, and the item's place.
GZ_FAST(update) {
  GzWorld *world = a;
  uint32_t id = idAt(io + 4);
  GzVec position;
  if (world->depth > 0 || !gzHasItem(world, id) || !gzFastRead(io, &position, 1) ||
      !gzInRange(io[2]))
    return GZ_FAST_REFUSED;
  return gzUpdateItem(world, id, position,
                      io[3] != 0 ? gzFlush(io[2]) : gzItemAngle(gzItem(world, id)))
             ? GZ_FAST_REFUSED
             : 0;
}

GZ_FAST(getPosition) {
  uint32_t id = idAt(io + 4);
  if (!gzHasItem(a, id)) return GZ_FAST_REFUSED;
  gzFastWrite(io, gzItemPosition(gzItem(a, id)));
  return 0;
}

// Plans a move to io's first point, which then holds where it ends. `update` makes it.
GZ_FAST(check) {
  Call call;
  uint32_t id = idAt(io + 4);
  if (!begin(&call, a, io, 1) || call.world->depth > 0 || !gzHasItem(a, id) ||
      gzItem(a, id)->tree == GZ_UNBOUNDED_TREE)
    return GZ_FAST_REFUSED;
  GzStatus status = gzPlanMove(call.world, call.work, &call.filter, id, call.points);
  gzFastWrite(io, call.points[0]);
  return listCollisions(&call, status, b);
}

const GzFastCall gzFastWorldCalls[] = {
    {"rayCast", rayCast},     {"rayCastAny", rayCastAny},
    {"queryRect", queryRect}, {"queryPairs", queryPairs},
    {"update", update},       {"getPosition", getPosition},
    {"check", check},         {NULL, NULL},
};
