// The public C API. Only the static library has it.
#include "graze.h"
#include "bind/world.h"
#include "collide/overlap.h"
#include "collide/ray_cast.h"

int luaopen_graze_core(lua_State *L);

// The Lua modules as name, source, name, source, ..., NULL. The build writes them.
extern const char *const gzLuaModules[];

void graze_register(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_graze_core);
  lua_setfield(L, -2, "graze.core");
  for (const char *const *module = gzLuaModules; *module; module += 2) {
    if (luaL_loadbuffer(L, module[1], strlen(module[1]), module[0])) lua_error(L);
    lua_setfield(L, -2, module[0]);
  }
  lua_pop(L, 2);
}

static void pushFromCore(lua_State *L, const char *key) {
  luaL_checkstack(L, 8, NULL);
  lua_pushcfunction(L, luaopen_graze_core);
  lua_call(L, 0, 1);
  lua_getfield(L, -1, key);
  lua_remove(L, -2);
}

static int absolute(lua_State *L, int index) {
  return index < 0 && index > LUA_REGISTRYINDEX ? lua_gettop(L) + 1 + index : index;
}

static void *checkUserdata(lua_State *L, int index, const char *type) {
  index = absolute(L, index);
  pushFromCore(L, type);
  void *block = gzTestUserdata(L, index, lua_gettop(L));
  lua_pop(L, 1);
  if (!block) gzTypeError(L, index, type);
  return block;
}

graze_Shape *graze_checkShape(lua_State *L, int index) {
  return checkUserdata(L, index, "graze.Shape");
}
graze_World *graze_checkWorld(lua_State *L, int index) {
  return checkUserdata(L, index, "graze.World");
}

graze_Shape *graze_pushNewShape(lua_State *L, const char *type, const double *numbers,
                                size_t count) {
  pushFromCore(L, "graze");
  lua_pushfstring(L, "new%c%s", *type - 'a' + 'A', *type ? type + 1 : "");
  lua_rawget(L, -2);
  lua_remove(L, -2);
  bool listed = !strcmp(type, "polygon") || !strcmp(type, "chain");
  if (lua_isnil(L, -1) || !strcmp(type, "world")) luaL_error(L, "unknown type of shape '%s'", type);
  if (count > (listed ? 2 * GZ_MAX_POINTS : 6)) luaL_error(L, "too many numbers for a %s", type);
  if (listed) lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushnumber(L, numbers[i]);
    if (listed) lua_rawseti(L, -2, (int)i + 1);
  }
  lua_call(L, listed ? 1 : (int)count, 1);
  return lua_touserdata(L, -1);
}

graze_Shape *graze_pushShape(lua_State *L, const graze_Shape *shape) {
  size_t size = gzShapeSize((const GzShape *)shape);
  void *copy = memcpy(lua_newuserdata(L, size), shape, size);
  pushFromCore(L, "graze.Shape");
  lua_setmetatable(L, -2);
  return copy;
}

graze_World *graze_pushNewWorld(lua_State *L) {
  pushFromCore(L, "graze");
  lua_getfield(L, -1, "newWorld");
  lua_remove(L, -2);
  lua_call(L, 0, 1);
  return lua_touserdata(L, -1);
}

void graze_add(lua_State *L, int index, const char *layer) {
  index = absolute(L, index);
  graze_checkWorld(L, index);
  lua_getfield(L, index, "add");
  lua_insert(L, -3);
  lua_pushvalue(L, index);
  lua_insert(L, -3);
  lua_newtable(L);
  lua_pushstring(L, layer);
  lua_setfield(L, -2, "layer");
  lua_call(L, 4, 0);
}

uint64_t graze_layer(lua_State *L, int index, const char *name) {
  graze_checkWorld(L, index);
  lua_getuservalue(L, index);
  lua_rawgeti(L, -1, GZ_LAYERS);
  lua_getfield(L, -1, name);
  uint64_t bit = lua_isnumber(L, -1) ? (uint64_t)1 << lua_tointeger(L, -1) : 0;
  lua_pop(L, 3);
  return bit;
}

void graze_pushItem(lua_State *L, int index, uint32_t item) {
  if (!gzHasItem((const GzWorld *)graze_checkWorld(L, index), item))
    luaL_error(L, "the item is not in the world");
  lua_getuservalue(L, index);
  gzPushItem(L, -1, item);
  lua_remove(L, -2);
}

// Whether the numbers are all in range.
static bool readPoints(const double *numbers, GzVec *points, int count) {
  bool valid = true;
  for (int i = 0; i < count; i++, numbers += 2) {
    points[i] = gzFlushVec(gzVec(numbers[0], numbers[1]));
    valid &= gzVecInRange(points[i]);
  }
  return valid;
}

int graze_intersect(const double a[4], const double b[4], graze_Crossing *crossing) {
  GzVec ends[4];
  if (!readPoints(a, ends, 2) || !readPoints(b, ends + 2, 2)) return GRAZE_ERROR;
  GzStraight first = gzSegment(ends[0], ends[1]), second = gzSegment(ends[2], ends[3]);
  GzCrossing found;
  if (!gzSolve(&first, &second, &found)) return GRAZE_MISS;
  *crossing = (graze_Crossing){found.point.x, found.point.y, found.t, found.s};
  return GRAZE_HIT;
}

int graze_intersects(const graze_Shape *a, const graze_Shape *b) {
  return gzIntersects((const GzShape *)a, (const GzShape *)b);
}

static int report(graze_Hit *hit, const GzHit *found, uint32_t item) {
  *hit =
      (graze_Hit){found->point.x, found->point.y, found->normal.x, found->normal.y, found->t, item};
  return GRAZE_HIT;
}

int graze_rayCastShape(const graze_Shape *shape, const double ray[4], graze_Hit *hit) {
  GzVec ends[2];
  GzHit found;
  if (!readPoints(ray, ends, 2)) return GRAZE_ERROR;
  return gzRayCast((const GzShape *)shape, ends[0], ends[1], &found)
             ? report(hit, &found, GZ_NO_ITEM)
             : GRAZE_MISS;
}

int graze_rayCast(graze_World *world, const double ray[4], uint64_t layers, graze_Hit *hit) {
  GzVec ends[2];
  GzHit found;
  if (!readPoints(ray, ends, 2) || !gzBeginQuery((GzWorld *)world)) return GRAZE_ERROR;
  uint32_t item =
      gzCastRay((GzWorld *)world, &(GzFilter){.layers = layers}, ends[0], ends[1], &found);
  return item == GZ_NO_ITEM ? GRAZE_MISS : report(hit, &found, item);
}
