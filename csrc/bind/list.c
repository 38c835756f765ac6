// Lists returned to Lua.
#include "bind.h"

GzList gzOpenList(lua_State *L, int argument) {
  int type = lua_type(L, argument);
  if (type > LUA_TNIL && type != LUA_TTABLE) gzTypeError(L, argument, "table");
  lua_settop(L, type == LUA_TTABLE ? argument : argument - 1);
  if (type != LUA_TTABLE) lua_newtable(L);
  return (GzList){L, argument, 0};
}

void gzListAddVec(GzList *list, GzVec v) {
  gzPushNumber(list->L, v.x);
  gzListAdd(list);
  gzPushNumber(list->L, v.y);
  gzListAdd(list);
}

int gzCloseList(const GzList *list, size_t count) {
  lua_State *L = list->L;
  // Stopping at the first gap keeps a sparse table with a huge border from costing a huge loop.
  for (int stale = list->length + 1;; stale++) {
    lua_rawgeti(L, list->index, stale);
    if (lua_isnil(L, -1)) break;
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, list->index, stale);
  }
  lua_pushvalue(L, list->index);
  lua_pushinteger(L, (lua_Integer)count);
  return 2;
}
