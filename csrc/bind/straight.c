// Segments, rays and lines.
#include "bind.h"

#include "../collide/clip.h"

static const char *const kindNames[] = {"hit", "out-of-range", "parallel", "collinear"};

static GzShape *checkStraightShape(lua_State *L, int argument) {
  GzShape *shape = gzCheckShape(L, argument);
  if (!gzIsStraight(shape))
    gzArgumentError(L, argument, "segment, ray or line expected, got %s", gzTypeName(shape));
  return shape;
}

static GzStraight checkStraight(lua_State *L, int argument) {
  return gzStraightOf(checkStraightShape(L, argument));
}
static GzStraight checkSegment(lua_State *L, int argument) {
  return gzStraightOf(gzCheckType(L, argument, GZ_SEGMENT, "segment"));
}

static int set(lua_State *L) {
  GzShape *shape = checkStraightShape(L, 1);
  GzShapeDef def = gzCheckPair(L, 2, shape->type);
  gzBuildShape(&def, shape);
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
  GzStraight a = checkStraight(L, 1);
  const GzShape *shape = gzCheckShape(L, 2);
  if (gzIsStraight(shape)) {
    GzStraight b = gzStraightOf(shape);
    return pushCrossing(L, &a, &b);
  }
  GzHit hit;
  if (!gzFirstShared(&a, shape, &hit)) return gzPushMiss(L);
  gzPushVec(L, hit.point);
  gzPushNumber(L, hit.t);
  return 3;
}

static int intersectNumbers(lua_State *L) {
  GzVec ends[4];
  for (int i = 0; i < 4; i++) ends[i] = gzCheckVec(L, 1 + 2 * i);
  GzStraight a = gzSegment(ends[0], ends[1]), b = gzSegment(ends[2], ends[3]);
  return pushCrossing(L, &a, &b);
}

static int clip(lua_State *L) {
  GzStraight a = checkSegment(L, 1);
  GzInterval interval;
  if (!gzClip(&a, gzCheckShape(L, 2), &interval)) return gzPushMiss(L);
  gzPushVec(L, interval.first);
  gzPushVec(L, interval.last);
  return 4 + gzPushVec(L, gzVec(interval.firstT, interval.lastT));
}

const luaL_Reg gzStraightFunctions[] = {{"intersect", intersectNumbers}, {NULL, NULL}};

const luaL_Reg gzStraightMethods[] = {
    {"set", set},   {"unpack", unpack},     {"getLength", getLength}, {"pointAt", pointAt},
    {"side", side}, {"classify", classify}, {"intersect", intersect}, {"clip", clip},
    {NULL, NULL},
};
