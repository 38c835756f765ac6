// Working memory owned by the Lua state.
#include "bind.h"

GzAllocator gzAllocatorOf(lua_State *L) {
  GzAllocator allocator = {0};
  allocator.resize = lua_getallocf(L, &allocator.host);
  return allocator;
}

static int collect(lua_State *L) {
  GzScratch *scratch = lua_touserdata(L, 1);
  gzFreeWork(&scratch->allocator, &scratch->work);
  return 0;
}

void gzPushScratch(lua_State *L) {
  GzScratch *scratch = lua_newuserdata(L, sizeof *scratch);
  *scratch = (GzScratch){.allocator = gzAllocatorOf(L)};
  lua_newtable(L);
  lua_pushcfunction(L, collect);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
}

#ifndef LUA_GCISRUNNING
// In Lua 5.1 a step would restart a collector that has been stopped. Garbage of that size does not.
// It comes in pieces, since one allocation earns at most one kilobyte's worth of collecting.
static int makeGarbage(lua_State *L) {
  for (size_t pieces = *(const size_t *)lua_touserdata(L, 1) / 1024; pieces > 0; pieces--) {
    lua_newuserdata(L, 1024);
    lua_pop(L, 1);
  }
  return 0;
}
#endif

void gzReportMemory(lua_State *L, const GzAllocator *allocator, size_t *reported) {
  size_t held = allocator->held, before = *reported, taken = held - before;
  if (held < before) *reported = held;
  if (held < before + GZ_REPORTED_BYTES) return;
  *reported = held;
#ifndef LUA_GCISRUNNING
  if (lua_cpcall(L, makeGarbage, &taken)) lua_pop(L, 1);
#elif LUA_VERSION_NUM >= 505
  if (lua_gc(L, LUA_GCISRUNNING, 0) == 1) lua_gc(L, LUA_GCSTEP, taken);
#else
  if (lua_gc(L, LUA_GCISRUNNING, 0) == 1) lua_gc(L, LUA_GCSTEP, (int)(taken / 1024));
#endif
}
