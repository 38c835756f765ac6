// Userdata that keep Lua values alive, as fields of their user value.
#include "bind.h"

void *gzPushOwner(lua_State *L, size_t size, int fields, int metatable) {
  int first = lua_gettop(L) - fields + 1;
  void *block = lua_newuserdata(L, size);
  lua_createtable(L, fields, 0);
  for (int field = 1; field <= fields; field++) {
    lua_pushvalue(L, first + field - 1);
    lua_rawseti(L, -2, field);
  }
  lua_setuservalue(L, -2);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
  lua_replace(L, first);
  lua_settop(L, first);
  return block;
}

void gzPushFields(lua_State *L, int owner, int fields) {
  lua_getuservalue(L, owner);
  for (int field = 1; field <= fields; field++) lua_rawgeti(L, -field, field);
}
