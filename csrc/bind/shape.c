// What every shape can say about itself.
#include "bind.h"

#include "../shape/outline.h"

#include <stdio.h>

GzShape *gzPushShape(lua_State *L, size_t size) {
  GzShape *shape = lua_newuserdata(L, size);
  lua_pushvalue(L, GZ_SHAPE_METATABLE);
  lua_setmetatable(L, -2);
  return shape;
}

static int getType(lua_State *L) {
  lua_pushstring(L, gzTypeName(gzCheckShape(L, 1)));
  return 1;
}

static int clone(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  memcpy(gzPushShape(L, gzShapeSize(shape)), shape, gzShapeSize(shape));
  return 1;
}

static int getRadius(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  if (shape->type == GZ_ELLIPSE && (shape->form == GZ_FORM_ELLIPSE || !shape->solid))
    return gzPushVec(L, gzBuiltPoints(shape)[shape->count - 1]);
  gzPushVec(L, gzVec(shape->radius, shape->radius));
  return 1 + (shape->type == GZ_ELLIPSE);
}

static int fillRing(GzList list, const GzShape *shape, uint32_t first) {
  GzOutline outline;
  gzTraceOutline(shape, first, &outline);
  for (uint32_t i = 0; i < outline.count; i++) gzListAddVec(&list, outline.points[i]);
  return gzCloseList(&list, outline.count);
}

static int getPoints(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  if (shape->form == GZ_FORM_UNBOUNDED)
    gzArgumentError(L, 1, "a %s is unbounded, so it has no outline to list", gzTypeName(shape));
  if (gzIsGroup(shape)) gzArgumentError(L, 1, "a group has an outline for each part: see getParts");
  return fillRing(gzOpenList(L, 2), shape, 0);
}

static int getHoles(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  lua_settop(L, 1);
  GzList holes = gzOpenList(L, 2);
  for (uint32_t first = gzRingEnd(shape, 0) + 1; first < shape->count;
       first = gzRingEnd(shape, first) + 1) {
    fillRing(gzOpenList(L, 3), shape, first);
    lua_settop(L, 3);
    gzListAdd(&holes);
  }
  return gzCloseList(&holes, (size_t)holes.length);
}

static int toString(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  GzVec at = gzPoseOf(shape)->position;
  char text[96];
  snprintf(text, sizeof text, "graze %s at (%.14g, %.14g)", gzTypeName(shape), at.x + 0.0,
           at.y + 0.0);
  lua_pushstring(L, text);
  return 1;
}

const luaL_Reg gzShapeMethods[] = {
    {"getType", getType},     {"clone", clone},       {"getRadius", getRadius},
    {"getPoints", getPoints}, {"getHoles", getHoles}, {NULL, NULL},
};

const luaL_Reg gzShapeMetamethods[] = {{"__tostring", toString}, {NULL, NULL}};
