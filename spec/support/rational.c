// GMP's rationals for Lua: the arithmetic of the specs' oracle, which shares no code with graze.
#include <gmp.h>
#include <lauxlib.h>
#include <lua.h>

#define RATIONAL "rational"

static mpq_ptr push(lua_State *L) {
  mpq_ptr value = lua_newuserdata(L, sizeof(mpq_t));
  mpq_init(value);
  luaL_getmetatable(L, RATIONAL);
  lua_setmetatable(L, -2);
  return value;
}

static mpq_ptr check(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER) {
    mpq_set_d(push(L), lua_tonumber(L, index));
    lua_replace(L, index);
  }
  return luaL_checkudata(L, index, RATIONAL);
}

static int apply(lua_State *L, void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr)) {
  mpq_ptr a = check(L, 1), b = check(L, 2);
  operation(push(L), a, b);
  return 1;
}

static int add(lua_State *L) { return apply(L, mpq_add); }
static int subtract(lua_State *L) { return apply(L, mpq_sub); }
static int multiply(lua_State *L) { return apply(L, mpq_mul); }
static int divide(lua_State *L) {
  luaL_argcheck(L, mpq_sgn(check(L, 2)) != 0, 2, "division by zero");
  return apply(L, mpq_div);
}

static int compare(lua_State *L) {
  int order = mpq_cmp(check(L, 1), check(L, 2));
  lua_pushinteger(L, (order > 0) - (order < 0));
  return 1;
}

static int sign(lua_State *L) {
  lua_pushinteger(L, mpq_sgn(check(L, 1)));
  return 1;
}

static int toNumber(lua_State *L) {
  lua_pushnumber(L, mpq_get_d(check(L, 1)));
  return 1;
}

static int collect(lua_State *L) {
  mpq_clear(check(L, 1));
  return 0;
}

static int create(lua_State *L) {
  check(L, 1);
  lua_settop(L, 1);
  return 1;
}

int luaopen_rational(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"__add", add},    {"__sub", subtract},    {"__mul", multiply},
      {"__div", divide}, {"__gc", collect},      {"compare", compare},
      {"sign", sign},    {"toNumber", toNumber}, {NULL, NULL},
  };
  luaL_newmetatable(L, RATIONAL);
  for (const luaL_Reg *method = methods; method->name; method++) {
    lua_pushcfunction(L, method->func);
    lua_setfield(L, -2, method->name);
  }
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, create);
  return 1;
}
