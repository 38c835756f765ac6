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
// One allocation earns at most a kilobyte's worth of collecting, so the garbage comes in pieces.
static int makeGarbage(lua_State *L) {
  for (size_t pieces = *(const size_t *)lua_touserdata(L, 1) / 1024; pieces > 0; pieces--) {
    lua_newuserdata(L, 1024);
    lua_pop(L, 1);
  }
  return 0;
}

// In Lua 5.1 a step would restart a collector that has been stopped. Garbage of that size does not.
static void stepCollector(lua_State *L, size_t bytes) {
  if (lua_cpcall(L, makeGarbage, &bytes)) lua_pop(L, 1);
}
#else
static void stepCollector(lua_State *L, size_t bytes) {
  if (lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;
#if LUA_VERSION_NUM >= 504
  // A generational collector frees old objects only once Lua's own memory has doubled. Leaving and
  // entering that mode does so now, and an incremental collector is left as it is.
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  scratch->grown += bytes;
  if (scratch->grown / 1024 > (size_t)lua_gc(L, LUA_GCCOUNT, 0)) {
    scratch->grown = 0;
    if (lua_gc(L, LUA_GCINC, 0, 0, 0) == LUA_GCGEN) lua_gc(L, LUA_GCGEN, 0, 0);
  }
#endif
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, bytes);
#else
  lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
#endif
}
#endif

void gzReportMemory(lua_State *L, const GzAllocator *allocator, size_t *reported) {
  size_t held = allocator->held, before = *reported;
  if (held < before) *reported = held;
  if (!gzIsWorthReporting(allocator, before)) return;
  *reported = held;
  stepCollector(L, held - before);
}
