// fnv(text) gives the 64-bit FNV-1a hash as eight bytes, lowest first. Lua 5.1 has no such
// integers.
#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

static int hash(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  uint64_t sum = 14695981039346656037u;
  for (size_t i = 0; i < length; i++) sum = (sum ^ (unsigned char)text[i]) * 1099511628211u;
  char bytes[8];
  for (int i = 0; i < 8; i++) bytes[i] = (char)(sum >> 8 * i);
  lua_pushlstring(L, bytes, sizeof bytes);
  return 1;
}

int luaopen_fnv(lua_State *L) {
  lua_pushcfunction(L, hash);
  return 1;
}
