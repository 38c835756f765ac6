// The entry point of graze.core, which lua/graze/init.lua turns into the public module.
#include "fast.h"

#include "../index/tree.h"

#define VERSION "0.1.0"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

// Stack slots while the module is being built. The upvalues come first.
enum { SHAPE_METATABLE = 1, SCRATCH, CORE };

static void addFunctions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    for (int upvalue = 1; upvalue <= GZ_UPVALUES; upvalue++) lua_pushvalue(L, upvalue);
    lua_pushcclosure(L, functions->func, GZ_UPVALUES);
    lua_setfield(L, -2, functions->name);
  }
}

static void setString(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

// Lua gets the address of each function pointer, as C keeps code and data pointers apart.
static void setFastCalls(lua_State *L, const char *key, const GzFastCall *calls) {
  lua_newtable(L);
  for (; calls->name; calls++) {
    lua_pushlightuserdata(L, (void *)&calls->call);
    lua_setfield(L, -2, calls->name);
  }
  lua_setfield(L, -2, key);
}

EXPORT int luaopen_graze_core(lua_State *L) {
  lua_settop(L, 0);
  lua_newtable(L);
  gzPushScratch(L);
  lua_newtable(L);
  setFastCalls(L, "shapeCalls", gzFastShapeCalls);

  lua_pushvalue(L, SHAPE_METATABLE);
  setString(L, "__name", "graze.Shape");
  addFunctions(L, gzShapeMetamethods);
  lua_newtable(L);
  addFunctions(L, gzShapeMethods);
  addFunctions(L, gzQueryMethods);
  addFunctions(L, gzStraightMethods);
  lua_setfield(L, -2, "__index");
  lua_setfield(L, CORE, "shapeMetatable");

  lua_newtable(L);
  addFunctions(L, gzConstructors);
  addFunctions(L, gzStraightFunctions);
  addFunctions(L, gzAllPairsFunctions);
  setString(L, "version", VERSION);
  setString(L, "simd", gzKernels()->name);
  lua_setfield(L, CORE, "graze");
  return 1;
}
