// The entry point of graze.core, which lua/graze/init.lua turns into the public module.
#include "ffi/entry.h"

#include "../base/arithmetic.h"
#include "version.h"

extern const luaL_Reg gzConstructors[], gzGroupConstructor[], gzDerivingMethods[],
    gzAllPairsFunctions[], gzWorldFunctions[];
extern const luaL_Reg gzShapeMetamethods[], gzShapeMethods[], gzWorldMetamethods[],
    gzWorldMethods[];
extern const luaL_Reg gzCharacterConstructor[], gzCharacterMethods[], gzWatcherConstructor[],
    gzWatcherMethods[];
extern const luaL_Reg gzSnapshotMetamethods[], gzSavingMethods[], gzSerializingWorldMethods[],
    gzSerializingShapeMethods[], gzDeserializer[], gzPolygonFunctions[], gzNavigatorConstructor[],
    gzNavigatorMetamethods[], gzFieldConstructor[], gzFieldMetamethods[];
extern const GzPlainCall *const gzModuleCalls[], *const gzPoseCalls[], *const gzQueryCalls[],
                                                                           *const gzStraightCalls[];
extern const GzPlainCall *const gzWorldQueryCalls[],
    *const gzMoveCalls[], *const gzBodyCalls[], *const gzCharacterCalls[],
                                                    *const gzNavigatorCalls[],
                                                        *const gzFieldCalls[];

// The loader for LÖVE looks for this in the file.
#define LABEL "graze " GZ_VERSION " for Lua " GZ_TEXT(LUA_VERSION_NUM)

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

// The stack slots of the module as it is built: the upvalues, then these.
#define SLOT(upvalue) (lua_upvalueindex(0) - (upvalue))
enum { CORE = GZ_UPVALUES + 1, DESCRIPTIONS };

#define FUNCTIONS(...) ((const luaL_Reg *const[]){__VA_ARGS__, NULL})
#define CALLS(...) ((const GzPlainCall *const *const[]){__VA_ARGS__, NULL})

static void addFunctions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    gzPushFunction(L, functions->func);
    lua_setfield(L, -2, functions->name);
  }
}

static void pushTableOf(lua_State *L, const luaL_Reg *const *functions,
                        const GzPlainCall *const *const *calls) {
  lua_newtable(L);
  for (; *functions; functions++) addFunctions(L, *functions);
  for (; *calls; calls++) {
    for (const GzPlainCall *const *call = *calls; *call; call++) {
      gzPushFunction(L, (*call)->binding);
      lua_setfield(L, -2, (*call)->name);
      gzDescribeCall(L, *call, DESCRIPTIONS, SLOT(GZ_POOL(0)));
    }
  }
}

// Fills a metatable, and puts it in the core under its name.
static void defineType(lua_State *L, int metatable, const char *name, const luaL_Reg *metamethods,
                       const luaL_Reg *const *methods, const GzPlainCall *const *const *calls) {
  lua_pushvalue(L, SLOT(metatable));
  gzSetString(L, "__name", name);
  if (metamethods) addFunctions(L, metamethods);
  pushTableOf(L, methods, calls);
  lua_setfield(L, -2, "__index");
  lua_setfield(L, CORE, name);
}

static void pushUpvalues(lua_State *L) {
  gzPushScratch(L);
  while (lua_gettop(L) < SLOT(GZ_POOL(GZ_POOLS - 1))) lua_newtable(L);
  for (int i = 0; i < GZ_RESPONSES; i++) lua_pushstring(L, gzResponseNames[i]);
  for (int i = 0; i < GZ_KEYS; i++) lua_pushstring(L, gzKeyNames[i]);
  for (int pool = 0; pool < GZ_POOLS; pool++) {
    lua_pushvalue(L, SLOT(GZ_POOL(pool)));
    gzFillPool(L);
    lua_pop(L, 1);
  }
}

static void buildCore(lua_State *L) {
  lua_settop(L, 0);
  luaL_checkstack(L, 2 * GZ_UPVALUES + LUA_MINSTACK, NULL);
  pushUpvalues(L);
  while (lua_gettop(L) < DESCRIPTIONS) lua_newtable(L);

  defineType(L, GZ_SHAPE_METATABLE, "graze.Shape", gzShapeMetamethods,
             FUNCTIONS(gzShapeMethods, gzDerivingMethods, gzSerializingShapeMethods),
             CALLS(gzPoseCalls, gzQueryCalls, gzStraightCalls));
  defineType(L, GZ_WORLD_METATABLE, "graze.World", gzWorldMetamethods,
             FUNCTIONS(gzWorldMethods, gzWatcherConstructor, gzCharacterConstructor,
                       gzNavigatorConstructor, gzSavingMethods, gzSerializingWorldMethods),
             CALLS(gzWorldQueryCalls, gzMoveCalls, gzBodyCalls));
  defineType(L, GZ_CHARACTER_METATABLE, "graze.Character", NULL, FUNCTIONS(gzCharacterMethods),
             CALLS(gzCharacterCalls));
  defineType(L, GZ_WATCHER_METATABLE, "graze.Watcher", NULL, FUNCTIONS(gzWatcherMethods),
             CALLS(NULL));
  defineType(L, GZ_NAVIGATOR_METATABLE, "graze.Navigator", gzNavigatorMetamethods,
             FUNCTIONS(gzFieldConstructor), CALLS(gzNavigatorCalls));
  defineType(L, GZ_FIELD_METATABLE, "graze.Field", gzFieldMetamethods, FUNCTIONS(NULL),
             CALLS(gzFieldCalls));
  defineType(L, GZ_SNAPSHOT_METATABLE, "graze.Snapshot", gzSnapshotMetamethods, FUNCTIONS(NULL),
             CALLS(NULL));

  pushTableOf(L,
              FUNCTIONS(gzConstructors, gzGroupConstructor, gzAllPairsFunctions, gzWorldFunctions,
                        gzDeserializer),
              CALLS(gzModuleCalls));
  pushTableOf(L, FUNCTIONS(gzPolygonFunctions), CALLS(NULL));
  lua_setfield(L, -2, "polygon");
  gzSetString(L, "version", GZ_VERSION);
  gzSetString(L, "simd", gzKernels()->name);
  lua_setfield(L, CORE, "graze");
  lua_setfield(L, CORE, "calls");
  gzPushFfiFacts(L);
  lua_setfield(L, CORE, "ffi");
  lua_pushvalue(L, SLOT(GZ_SCRATCH));
  lua_setfield(L, CORE, "scratch");
  gzSetString(L, "label", LABEL);
}

#if LUA_VERSION_NUM == 501
// As it closes, Lua 5.1 unloads a library before it runs the finalizers of older objects, and
// LuaJIT then runs those of objects that finalizers have made. Both may call graze, so its handle
// loses the finalizer that would unload it.
static void stayLoaded(lua_State *L) {
  for (lua_pushnil(L); lua_next(L, LUA_REGISTRYINDEX); lua_pop(L, 1)) {
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (strncmp(key, "LOADLIB: ", 9) != 0 || !strstr(key, "graze") || !lua_isuserdata(L, -1))
      continue;
    lua_pushnil(L);
    lua_setmetatable(L, -2);
  }
}
#endif

// A state has one core, so shapes are the same however often and by whatever name it is loaded.
EXPORT int luaopen_graze_core(lua_State *L) {
  static const char key = 0;
#if LUA_VERSION_NUM > 501
  luaL_checkversion(L);
#endif
  lua_pushlightuserdata(L, (void *)&key);
  lua_rawget(L, LUA_REGISTRYINDEX);
  if (lua_istable(L, -1)) return 1;
  if (!gzArithmeticIsSound())
    return luaL_error(L, "graze needs IEEE arithmetic: build it without fast-math, unsafe math "
                         "optimizations or -ffp-contract=fast");
#if LUA_VERSION_NUM == 501
  stayLoaded(L);
#endif
  buildCore(L);
  lua_pushlightuserdata(L, (void *)&key);
  lua_pushvalue(L, CORE);
  lua_rawset(L, LUA_REGISTRYINDEX);
  return 1;
}
