// Runs a script with graze built in, for targets that load no shared library.
#include "graze.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

int main(int count, char **arguments) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  graze_register(L);
  int failed = count < 2 || luaL_dofile(L, arguments[1]);
  if (failed) fprintf(stderr, "%s\n", count < 2 ? "usage: host SCRIPT" : lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
