// Tables of options.
#include "world.h"

static bool isOption(const char *key, const GzOption *table, const char *const *others) {
  for (; table && table->name; table++)
    if (!strcmp(table->name, key)) return true;
  while (*others && strcmp(*others, key) != 0) others++;
  return *others;
}

void gzCheckOptionNames(lua_State *L, int argument, int index, const GzOption *table,
                        const char *const *others) {
  luaL_checktype(L, index, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      gzArgumentError(L, argument, "options have names, but one key is a %s", luaL_typename(L, -2));
    if (!isOption(lua_tostring(L, -2), table, others))
      gzArgumentError(L, argument, "unknown option '%s'", lua_tostring(L, -2));
  }
}

static GzVec popVector(lua_State *L, int argument, const char *name) {
  GzVec vector = {0, 0};
  const char *fault = gzPushCoordinates(L) ? gzReadNumber(L, -1, &vector.x) : "{x, y} expected";
  if (!fault) fault = gzReadNumber(L, -2, &vector.y);
  if (fault) gzArgumentError(L, argument, "%s: %s", name, fault);
  lua_pop(L, 2);
  return vector;
}

GzVec gzPopDirection(lua_State *L, int argument, const char *name) {
  GzVec direction = popVector(L, argument, name);
  if (gzIsZero(direction)) gzArgumentError(L, argument, "%s: a direction cannot be 0, 0", name);
  return gzUnit(direction);
}

static double popSetting(lua_State *L, int argument, const char *name) {
  double value;
  const char *fault = gzReadNumber(L, -1, &value);
  if (fault) gzArgumentError(L, argument, "%s: %s", name, fault);
  lua_pop(L, 1);
  return value;
}

static double popSize(lua_State *L, int argument, const char *name) {
  double value = popSetting(L, argument, name);
  if (value < 0) gzArgumentError(L, argument, "%s: number is negative", name);
  return value;
}

double gzReadSetting(lua_State *L, int options, const char *name, double otherwise) {
  lua_getfield(L, options, name);
  if (!lua_isnil(L, -1)) return popSize(L, options, name);
  lua_pop(L, 1);
  return otherwise;
}

// Reads the value on top of the stack into an option's field.
static void readOption(lua_State *L, int argument, const GzOption *option, void *field) {
  const char *name = option->name;
  bool unsets = !lua_toboolean(L, -1);
  switch (option->kind) {
  case GZ_FLAG:
    if (!lua_isboolean(L, -1))
      gzArgumentError(L, argument, "%s must be true or false, not a %s", name,
                      luaL_typename(L, -1));
    *(bool *)field = !unsets;
    break;
  case GZ_NUMBER: *(double *)field = popSetting(L, argument, name); break;
  case GZ_POSITIVE_NUMBER:
    if ((*(double *)field = popSetting(L, argument, name)) <= 0)
      gzArgumentError(L, argument, "%s must be above 0", name);
    break;
  case GZ_SIZE: *(double *)field = popSize(L, argument, name); break;
  case GZ_OPTIONAL_SIZE: *(double *)field = unsets ? GZ_UNSET : popSize(L, argument, name); break;
  case GZ_SLOPE:
    if ((*(double *)field = popSize(L, argument, name)) > GZ_PI / 2)
      gzArgumentError(L, argument, "%s is in radians, and at most math.pi / 2", name);
    break;
  case GZ_DIRECTION: *(GzVec *)field = gzPopDirection(L, argument, name); break;
  case GZ_VECTOR: *(GzVec *)field = unsets ? gzVec(0, 0) : popVector(L, argument, name); break;
  }
}

unsigned gzReadOptions(lua_State *L, int argument, int index, const GzOption *table,
                       void *options) {
  unsigned given = 0;
  for (int row = 0, top = lua_gettop(L); table[row].name; row++, lua_settop(L, top)) {
    lua_getfield(L, index, table[row].name);
    if (lua_isnil(L, -1)) continue;
    readOption(L, argument, &table[row], gzOptionIn(options, &table[row]));
    given |= 1u << row;
  }
  return given;
}

void gzPushVecAsList(lua_State *L, GzVec v) {
  lua_newtable(L);
  gzListAddVec(&(GzList){L, lua_gettop(L), 0}, v);
}

void gzGiveOptions(lua_State *L, const GzOption *table, const void *options) {
  for (const GzOption *option = table; option->name; option++) {
    const void *field = gzOptionIn(options, option);
    if ((option->kind == GZ_OPTIONAL_SIZE && *(const double *)field == GZ_UNSET) ||
        (option->kind == GZ_VECTOR && gzIsZero(*(const GzVec *)field)))
      continue;
    if (option->kind == GZ_FLAG)
      lua_pushboolean(L, *(const bool *)field);
    else if (option->kind >= GZ_DIRECTION)
      gzPushVecAsList(L, *(const GzVec *)field);
    else
      gzPushNumber(L, *(const double *)field);
    lua_setfield(L, -2, option->name);
  }
}
