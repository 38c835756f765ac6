// Shapes made from other shapes: groups, their parts, and scaled copies.
#include "bind.h"

#include "../shape/group.h"
#include "../shape/pose.h"
#include "../shape/scale.h"

// Pushes a group of the shapes in a list, which no script can reach.
static GzShape *pushGroup(lua_State *L, int list) {
  size_t bytes = 0, points = 0;
  uint32_t parts = 0;
  int count = (int)lua_rawlen(L, list);
  GzShape *group = NULL;
  // The first pass measures, and the second copies.
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 1, index = 0; i <= count; i++, lua_pop(L, 1)) {
      lua_rawgeti(L, list, i);
      const GzShape *shape = lua_touserdata(L, -1);
      for (uint32_t j = 0; j < gzPartCount(shape); j++) {
        const GzShape *part = gzPart(shape, j);
        if (group) {
          gzCopyPart(shape, j, gzAddPart(group, (uint32_t)index++, gzPartSize(part)));
          continue;
        }
        bytes += gzPartSize(part);
        points += part->count;
        if (++parts > GZ_MAX_PARTS)
          gzArgumentError(L, 1, "too many parts: the limit is %d", GZ_MAX_PARTS);
        if (points > GZ_MAX_POINTS + parts)
          gzArgumentError(L, 1, "too many points: the limit is %d", GZ_MAX_POINTS);
      }
    }
    if (pass == 0) gzStartGroup(group = gzPushShape(L, gzGroupSize(parts, bytes)), parts);
  }
  gzFinishGroup(group, gzPoseOf(gzPart(group, 0))->position);
  return group;
}

static int newGroup(lua_State *L) {
  enum { GIVEN = 1, OWN };
  if (!lua_istable(L, GIVEN)) gzTypeError(L, GIVEN, "list of shapes");
  size_t count = lua_rawlen(L, GIVEN);
  if (count == 0) gzArgumentError(L, GIVEN, "a group needs at least one part");
  if (count > GZ_MAX_PARTS)
    gzArgumentError(L, GIVEN, "too many parts: the limit is %d", GZ_MAX_PARTS);
  lua_settop(L, GIVEN);
  lua_createtable(L, (int)count, 0);
  for (int i = 1; i <= (int)count; i++) {
    lua_rawgeti(L, GIVEN, i);
    const GzShape *shape = gzTestUserdata(L, -1, GZ_SHAPE_METATABLE);
    if (!shape)
      gzArgumentError(L, GIVEN, "at index %d: shape expected, got %s", i, luaL_typename(L, -1));
    if (shape->form == GZ_FORM_UNBOUNDED)
      gzArgumentError(L, GIVEN, "at index %d: a %s is unbounded, so it cannot be a part", i,
                      gzTypeName(shape));
    lua_rawseti(L, OWN, i);
  }
  pushGroup(L, OWN);
  return 1;
}

// Any other shape is its own only part.
static int getParts(lua_State *L) {
  const GzShape *shape = gzCheckShape(L, 1);
  GzList list = gzOpenList(L, 2);
  for (uint32_t i = 0; i < gzPartCount(shape); i++) {
    gzCopyPart(shape, i, gzPushShape(L, gzShapeSize(gzPart(shape, i))));
    gzListAdd(&list);
  }
  return gzCloseList(&list, gzPartCount(shape));
}

static GzShape *pushScaledPart(lua_State *L, const GzShape *part, GzVec origin, GzVec scale) {
  GzAllocator allocator = gzAllocatorOf(L);
  GzShapeDef def;
  const char *fault = gzDefineScaled(&allocator, part, origin, scale,
                                     lua_newuserdata(L, gzScalingSize(part)), &def);
  if (fault) gzArgumentError(L, 2, "%s", fault);
  gzPushDefined(L, def);
  lua_remove(L, -2);
  return lua_touserdata(L, -1);
}

// An even scale commutes with turning, so the result keeps its angle, reversed if it is mirrored.
static int scaled(lua_State *L) {
  enum { PARTS = 5 };
  const GzShape *shape = gzCheckShape(L, 1);
  GzVec scale = {gzCheckNumber(L, 2), 0};
  scale.y = gzOptNumber(L, 3, scale.x);
  if (scale.x == 0 || scale.y == 0) gzArgumentError(L, scale.x == 0 ? 2 : 3, "a scale cannot be 0");
  lua_settop(L, PARTS - 2);
  GzShape *copy = gzPushShape(L, gzShapeSize(shape)), *result;
  memcpy(copy, shape, gzShapeSize(shape));
  GzPose pose = *gzPoseOf(copy);
  bool keepsAngle =
      pose.angle != 0 && fabs(scale.x) == fabs(scale.y) && !gzSetPose(copy, pose.position, 0);
  if (gzIsGroup(copy)) {
    lua_newtable(L);
    for (uint32_t i = 0; i < gzPartCount(copy); i++) {
      pushScaledPart(L, gzPart(copy, i), pose.position, scale);
      lua_rawseti(L, PARTS, (int)i + 1);
    }
    result = pushGroup(L, PARTS);
  } else {
    result = pushScaledPart(L, copy, pose.position, scale);
  }
  gzCheckFault(L, gzSetAnchor(result, pose.position));
  if (keepsAngle)
    gzCheckFault(L,
                 gzSetPose(result, pose.position, scale.x == scale.y ? pose.angle : -pose.angle));
  return 1;
}

const luaL_Reg gzGroupConstructor[] = {{"newGroup", newGroup}, {NULL, NULL}};
const luaL_Reg gzDerivingMethods[] = {{"getParts", getParts}, {"scaled", scaled}, {NULL, NULL}};
