// Working memory owned by the Lua state.
#include "bind.h"

enum { KEPT_BYTES = 1 << 16 };

GzAllocator gzAllocatorOf(lua_State *L) {
  GzAllocator allocator = {0};
  allocator.resize = lua_getallocf(L, &allocator.host);
  return allocator;
}

static void release(GzScratch *scratch) {
  gzFreeArray(&scratch->allocator, &scratch->input);
  gzFreeArray(&scratch->allocator, &scratch->output);
}

static int collect(lua_State *L) {
  release(lua_touserdata(L, 1));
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

void gzTrimScratch(GzScratch *scratch) {
  if (scratch->allocator.held > KEPT_BYTES) release(scratch);
}
