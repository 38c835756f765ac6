// The C API from two threads, each with a Lua state of its own. It compiles as C and as C++.
#ifdef __cplusplus
#include <lua.hpp>
#else
#include <lauxlib.h>
#include <lualib.h>
#endif
#include <graze.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>

#define EXPECT(claim) ((claim) ? 0 : luaL_error(L, "%s fails", #claim))

static int checkNumberAsShape(lua_State *L) {
  lua_pushnumber(L, 1);
  return graze_checkShape(L, -1) != NULL;
}

static int exercise(lua_State *L) {
  const double rising[] = {0, 0, 2, 2}, falling[] = {0, 2, 2, 0}, bad[] = {0, NAN, 1, 1},
               ray[] = {-8, 0, 8, 0}, disc[] = {0, 0, 4};
  graze_Crossing crossing;
  graze_Hit hit;
  EXPECT(graze_intersect(rising, falling, &crossing) == GRAZE_HIT && crossing.x == 1 &&
         crossing.s == 0.5);
  EXPECT(graze_intersect(rising, bad, &crossing) == GRAZE_ERROR);

  graze_register(L);
  graze_Shape *circle = graze_pushShape(L, graze_pushNewShape(L, "circle", disc, 3));
  EXPECT(circle == graze_checkShape(L, -1) && graze_intersects(circle, graze_checkShape(L, -2)));
  EXPECT(graze_rayCastShape(circle, ray, &hit) == GRAZE_HIT && hit.x == -4 && hit.nx == -1 &&
         hit.t == 0.25);
  lua_setglobal(L, "circle");
  lua_pushcfunction(L, checkNumberAsShape);
  EXPECT(lua_pcall(L, 0, 0, 0) != 0);

  if (luaL_dostring(
          L, "local golden = require 'spec.support.golden' assert(golden.actual == "
             "golden.expected) require 'graze.tiled' "
             "local world = require('graze').newWorld() world:add('ball', circle) return world"))
    return lua_error(L);
  EXPECT(graze_rayCast(graze_checkWorld(L, -1), ray, graze_layer(L, -1, "default"), &hit) ==
             GRAZE_HIT &&
         hit.x == -4);
  EXPECT(graze_rayCast(graze_checkWorld(L, -1), ray, graze_layer(L, -1, "unused"), &hit) ==
         GRAZE_MISS);
  return 0;
}

static void *run(void *failed) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_pushcfunction(L, exercise);
  *(int *)failed = lua_pcall(L, 0, 0, 0);
  if (*(int *)failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return NULL;
}

int main(void) {
  pthread_t threads[2];
  int failed[2] = {1, 1};
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, run, &failed[i]);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  return failed[0] || failed[1];
}
