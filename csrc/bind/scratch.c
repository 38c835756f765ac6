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

void gzReportMemory(lua_State *L, const GzAllocator *allocator, size_t *reported) {
  size_t held = allocator->held, before = *reported;
  if (held < before) *reported = held;
  if (held < before + 1024) return;
  *reported = held;
#ifdef LUA_GCISRUNNING
  if (lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;
#endif
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, held - before);
#else
  lua_gc(L, LUA_GCSTEP, (int)((held - before) / 1024));
#endif
}
