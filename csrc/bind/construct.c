// The constructors of shapes.
#include "bind.h"

int gzPushDefined(lua_State *L, GzShapeDef def) {
  gzBuildShape(&def, gzPushShape(L, gzDefinedSize(&def)));
  return 1;
}

static GzShapeDef checkPair(lua_State *L, int argument, GzType type) {
  GzVec first = gzCheckVec(L, argument);
  GzShapeDef def = gzDefinePair(type, first, gzCheckVec(L, argument + 2), 0);
  const char *fault = gzLacksDirection(&def);
  if (fault) gzArgumentError(L, argument + 2, "%s", fault);
  return def;
}

static int newSegment(lua_State *L) { return gzPushDefined(L, checkPair(L, 1, GZ_SEGMENT)); }
static int newRay(lua_State *L) { return gzPushDefined(L, checkPair(L, 1, GZ_RAY)); }
static int newLine(lua_State *L) { return gzPushDefined(L, checkPair(L, 1, GZ_LINE)); }
static int newHalfPlane(lua_State *L) { return gzPushDefined(L, checkPair(L, 1, GZ_HALF_PLANE)); }

static int newPoint(lua_State *L) {
  GzVec point = gzCheckVec(L, 1);
  return gzPushDefined(L, gzDefinePair(GZ_POINT, point, point, 0));
}

static int newCircle(lua_State *L) {
  GzVec center = gzCheckVec(L, 1);
  return gzPushDefined(L, gzDefinePair(GZ_CIRCLE, center, center, gzCheckSize(L, 3, "radius")));
}

static int newCapsule(lua_State *L) {
  GzVec first = gzCheckVec(L, 1), second = gzCheckVec(L, 3);
  return gzPushDefined(L, gzDefinePair(GZ_CAPSULE, first, second, gzCheckSize(L, 5, "radius")));
}

static int newEllipse(lua_State *L) {
  GzVec center = gzCheckVec(L, 1), radii;
  radii.x = gzCheckSize(L, 3, "radiusX");
  radii.y = gzCheckSize(L, 4, "radiusY");
  return gzPushDefined(L, gzDefineEllipse(center, radii, gzOptNumber(L, 5, 0)));
}

static int newRectangle(lua_State *L) {
  GzVec corner = gzCheckVec(L, 1), size;
  size.x = gzCheckSize(L, 3, "width");
  size.y = gzCheckSize(L, 4, "height");
  return gzPushDefined(L, gzDefineRectangle(corner, size, gzOptNumber(L, 5, 0)));
}

static void checkValid(lua_State *L, GzValidation result, int firstHole) {
  int ring = (int)result.ring, other = (int)result.otherRing,
      argument = ring > 0 ? firstHole + ring - 1 : 1;
  const char *fault;
  if (result.kind == GZ_VALID) return;
  if (result.kind == GZ_UNCHECKED) gzRaiseStatus(L, GZ_NO_MEMORY);
  if (result.kind == GZ_TOO_MANY_OVERLAPS)
    fault = "too many edges of the polygon lie on one another";
  else if (result.kind == GZ_STRAY_HOLE)
    fault = lua_pushfstring(L, "hole %d is outside the polygon or inside another hole", ring);
  else if (ring == 0)
    fault = "the polygon crosses itself";
  else if (other == ring || other == 0)
    fault = lua_pushfstring(
        L, other ? "hole %d crosses itself" : "hole %d reaches outside the polygon", ring);
  else
    fault = lua_pushfstring(L, "hole %d crosses hole %d", ring, other);
  gzArgumentError(L, argument, "%s at (%f, %f); graze.polygon.fill takes any outlines", fault,
                  result.near.x + 0.0, result.near.y + 0.0);
}

// The points go in a userdata, as reading them or making the shape may run Lua code.
static int newPolygonOf(lua_State *L, GzType type) {
  while (lua_gettop(L) > 1 && lua_isnil(L, -1)) lua_pop(L, 1);
  GzPointReader outline = gzOpenPoints(L, 1, 3);
  if (type == GZ_TRIANGLE && outline.count > 3)
    gzArgumentError(L, 1, "a triangle has 3 points, not %d", (int)outline.count);
  uint32_t rings = type == GZ_TRIANGLE ? 1 : (uint32_t)(lua_gettop(L) - outline.next + 2),
           given = outline.count;
  for (uint32_t hole = 1; hole < rings; hole++) {
    int argument = outline.next + (int)hole - 1;
    luaL_checktype(L, argument, LUA_TTABLE);
    given += gzOpenPoints(L, argument, 3).count;
    if (given > GZ_MAX_POINTS)
      gzArgumentError(L, argument, "too many points: the limit is %d", GZ_MAX_POINTS);
  }
  GzVec *points = lua_newuserdata(L, (given + rings) * sizeof *points + rings * sizeof(uint32_t));
  uint32_t *sizes = (uint32_t *)(points + given + rings);
  for (uint32_t ring = 0, used = 0; ring < rings; used += sizes[ring++]) {
    GzPointReader list = ring == 0 ? outline : gzOpenPoints(L, outline.next + (int)ring - 1, 3);
    sizes[ring] = list.count + 1;
    if (used + sizes[ring] > given + rings)
      gzArgumentError(L, list.argument, "the list grew while it was read");
    gzReadPoints(L, &list, points + used);
  }
  GzAllocator allocator = gzAllocatorOf(L);
  GzShapeDef def;
  checkValid(L, gzDefinePolygon(&allocator, type, points, sizes, rings, &def), outline.next);
  return gzPushDefined(L, def);
}

static int newPolygon(lua_State *L) { return newPolygonOf(L, GZ_POLYGON); }
static int newTriangle(lua_State *L) { return newPolygonOf(L, GZ_TRIANGLE); }

static int newChain(lua_State *L) {
  GzPointReader list = gzOpenPoints(L, 1, 2);
  if (!lua_isnoneornil(L, list.next) && !lua_isboolean(L, list.next))
    gzTypeError(L, list.next, "boolean");
  bool closed = lua_toboolean(L, list.next);
  GzVec *points = lua_newuserdata(L, (list.count + 1) * sizeof *points);
  gzReadPoints(L, &list, points);
  return gzPushDefined(L, gzDefineChain(points, list.count + 1, closed));
}

const luaL_Reg gzConstructors[] = {
    {"newSegment", newSegment},
    {"newRay", newRay},
    {"newLine", newLine},
    {"newHalfPlane", newHalfPlane},
    {"newPoint", newPoint},
    {"newCircle", newCircle},
    {"newCapsule", newCapsule},
    {"newEllipse", newEllipse},
    {"newRectangle", newRectangle},
    {"newTriangle", newTriangle},
    {"newPolygon", newPolygon},
    {"newChain", newChain},
    {NULL, NULL},
};
