// GEOS for Lua: a second opinion on polygons. Geometries are given as well-known text.
#include <geos_c.h>
#include <lauxlib.h>
#include <lua.h>

// Gives whether the first is valid, whether the two intersect, and their distance.
static int compare(lua_State *L) {
  const char *first = luaL_checkstring(L, 1), *second = luaL_checkstring(L, 2);
  GEOSGeometry *a = GEOSGeomFromWKT(first), *b = GEOSGeomFromWKT(second);
  double distance;
  if (!a || !b || !GEOSDistance(a, b, &distance))
    return luaL_error(L, "GEOS refuses %s or %s", first, second);
  int valid = GEOSisValid(a) == 1;
  lua_pushboolean(L, valid);
  lua_pushboolean(L, valid && GEOSIntersects(a, b) == 1);
  lua_pushnumber(L, distance);
  GEOSGeom_destroy(a);
  GEOSGeom_destroy(b);
  return 3;
}

int luaopen_geos(lua_State *L) {
  initGEOS(NULL, NULL);
  lua_pushcfunction(L, compare);
  return 1;
}
