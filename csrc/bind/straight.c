// Segments, rays and lines.
#include "bind.h"

#include "../query/overlap.h"
#include "../query/solve.h"

static const char *const kindNames[] = {"hit", "out-of-range", "parallel", "collinear"};

static GzShape checkPoints(lua_State *L, int argument, GzExtent extent) {
  GzVec start = gzCheckVec(L, argument);
  GzShape shape = {extent, {start, gzCheckVec(L, argument + 2)}};
  GzStraight straight = gzStraightOf(&shape);
  if (extent != GZ_SEGMENT && gzIsZero(gzHeading(&straight)))
    gzArgumentError(L, argument + 2,
                    extent == GZ_RAY ? "a ray needs a direction, but dx and dy are both 0"
                                     : "a line needs a direction, but its two points are the same");
  return shape;
}

static int newStraight(lua_State *L, GzExtent extent) {
  GzShape shape = checkPoints(L, 1, extent);
  *(GzShape *)lua_newuserdata(L, sizeof shape) = shape;
  lua_pushvalue(L, GZ_SHAPE_METATABLE);
  lua_setmetatable(L, -2);
  return 1;
}

static int newSegment(lua_State *L) { return newStraight(L, GZ_SEGMENT); }
static int newRay(lua_State *L) { return newStraight(L, GZ_RAY); }
static int newLine(lua_State *L) { return newStraight(L, GZ_LINE); }

static GzStraight checkStraight(lua_State *L, int argument) {
  return gzStraightOf(gzCheckShape(L, argument));
}

static GzStraight checkSegment(lua_State *L, int argument) {
  GzStraight straight = checkStraight(L, argument);
  if (straight.extent != GZ_SEGMENT)
    gzArgumentError(L, argument, "segment expected, got %s",
                    straight.extent == GZ_RAY ? "ray" : "line");
  return straight;
}

static int set(lua_State *L) {
  GzShape *shape = gzCheckShape(L, 1);
  *shape = checkPoints(L, 2, shape->extent);
  return 0;
}

static int unpack(lua_State *L) {
  GzStraight straight = checkStraight(L, 1);
  gzPushVec(L, straight.start);
  return 2 + gzPushVec(L, straight.direction.to);
}

static int getLength(lua_State *L) {
  GzStraight segment = checkSegment(L, 1);
  lua_pushnumber(L, gzLength(gzHeading(&segment)));
  return 1;
}

static int pointAt(lua_State *L) {
  GzStraight straight = checkStraight(L, 1);
  return gzPushVec(L, gzPointAt(&straight, gzCheckNumber(L, 2)));
}

static int side(lua_State *L) {
  GzStraight straight = checkStraight(L, 1);
  lua_pushinteger(L, gzSign(gzSide(&straight, gzCheckVec(L, 2))));
  return 1;
}

static int classify(lua_State *L) {
  GzStraight a = checkStraight(L, 1), b = checkStraight(L, 2);
  GzCrossing crossing;
  gzSolve(&a, &b, &crossing);
  lua_pushstring(L, kindNames[crossing.kind]);
  return 1;
}

static int pushCrossing(lua_State *L, const GzStraight *a, const GzStraight *b) {
  GzCrossing crossing;
  bool found = gzSolve(a, b, &crossing);
  if (found) {
    gzPushVec(L, crossing.point);
    gzPushVec(L, gzVec(crossing.t, crossing.s));
  } else {
    lua_pushnil(L);
  }
  lua_pushstring(L, kindNames[crossing.kind]);
  return found ? 5 : 2;
}

static int intersect(lua_State *L) {
  GzStraight a = checkStraight(L, 1), b = checkStraight(L, 2);
  return pushCrossing(L, &a, &b);
}

static int intersectNumbers(lua_State *L) {
  GzVec ends[4];
  for (int i = 0; i < 4; i++) ends[i] = gzCheckVec(L, 1 + 2 * i);
  GzStraight a = gzSegment(ends[0], ends[1]), b = gzSegment(ends[2], ends[3]);
  return pushCrossing(L, &a, &b);
}

static int intersects(lua_State *L) {
  const GzShape *a, *b;
  gzCheckTwoShapes(L, &a, &b);
  lua_pushboolean(L, gzIntersects(a, b));
  return 1;
}

static int clip(lua_State *L) {
  GzStraight a = checkSegment(L, 1), b = checkStraight(L, 2);
  GzStretch stretch;
  if (!gzSharedStretch(&a, &b, &stretch)) return gzPushMiss(L);
  gzPushVec(L, stretch.first);
  gzPushVec(L, stretch.last);
  return 4 + gzPushVec(L, gzVec(stretch.firstT, stretch.lastT));
}

const luaL_Reg gzStraightFunctions[] = {
    {"newSegment", newSegment},      {"newRay", newRay}, {"newLine", newLine},
    {"intersect", intersectNumbers}, {NULL, NULL},
};

const luaL_Reg gzStraightMethods[] = {
    {"set", set},   {"unpack", unpack},     {"getLength", getLength}, {"pointAt", pointAt},
    {"side", side}, {"classify", classify}, {"intersect", intersect}, {"intersects", intersects},
    {"clip", clip}, {NULL, NULL},
};
