// An object with a C method that does nothing: the unit that moves are measured in.
#include <lua.h>

static int nothing(lua_State *L) {
  (void)L;
  return 0;
}

int luaopen_empty(lua_State *L) {
  lua_newuserdata(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushcfunction(L, nothing);
  lua_setfield(L, -2, "call");
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  return 1;
}
