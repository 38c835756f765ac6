// Tables of options.
#include "world.h"

void gzCheckOptionNames(lua_State *L, int argument, const char *const *names) {
  luaL_checktype(L, argument, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, argument); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      gzArgumentError(L, argument, "options have names, but one key is a %s", luaL_typename(L, -2));
    const char *const *name = names;
    while (*name && strcmp(*name, lua_tostring(L, -2)) != 0) name++;
    if (!*name) gzArgumentError(L, argument, "unknown option '%s'", lua_tostring(L, -2));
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

double gzReadSetting(lua_State *L, int options, const char *name, double otherwise) {
  double value = otherwise;
  lua_getfield(L, options, name);
  const char *fault = lua_isnil(L, -1) ? NULL : gzReadNumber(L, -1, &value);
  if (fault || (value < 0 && !lua_isnil(L, -1)))
    gzArgumentError(L, options, "%s: %s", name, fault ? fault : "number is negative");
  lua_pop(L, 1);
  return value;
}
