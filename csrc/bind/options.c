// Tables of options.
#include "world.h"

static bool isOption(const char *key, const GzOption *table, const char *const *others) {
  for (; table && table->name; table++)
    if (!strcmp(table->name, key)) return true;
  while (*others && strcmp(*others, key) != 0) others++;
  return *others;
}

void gzCheckOptionNames(lua_State *L, int argument, const GzOption *table,
                        const char *const *others) {
  luaL_checktype(L, argument, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, argument); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      gzArgumentError(L, argument, "options have names, but one key is a %s", luaL_typename(L, -2));
    if (!isOption(lua_tostring(L, -2), table, others))
      gzArgumentError(L, argument, "unknown option '%s'", lua_tostring(L, -2));
  }
}

GzVec gzPopDirection(lua_State *L, int argument, const char *name) {
  GzVec direction = {0, 0};
  const char *fault = gzPushCoordinates(L) ? gzReadNumber(L, -1, &direction.x) : "{x, y} expected";
  if (!fault) fault = gzReadNumber(L, -2, &direction.y);
  if (!fault && gzIsZero(direction)) fault = "a direction cannot be 0, 0";
  if (fault) gzArgumentError(L, argument, "%s: %s", name, fault);
  lua_pop(L, 2);
  return gzUnit(direction);
}

static double popSize(lua_State *L, int argument, const char *name) {
  double value;
  const char *fault = gzReadNumber(L, -1, &value);
  if (fault || value < 0)
    gzArgumentError(L, argument, "%s: %s", name, fault ? fault : "number is negative");
  lua_pop(L, 1);
  return value;
}

double gzReadSetting(lua_State *L, int options, const char *name, double otherwise) {
  lua_getfield(L, options, name);
  if (!lua_isnil(L, -1)) return popSize(L, options, name);
  lua_pop(L, 1);
  return otherwise;
}

// Pops an option's value into its field.
static void popOption(lua_State *L, int argument, const GzOption *option, void *field) {
  if (option->kind == GZ_DIRECTION) {
    *(GzVec *)field = gzPopDirection(L, argument, option->name);
    return;
  }
  if (option->kind == GZ_FLAG) {
    if (!lua_isboolean(L, -1))
      gzArgumentError(L, argument, "%s must be true or false, not a %s", option->name,
                      luaL_typename(L, -1));
    *(bool *)field = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return;
  }
  double value = *(double *)field = popSize(L, argument, option->name);
  if (option->kind == GZ_SLOPE && value > GZ_PI / 2)
    gzArgumentError(L, argument, "%s is in radians, and at most math.pi / 2", option->name);
}

void gzReadOptions(lua_State *L, int argument, const GzOption *table, void *options) {
  for (const GzOption *option = table; option->name; option++) {
    lua_getfield(L, argument, option->name);
    lua_isnil(L, -1) ? lua_pop(L, 1) : popOption(L, argument, option, gzOptionIn(options, option));
  }
}
