// graze.intersectAll.
#include "bind.h"

#include "../collide/all_pairs.h"

static void readNumbers(lua_State *L, double *numbers, int count) {
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, 1, i);
    numbers[i - 1] = gzPopNumber(L, 1, "at index", i);
  }
}

static void readObjects(lua_State *L, GzVec *ends, int count) {
  for (int i = 1; i <= count; i++, ends += 2) {
    lua_rawgeti(L, 1, i);
    const GzShape *shape = gzTestUserdata(L, -1, GZ_SHAPE_METATABLE);
    if (!shape || shape->type != GZ_SEGMENT)
      gzArgumentError(L, 1, "at index %d: segment expected, got %s", i,
                      shape ? gzTypeName(shape) : luaL_typename(L, -1));
    memcpy(ends, shape->points, 2 * sizeof *ends);
    lua_pop(L, 1);
  }
}

static uint32_t readSegments(lua_State *L, GzAllocator *allocator, GzPoints *ends) {
  size_t length = lua_rawlen(L, 1);
  lua_rawgeti(L, 1, 1);
  bool objects = lua_isuserdata(L, -1);
  if (lua_istable(L, -1))
    gzArgumentError(L, 1, "at index 1: number or segment expected, got table");
  size_t count = objects ? length : length / 4;
  if (count > GZ_MAX_IDS) gzArgumentError(L, 1, "too many segments: the limit is %d", GZ_MAX_IDS);
  if (!objects && length % 4 != 0)
    gzArgumentError(L, 1, "a segment takes four numbers, but the list has %d", (int)length);
  if (!GZ_RESERVE(allocator, ends, 2 * count)) gzRaiseStatus(L, GZ_NO_MEMORY);
  if (objects)
    readObjects(L, ends->data, (int)length);
  else
    readNumbers(L, (double *)ends->data, (int)length);
  return (uint32_t)count;
}

static int intersectAll(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  GzList list = gzOpenList(L, 2);
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  GzWork *work = gzTakeWork(&scratch->allocator, &scratch->work);
  if (!work) gzRaiseStatus(L, GZ_NO_MEMORY);
  uint32_t segments = readSegments(L, &scratch->allocator, &work->points);
  const GzVec *ends = work->points.data;
  GzStatus status = gzAllPairs(&scratch->allocator, (GzSegments){ends, segments, 2}, &work->keys);
  size_t count = status == GZ_OK ? work->keys.count : 0;
  const uint64_t *keys = work->keys.data;
  for (size_t i = 0; i < count; i++) {
    lua_pushinteger(L, (lua_Integer)(keys[i] >> 32) + 1);
    gzListAdd(&list);
    lua_pushinteger(L, (lua_Integer)(uint32_t)keys[i] + 1);
    gzListAdd(&list);
    gzListAddVec(&list, gzPairPoint(ends, keys[i]));
  }
  gzTrimScratch(scratch);
  gzCheckStatus(L, status);
  return gzCloseList(&list, count);
}

const luaL_Reg gzAllPairsFunctions[] = {{"intersectAll", intersectAll}, {NULL, NULL}};
