// Reading arguments and raising errors.
#include "bind.h"

#include "../bodies/step.h"
#include "../collide/all_pairs.h"
#include "../path/wavefront.h"
#include "../polygon/edges.h"

#include <stdarg.h>

void gzArgumentError(lua_State *L, int argument, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = lua_pushvfstring(L, format, values);
  va_end(values);
  luaL_argerror(L, argument, message);
  abort(); // not reached, but Lua's headers do not say so
}

void gzTypeError(lua_State *L, int argument, const char *expected) {
  gzArgumentError(L, argument, "%s expected, got %s", expected, luaL_typename(L, argument));
}

void gzRaiseStatus(lua_State *L, GzStatus status) {
  if (status == GZ_NO_MEMORY) luaL_error(L, "not enough memory");
  if (status == GZ_TOO_MANY_RESULTS)
    luaL_error(L, "too many results: the limit is %d", GZ_MAX_RESULTS);
  if (status == GZ_TOO_MANY_POINTS)
    luaL_error(L, "too many points: the limit is %d in one polygon, and %d in all", GZ_MAX_POINTS,
               GZ_MAX_EDGES);
  if (status == GZ_TOO_MANY_CROSSINGS)
    luaL_error(L, "too many crossings: the limit is %d", GZ_MAX_CROSSINGS);
  if (status == GZ_TOO_MANY_CONTACTS)
    luaL_error(L,
               "too many bodies on one spot: the limit is %d contacts, and %d more for each body",
               GZ_MOST_CONTACTS, GZ_CONTACTS_A_BODY);
  if (status == GZ_TOO_MANY_BORDERS) luaL_error(L, GZ_SPACING_FAULT);
  if (status == GZ_TOO_MANY_VIEWS)
    luaL_error(
        L,
        "the field is too large: give it a range, or its navigator a larger tolerance or spacing");
  if (status == GZ_BAD_LINK)
    luaL_error(L, "an item in a layer of links must be a segment or a chain");
  if (status == GZ_TOO_FAR) luaL_error(L, "a point of the result would be larger than 1e30");
  luaL_error(L, "too many overlapping bounding boxes: the limit is %d pairs", GZ_MAX_BOX_PAIRS);
  abort();
}

const char *gzReadNumber(lua_State *L, int index, double *number) {
  double value = lua_tonumber(L, index);
  *number = gzFlush(value);
  if (value == 0 && !lua_isnumber(L, index))
    return lua_pushfstring(L, "number expected, got %s", luaL_typename(L, index));
  if (gzInRange(value)) return NULL;
  return isnan(value)   ? "number is NaN"
         : isinf(value) ? "number is infinite"
                        : "number is larger than 1e30";
}

double gzCheckAnyNumber(lua_State *L, int argument) {
  double number;
  const char *fault = gzReadNumber(L, argument, &number);
  if (fault) gzArgumentError(L, argument, "%s", fault);
  return number;
}

double gzPopNumber(lua_State *L, int argument, const char *where, int index) {
  double number;
  const char *fault = gzReadNumber(L, -1, &number);
  if (fault) gzArgumentError(L, argument, "%s %d: %s", where, index, fault);
  lua_pop(L, 1);
  return number;
}

GzVec gzCheckVec(lua_State *L, int argument) {
  double x = gzCheckNumber(L, argument);
  return gzVec(x, gzCheckNumber(L, argument + 1));
}

double gzOptNumber(lua_State *L, int argument, double otherwise) {
  return lua_isnoneornil(L, argument) ? otherwise : gzCheckNumber(L, argument);
}

double gzCheckSize(lua_State *L, int argument, const char *name) {
  double size = gzCheckNumber(L, argument);
  if (size < 0) gzArgumentError(L, argument, "%s is negative", name);
  return size;
}
