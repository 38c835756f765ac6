// The entry point of graze.core, which lua/graze/init.lua turns into the public module.
#include "fast.h"
#include "version.h"
#include "world.h"

#define TEXT(number) #number
// The loader for LÖVE looks for this in the file.
#define LABEL(lua) "graze " GZ_VERSION " for Lua " TEXT(lua)

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

// While the module is built, each upvalue is in the stack slot of its number.
#define SLOT(upvalue) (lua_upvalueindex(0) - (upvalue))
enum { CORE = GZ_UPVALUES + 1 };

static void addFunctions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    for (int upvalue = 1; upvalue <= GZ_UPVALUES; upvalue++) lua_pushvalue(L, upvalue);
    lua_pushcclosure(L, functions->func, GZ_UPVALUES);
    lua_setfield(L, -2, functions->name);
  }
}

static void pushTableOf(lua_State *L, const luaL_Reg *const *lists) {
  lua_newtable(L);
  for (; *lists; lists++) addFunctions(L, *lists);
}

static void setString(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

// Fills a metatable, and puts it in the core under its name.
static void defineType(lua_State *L, int metatable, const char *name, const luaL_Reg *metamethods,
                       const luaL_Reg *const *methods) {
  lua_pushvalue(L, SLOT(metatable));
  setString(L, "__name", name);
  if (metamethods) addFunctions(L, metamethods);
  pushTableOf(L, methods);
  lua_setfield(L, -2, "__index");
  lua_setfield(L, CORE, name);
}

// Lua gets the address of each function pointer, as C keeps code and data pointers apart.
static void setFastCalls(lua_State *L, const char *key, const GzFastCall *calls) {
  lua_newtable(L);
  for (; calls->name; calls++) {
    lua_pushlightuserdata(L, (void *)&calls->call);
    lua_setfield(L, -2, calls->name);
  }
  lua_setfield(L, CORE, key);
}

#define LISTS(...) ((const luaL_Reg *const[]){__VA_ARGS__, NULL})

static void buildCore(lua_State *L) {
  lua_settop(L, 0);
  luaL_checkstack(L, 2 * GZ_UPVALUES + LUA_MINSTACK, NULL);
  gzPushScratch(L);
  while (lua_gettop(L) < SLOT(GZ_WATCHER_METATABLE)) lua_newtable(L);
  gzPushRecordUpvalues(L);
  lua_newtable(L);

  defineType(L, GZ_SHAPE_METATABLE, "graze.Shape", gzShapeMetamethods,
             LISTS(gzShapeMethods, gzQueryMethods, gzStraightMethods));
  defineType(L, GZ_WORLD_METATABLE, "graze.World", gzWorldMetamethods,
             LISTS(gzWorldMethods, gzWorldQueryMethods, gzWatcherConstructor, gzMoveMethods));
  defineType(L, GZ_CHARACTER_METATABLE, "graze.Character", NULL, LISTS(gzCharacterMethods));
  defineType(L, GZ_WATCHER_METATABLE, "graze.Watcher", NULL, LISTS(gzWatcherMethods));
  setFastCalls(L, "shapeCalls", gzFastShapeCalls);
  setFastCalls(L, "worldCalls", gzFastWorldCalls);
  lua_pushvalue(L, SLOT(GZ_COLLISION_POOL));
  lua_setfield(L, CORE, "collisionPool");

  pushTableOf(L, LISTS(gzConstructors, gzStraightFunctions, gzAllPairsFunctions, gzWorldFunctions));
  setString(L, "version", GZ_VERSION);
  setString(L, "simd", gzKernels()->name);
  lua_setfield(L, CORE, "graze");
  setString(L, "label", LABEL(LUA_VERSION_NUM));
}

// A state has one core, so shapes are the same however often and by whatever name it is loaded.
EXPORT int luaopen_graze_core(lua_State *L) {
  static const char key = 0;
#if LUA_VERSION_NUM > 501
  luaL_checkversion(L);
#endif
  lua_pushlightuserdata(L, (void *)&key);
  lua_rawget(L, LUA_REGISTRYINDEX);
  if (lua_istable(L, -1)) return 1;
  buildCore(L);
  lua_pushlightuserdata(L, (void *)&key);
  lua_pushvalue(L, CORE);
  lua_rawset(L, LUA_REGISTRYINDEX);
  return 1;
}
