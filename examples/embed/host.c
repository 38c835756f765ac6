// A host that builds a level, lets a Lua script play in it, and then asks the same world.
//   cc host.c $(pkg-config --cflags --libs graze) -o host && ./host game.lua
#include <graze.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

enum { SCRIPT = 1, WORLD };

static void addWall(lua_State *L, const char *name, const char *type, const double *numbers,
                    size_t count) {
  lua_pushstring(L, name);
  graze_pushNewShape(L, type, numbers, count);
  graze_add(L, WORLD, "wall");
}

// graze raises Lua errors, so the host's work runs under lua_pcall.
static int play(lua_State *L) {
  graze_register(L);
  graze_World *world = graze_pushNewWorld(L);
  addWall(L, "floor", "rectangle", (double[]){0, 100, 300, 10}, 4);
  addWall(L, "cliff", "polygon", (double[]){200, 100, 200, 0, 300, 0, 300, 100}, 8);

  if (luaL_loadfile(L, lua_tostring(L, SCRIPT))) return lua_error(L);
  lua_pushvalue(L, WORLD);
  lua_call(L, 1, 0);

  const double sight[] = {0, 90, 300, 90};
  const uint64_t filters[] = {GRAZE_ALL_LAYERS, graze_layer(L, WORLD, "wall")};
  for (int i = 0; i < 2; i++) {
    graze_Hit hit;
    if (graze_rayCast(world, sight, filters[i], &hit) != GRAZE_HIT) continue;
    graze_pushItem(L, WORLD, hit.item);
    printf("the host sees the %s at %g, %g\n", lua_tostring(L, -1), hit.x, hit.y);
  }
  return 0;
}

int main(int count, char **arguments) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_pushcfunction(L, play);
  lua_pushstring(L, count > 1 ? arguments[1] : "game.lua");
  int failed = lua_pcall(L, 1, 0, 0);
  if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
