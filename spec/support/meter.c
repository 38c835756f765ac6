// Stands between Lua and its allocator, to count bytes and to fail on demand.
#include <lauxlib.h>
#include <lua.h>

typedef struct {
  lua_Alloc real;
  void *host;
  long long bytes, peak, allowed;
} Meter;

static void *metered(void *context, void *block, size_t oldSize, size_t newSize) {
  Meter *meter = context;
  long long growth = (long long)newSize - (block ? (long long)oldSize : 0);
  if (growth > 0 && meter->allowed-- <= 0) return NULL;
  meter->bytes += growth;
  if (meter->bytes > meter->peak) meter->peak = meter->bytes;
  return meter->real(meter->host, block, oldSize, newSize);
}

static Meter meter;

static int call(lua_State *L) {
  long long before = meter.peak = meter.bytes;
  meter.allowed = (long long)luaL_optnumber(L, 2, 1e18);
  lua_pushvalue(L, 1);
  int failed = lua_pcall(L, 0, 0, 0);
  meter.allowed = (long long)1e18;
  if (!failed) lua_pushnil(L);
  lua_pushnumber(L, (double)(meter.peak - before));
  return 2;
}

static int bytes(lua_State *L) {
  lua_pushnumber(L, (double)meter.bytes);
  return 1;
}

static int restore(lua_State *L) {
  lua_setallocf(L, meter.real, meter.host);
  return 0;
}

// meter.call(f [, allocations]) calls f, failing each allocation after that many. It gives the
// error or nil, and the peak of extra bytes. meter.bytes() is the running total. Load it before
// graze.
int luaopen_meter(lua_State *L) {
  meter.real = lua_getallocf(L, &meter.host);
  meter.allowed = (long long)1e18;
  lua_setallocf(L, metered, &meter);
  // Lua must have its own allocator back before it unloads this library.
  lua_newuserdata(L, 1);
  lua_newtable(L);
  lua_pushcfunction(L, restore);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_setfield(L, LUA_REGISTRYINDEX, "meter");

  lua_newtable(L);
  lua_pushcfunction(L, call);
  lua_setfield(L, -2, "call");
  lua_pushcfunction(L, bytes);
  lua_setfield(L, -2, "bytes");
  return 1;
}
