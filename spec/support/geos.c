// GEOS for Lua: a second opinion on polygons. Geometries are given as well-known text.
#include <geos_c.h>
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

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

static GEOSGeometry *check(lua_State *L, int argument) {
  GEOSGeometry *geometry = GEOSGeomFromWKT(luaL_checkstring(L, argument));
  luaL_argcheck(L, geometry, argument, "GEOS cannot read it");
  return geometry;
}

static int isValid(lua_State *L) {
  GEOSGeometry *geometry = check(L, 1);
  lua_pushboolean(L, GEOSisValid(geometry) == 1);
  GEOSGeom_destroy(geometry);
  return 1;
}

// area(operation, a, b, grid), where a and b are collections that stand for their unions. Without a
// grid to round to, GEOS can lose whole pieces of nearly degenerate input. It gives nothing if GEOS
// fails.
static int area(lua_State *L) {
  static const char *const names[] = {"union", "difference", "intersection", "xor", NULL};
  GEOSGeometry *(*const operations[])(const GEOSGeometry *, const GEOSGeometry *, double) = {
      GEOSUnionPrec, GEOSDifferencePrec, GEOSIntersectionPrec, GEOSSymDifferencePrec};
  int operation = luaL_checkoption(L, 1, NULL, names);
  GEOSGeometry *all[5] = {check(L, 2), check(L, 3)};
  double size = 0, grid = luaL_checknumber(L, 4);
  bool found = (all[2] = GEOSUnaryUnionPrec(all[0], grid)) &&
               (all[3] = GEOSUnaryUnionPrec(all[1], grid)) &&
               (all[4] = operations[operation](all[2], all[3], grid)) && GEOSArea(all[4], &size);
  for (int i = 0; i < 5; i++) GEOSGeom_destroy(all[i]);
  lua_pushnumber(L, size);
  return found;
}

// missBuffer(shape, distance, join, cap, miterLimit, other) gives the area that is in just one of
// `other` and the shape's buffer.
static int missBuffer(lua_State *L) {
  static const char *const joins[] = {"round", "miter", "bevel", NULL}, *const caps[] = {
                                                                            "round", "flat",
                                                                            "square", NULL};
  int join = GEOSBUF_JOIN_ROUND + luaL_checkoption(L, 3, NULL, joins),
      cap = GEOSBUF_CAP_ROUND + luaL_checkoption(L, 4, NULL, caps);
  GEOSGeometry *all[4] = {check(L, 1), check(L, 6)};
  double size = 0;
  all[2] = GEOSBufferWithStyle(all[0], lua_tonumber(L, 2), 256, cap, join, lua_tonumber(L, 5));
  bool found =
      all[2] && (all[3] = GEOSSymDifferencePrec(all[1], all[2], 1e-9)) && GEOSArea(all[3], &size);
  for (int i = 0; i < 4; i++) GEOSGeom_destroy(all[i]);
  lua_pushnumber(L, size);
  return found;
}

// The length of a line that is within a polygon, or on its outline.
static int lengthWithin(lua_State *L) {
  GEOSGeometry *all[3] = {check(L, 1), check(L, 2)};
  double length = 0;
  bool found = (all[2] = GEOSIntersection(all[0], all[1])) && GEOSLength(all[2], &length);
  for (int i = 0; i < 3; i++) GEOSGeom_destroy(all[i]);
  lua_pushnumber(L, length);
  return found;
}

int luaopen_geos(lua_State *L) {
  static const luaL_Reg functions[] = {{"compare", compare},
                                       {"isValid", isValid},
                                       {"area", area},
                                       {"missBuffer", missBuffer},
                                       {"lengthWithin", lengthWithin}};
  initGEOS(NULL, NULL);
  lua_newtable(L);
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    lua_pushcfunction(L, functions[i].func);
    lua_setfield(L, -2, functions[i].name);
  }
  return 1;
}
