// Lists of points: a flat table, a table of {x=, y=} or {x, y}, or numbers as arguments.
#include "bind.h"

GzPointReader gzOpenPoints(lua_State *L, int argument, uint32_t least) {
  GzPointReader list = {
      .argument = argument, .next = argument + 1, .inTable = lua_istable(L, argument)};
  size_t length;
  if (list.inTable) {
    length = lua_rawlen(L, argument);
    lua_rawgeti(L, argument, 1);
    list.nested = length > 0 && !lua_isstring(L, -1);
    lua_pop(L, 1);
  } else {
    if (!lua_isstring(L, argument)) gzTypeError(L, argument, "list of points");
    // A hole, or a chain's `closed`, ends the numbers.
    int last = lua_gettop(L);
    while (lua_isnil(L, last)) last--;
    while (list.next <= last && !lua_istable(L, list.next) && !lua_isboolean(L, list.next))
      list.next++;
    length = (size_t)(list.next - argument);
  }
  size_t count = list.nested ? length : length / 2;
  if (count > GZ_MAX_POINTS)
    gzArgumentError(L, argument, "too many points: the limit is %d", GZ_MAX_POINTS);
  if (!list.nested && length % 2 != 0)
    gzArgumentError(L, argument, "a point takes two numbers, but the list has %d", (int)length);
  if (count < least)
    gzArgumentError(L, argument, "at least %d points expected, got %d", (int)least, (int)count);
  list.count = (uint32_t)count;
  return list;
}

bool gzPushCoordinates(lua_State *L) {
  int point = lua_gettop(L);
  if (lua_type(L, point) < LUA_TTABLE || lua_isfunction(L, point)) return false;
  if (lua_istable(L, point) && lua_rawlen(L, point) > 0) {
    if (lua_rawlen(L, point) != 2) return false;
    lua_rawgeti(L, point, 2);
    lua_rawgeti(L, point, 1);
  } else {
    lua_getfield(L, point, "y");
    lua_getfield(L, point, "x");
  }
  lua_remove(L, point);
  return true;
}

void gzReadPoints(lua_State *L, const GzPointReader *list, GzVec *points) {
  int argument = list->argument;
  for (int i = 1; i <= (int)list->count; i++, points++) {
    if (!list->inTable) {
      *points = gzCheckVec(L, argument + 2 * i - 2);
    } else if (list->nested) {
      lua_rawgeti(L, argument, i);
      if (!gzPushCoordinates(L))
        gzArgumentError(L, argument, "at index %d: a point is {x, y} or {x = x, y = y}", i);
      points->x = gzPopNumber(L, argument, "x of point", i);
      points->y = gzPopNumber(L, argument, "y of point", i);
    } else {
      lua_rawgeti(L, argument, 2 * i);
      lua_rawgeti(L, argument, 2 * i - 1);
      points->x = gzPopNumber(L, argument, "at index", 2 * i - 1);
      points->y = gzPopNumber(L, argument, "at index", 2 * i);
    }
  }
}
