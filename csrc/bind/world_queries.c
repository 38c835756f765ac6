// Asking a world.
#include "world.h"

#include "../visibility/visibility.h"
#include "../world/overlaps.h"

// For a query whose last argument is its filter.
static GzFilter *openQuery(lua_State *L, GzQuery *query, int filter) {
  lua_settop(L, filter);
  gzOpenQuery(L, query, 1);
  return gzReadFilter(query, 0, filter);
}

// For one whose filter is followed by `out`.
static GzFilter *openWithList(lua_State *L, GzQuery *query, int filter, GzList *list) {
  *list = gzOpenList(L, filter + 1);
  gzOpenQuery(L, query, 1);
  return gzReadFilter(query, 0, filter);
}

static int closeHit(const GzQuery *query, GzStatus status, uint32_t id, const GzHit *hit) {
  gzCloseQuery(query, status);
  if (id == GZ_NO_ITEM) return gzPushMiss(query->L);
  gzPushItem(query->L, query->table, id);
  return 1 + (hit ? gzPushHit(query->L, hit) : 0);
}

static int closeItems(GzList *list, const GzQuery *query, GzStatus status, size_t each) {
  gzCloseQuery(query, status);
  const GzArray *ids = &query->work->results;
  for (size_t i = 0; i < ids->count; i++) {
    gzPushItem(list->L, query->table, ((const uint32_t *)ids->data)[i]);
    gzListAdd(list);
  }
  return gzCloseList(list, ids->count / each);
}

static int closePoints(GzList *list, const GzQuery *query, GzStatus status) {
  gzCloseQuery(query, status);
  const GzArray *points = &query->work->results;
  for (size_t i = 0; i < points->count; i++) gzListAddVec(list, ((const GzVec *)points->data)[i]);
  return gzCloseList(list, points->count);
}

static int castRay(lua_State *L, GzHit *hit) {
  GzQuery query;
  GzFilter *filter = openQuery(L, &query, 6);
  GzVec from = gzCheckVec(L, 2), to = gzCheckVec(L, 4);
  return closeHit(&query, GZ_OK, gzCastRay(query.world, filter, from, to, hit), hit);
}

static int rayCast(lua_State *L) { return castRay(L, &(GzHit){0}); }
static int rayCastAny(lua_State *L) { return castRay(L, NULL); }

static int rayCastAll(lua_State *L) {
  GzQuery query;
  GzList list;
  GzFilter *filter = openWithList(L, &query, 6, &list);
  GzVec from = gzCheckVec(L, 2), to = gzCheckVec(L, 4);
  gzCloseQuery(&query, gzCastRayAll(query.world, query.work, filter, from, to));
  return gzCloseHits(&list, &query, query.work->results.data, query.work->results.count);
}

static int rayBounce(lua_State *L) {
  GzQuery query;
  GzList list;
  GzFilter *filter = openWithList(L, &query, 8, &list);
  GzVec from = gzCheckVec(L, 2), direction = gzCheckVec(L, 4);
  double distance = gzCheckSize(L, 6, "distance"), bounces = gzCheckSize(L, 7, "maxBounces");
  if (gzIsZero(direction))
    gzArgumentError(L, 4, "a ray needs a direction, but dx and dy are both 0");
  if (bounces > GZ_MAX_BOUNCES)
    gzArgumentError(L, 7, "too many bounces: the limit is %d", GZ_MAX_BOUNCES);
  return closePoints(
      &list, &query,
      gzBounceRay(query.world, query.work, filter, from, direction, distance, (uint32_t)bounces));
}

// A filter may move the shape in a query, which gives odd answers but never changes its size.
static int sweep(lua_State *L) {
  GzQuery query;
  GzFilter *filter = openQuery(L, &query, 5);
  const GzShape *shape = gzCheckShape(L, 2);
  uint32_t id;
  GzHit hit;
  GzStatus status =
      gzCastShape(query.world, query.work, filter, shape, gzCheckVec(L, 3), &id, &hit);
  return closeHit(&query, status, id, &hit);
}

static int listMeeting(lua_State *L, int filterArgument, const GzShape *shape) {
  GzQuery query;
  GzList list;
  GzFilter *filter = openWithList(L, &query, filterArgument, &list);
  return closeItems(&list, &query, gzQueryShape(query.world, query.work, filter, shape), 1);
}

// The world comes first, so that a call with a dot for a colon is told so.
static GzVec checkPlace(lua_State *L) {
  gzCheckUserdata(L, 1, GZ_WORLD_METATABLE, "world");
  return gzCheckVec(L, 2);
}

static int queryPoint(lua_State *L) {
  GzSmallShape small;
  GzVec point = checkPlace(L);
  return listMeeting(L, 4, gzSmallCapsule(&small, point, point, 0));
}

static int queryRect(lua_State *L) {
  GzSmallShape small;
  GzVec corner = checkPlace(L), size;
  size.x = gzCheckSize(L, 4, "width");
  size.y = gzCheckSize(L, 5, "height");
  return listMeeting(L, 6, gzSmallBox(&small, (GzBox){corner, gzFlushVec(gzAdd(corner, size))}));
}

static int queryShape(lua_State *L) {
  gzCheckUserdata(L, 1, GZ_WORLD_METATABLE, "world");
  return listMeeting(L, 3, gzCheckShape(L, 2));
}

static int getItems(lua_State *L) {
  GzQuery query;
  GzList list = gzOpenList(L, 2);
  gzOpenQuery(L, &query, 1);
  return closeItems(&list, &query,
                    gzQueryShape(query.world, query.work, &(GzFilter){UINT64_MAX, NULL}, NULL), 1);
}

static int queryPairs(lua_State *L) {
  GzQuery query;
  GzList list;
  GzFilter *second = openWithList(L, &query, 3, &list), *first = gzReadFilter(&query, 1, 2);
  return closeItems(&list, &query, gzQueryPairs(query.world, query.work, first, second), 2);
}

static int nearest(lua_State *L) {
  GzQuery query;
  GzFilter *filter = openQuery(L, &query, 4);
  GzNearest found;
  uint32_t id = gzNearestItem(query.world, filter, gzCheckVec(L, 2), &found);
  closeHit(&query, GZ_OK, id, NULL);
  if (id == GZ_NO_ITEM) return 1;
  gzPushNumber(L, found.distance);
  return 2 + gzPushVec(L, found.onB);
}

static int see(lua_State *L, bool cone) {
  GzQuery query;
  GzList list;
  GzFilter *filter = openWithList(L, &query, cone ? 7 : 5, &list);
  GzView view = {gzCheckVec(L, 2), 0, 0, INFINITY};
  view.radius = gzCheckSize(L, 4, "radius");
  if (cone) view.angle = gzCheckNumber(L, 5);
  if (cone) view.spread = gzCheckSize(L, 6, "spread");
  return closePoints(&list, &query, gzVisibility(query.world, query.work, filter, view));
}

static int visibility(lua_State *L) { return see(L, false); }
static int visibilityCone(lua_State *L) { return see(L, true); }

const luaL_Reg gzWorldQueryMethods[] = {
    {"rayCast", rayCast},
    {"rayCastAny", rayCastAny},
    {"rayCastAll", rayCastAll},
    {"rayBounce", rayBounce},
    {"sweep", sweep},
    {"queryPoint", queryPoint},
    {"queryRect", queryRect},
    {"queryShape", queryShape},
    {"getItems", getItems},
    {"queryPairs", queryPairs},
    {"nearest", nearest},
    {"visibility", visibility},
    {"visibilityCone", visibilityCone},
    {NULL, NULL},
};
