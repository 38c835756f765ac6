// The constructors of shapes.
#include "bind.h"

int gzPushDraft(lua_State *L, GzDraft draft) {
  gzRealize(&draft, gzPushShape(L, gzDraftSize(&draft)));
  return 1;
}

GzDraft gzCheckPair(lua_State *L, int argument, GzType type) {
  GzVec first = gzCheckVec(L, argument);
  GzDraft draft = gzDraftPair(type, first, gzCheckVec(L, argument + 2), 0);
  const char *fault = gzLacksDirection(&draft);
  if (fault) gzArgumentError(L, argument + 2, "%s", fault);
  return draft;
}

static int newSegment(lua_State *L) { return gzPushDraft(L, gzCheckPair(L, 1, GZ_SEGMENT)); }
static int newRay(lua_State *L) { return gzPushDraft(L, gzCheckPair(L, 1, GZ_RAY)); }
static int newLine(lua_State *L) { return gzPushDraft(L, gzCheckPair(L, 1, GZ_LINE)); }
static int newHalfPlane(lua_State *L) { return gzPushDraft(L, gzCheckPair(L, 1, GZ_HALF_PLANE)); }

static int newPoint(lua_State *L) {
  GzVec point = gzCheckVec(L, 1);
  return gzPushDraft(L, gzDraftPair(GZ_POINT, point, point, 0));
}

static int newCircle(lua_State *L) {
  GzVec center = gzCheckVec(L, 1);
  return gzPushDraft(L, gzDraftPair(GZ_CIRCLE, center, center, gzCheckSize(L, 3, "radius")));
}

static int newCapsule(lua_State *L) {
  GzVec first = gzCheckVec(L, 1), second = gzCheckVec(L, 3);
  return gzPushDraft(L, gzDraftPair(GZ_CAPSULE, first, second, gzCheckSize(L, 5, "radius")));
}

static int newEllipse(lua_State *L) {
  GzVec center = gzCheckVec(L, 1), radii;
  radii.x = gzCheckSize(L, 3, "radiusX");
  radii.y = gzCheckSize(L, 4, "radiusY");
  return gzPushDraft(L, gzDraftEllipse(center, radii, gzOptNumber(L, 5, 0)));
}

static int newRectangle(lua_State *L) {
  GzVec corner = gzCheckVec(L, 1), size;
  size.x = gzCheckSize(L, 3, "width");
  size.y = gzCheckSize(L, 4, "height");
  return gzPushDraft(L, gzDraftRectangle(corner, size, gzOptNumber(L, 5, 0)));
}

static void checkSound(lua_State *L, GzFlaw flaw, int firstHole) {
  int ring = (int)flaw.ring, other = (int)flaw.otherRing,
      argument = ring > 0 ? firstHole + ring - 1 : 1;
  const char *fault;
  if (flaw.kind == GZ_SOUND) return;
  if (flaw.kind == GZ_UNCHECKED) gzCheckStatus(L, GZ_NO_MEMORY);
  if (flaw.kind == GZ_TANGLED)
    fault = "too many edges of the polygon lie on one another";
  else if (flaw.kind == GZ_STRAYS)
    fault = lua_pushfstring(L, "hole %d is outside the polygon or inside another hole", ring);
  else if (ring == 0)
    fault = "the polygon crosses itself";
  else if (other == ring || other == 0)
    fault = lua_pushfstring(
        L, other ? "hole %d crosses itself" : "hole %d reaches outside the polygon", ring);
  else
    fault = lua_pushfstring(L, "hole %d crosses hole %d", ring, other);
  gzArgumentError(L, argument, "%s at (%f, %f)", fault, flaw.near.x + 0.0, flaw.near.y + 0.0);
}

// The points go in a userdata, as reading them or making the shape may run Lua code.
static int newPolygonOf(lua_State *L, GzType type) {
  while (lua_gettop(L) > 1 && lua_isnil(L, -1)) lua_pop(L, 1);
  GzPointList outline = gzOpenPoints(L, 1, 3);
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
    GzPointList list = ring == 0 ? outline : gzOpenPoints(L, outline.next + (int)ring - 1, 3);
    sizes[ring] = list.count + 1;
    if (used + sizes[ring] > given + rings)
      gzArgumentError(L, list.argument, "the list grew while it was read");
    gzReadPoints(L, &list, points + used);
  }
  GzAllocator allocator = gzAllocatorOf(L);
  GzDraft draft;
  checkSound(L, gzDraftPolygon(&allocator, type, points, sizes, rings, &draft), outline.next);
  return gzPushDraft(L, draft);
}

static int newPolygon(lua_State *L) { return newPolygonOf(L, GZ_POLYGON); }
static int newTriangle(lua_State *L) { return newPolygonOf(L, GZ_TRIANGLE); }

static int newChain(lua_State *L) {
  GzPointList list = gzOpenPoints(L, 1, 2);
  if (!lua_isnoneornil(L, list.next) && !lua_isboolean(L, list.next))
    gzTypeError(L, list.next, "boolean");
  bool closed = lua_toboolean(L, list.next);
  GzVec *points = lua_newuserdata(L, (list.count + 1) * sizeof *points);
  gzReadPoints(L, &list, points);
  return gzPushDraft(L, gzDraftChain(points, list.count + 1, closed));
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
