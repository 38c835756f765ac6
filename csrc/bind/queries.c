// The questions that every pair of shapes answers.
#include "bind.h"

#include "../collide/contain.h"
#include "../collide/distance.h"
#include "../collide/intersections.h"
#include "../collide/overlap.h"
#include "../collide/penetration.h"
#include "../collide/ray_cast.h"
#include "../collide/sweep.h"

static int intersects(lua_State *L) {
  const GzShape *a, *b;
  gzCheckTwoShapes(L, &a, &b);
  lua_pushboolean(L, gzIntersects(a, b));
  return 1;
}

static int containsPoint(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  GzLocation place = gzLocate(shape, gzCheckVec(L, 2));
  lua_pushboolean(L, place != GZ_OUTSIDE);
  lua_pushboolean(L, place == GZ_ON_BOUNDARY);
  return 2;
}

static int distance(lua_State *L) {
  const GzShape *a, *b;
  gzCheckTwoShapes(L, &a, &b);
  GzNearest nearest = gzDistance(a, b);
  gzPushNumber(L, nearest.distance);
  gzPushVec(L, nearest.onA);
  return 3 + gzPushVec(L, nearest.onB);
}

static GzScratch *scratchWithSpare(lua_State *L, const GzShape *a, const GzShape *b) {
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  if (!gzReserve(&scratch->allocator, &scratch->input, gzSpareSize(a, b), 1))
    gzCheckStatus(L, GZ_NO_MEMORY);
  return scratch;
}

static int penetration(lua_State *L) {
  const GzShape *a, *b;
  gzCheckTwoShapes(L, &a, &b);
  GzScratch *scratch = scratchWithSpare(L, a, b);
  GzSeparation separation;
  bool found = gzPenetration(a, b, scratch->input.data, &separation);
  gzTrimScratch(scratch);
  if (!found) return gzPushMiss(L);
  gzPushNumber(L, -separation.distance);
  return 1 + gzPushVec(L, separation.normal);
}

int gzPushHit(lua_State *L, const GzHit *hit) {
  gzPushVec(L, hit->point);
  gzPushVec(L, hit->normal);
  gzPushNumber(L, hit->t);
  return 5;
}

static int sweep(lua_State *L) {
  const GzShape *a = gzCheckShape(L, 1), *b = gzCheckShape(L, 2);
  GzVec motion = gzCheckVec(L, 3);
  GzScratch *scratch = scratchWithSpare(L, a, b);
  GzHit hit;
  bool found = gzSweep(a, b, motion, scratch->input.data, &hit);
  gzTrimScratch(scratch);
  return found ? gzPushHit(L, &hit) : gzPushMiss(L);
}

static int rayCast(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  GzVec from = gzCheckVec(L, 2);
  GzHit hit;
  return gzRayCast(shape, from, gzCheckVec(L, 4), &hit) ? gzPushHit(L, &hit) : gzPushMiss(L);
}

static int closePoints(GzList *list, GzScratch *scratch, GzStatus status) {
  size_t count = status == GZ_OK ? scratch->output.count : 0;
  for (size_t i = 0; i < count; i++) gzListAddVec(list, ((const GzVec *)scratch->output.data)[i]);
  gzTrimScratch(scratch);
  gzCheckStatus(list->L, status);
  return gzCloseList(list, count);
}

static int intersections(lua_State *L) {
  const GzShape *a = gzCheckShape(L, 1), *b = gzCheckShape(L, 2);
  GzList list = gzOpenList(L, 3);
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  return closePoints(&list, scratch, gzIntersections(&scratch->allocator, a, b, &scratch->output));
}

static int selfIntersections(lua_State *L) {
  const GzShape *chain = gzCheckType(L, 1, GZ_CHAIN, "chain");
  GzList list = gzOpenList(L, 2);
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  return closePoints(
      &list, scratch,
      gzSelfIntersections(&scratch->allocator, chain, &scratch->input, &scratch->output));
}

const luaL_Reg gzQueryMethods[] = {
    {"intersects", intersects},
    {"containsPoint", containsPoint},
    {"distance", distance},
    {"penetration", penetration},
    {"sweep", sweep},
    {"rayCast", rayCast},
    {"intersections", intersections},
    {"selfIntersections", selfIntersections},
    {NULL, NULL},
};
