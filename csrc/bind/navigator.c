// Navigators.
#include "plain.h"

#include "../path/path.h"

typedef struct {
  GzNavigator core;
  size_t reported;
  bool collected;
} Navigator;

enum { WORLD = GZ_OWN_WORLD, FILTER = GZ_OWN_FILTER, FIELDS = FILTER };

// As a list or by name.
static GzBox readBounds(lua_State *L, int options) {
  static const char *const names[] = {"x", "y", "width", "height"};
  double numbers[4];
  lua_getfield(L, options, "bounds");
  if (!lua_istable(L, -1))
    gzArgumentError(L, options, "bounds: {x, y, width, height} expected, got %s",
                    luaL_typename(L, -1));
  bool listed = lua_rawlen(L, -1) > 0;
  for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
    listed ? (void)lua_rawgeti(L, -1, i + 1) : (void)lua_getfield(L, -1, names[i]);
    const char *fault = gzReadNumber(L, -1, &numbers[i]);
    if (fault) gzArgumentError(L, options, "bounds: %s: %s", names[i], fault);
  }
  GzBox box = {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
  if (box.max.x <= box.min.x || box.max.y <= box.min.y)
    gzArgumentError(L, options, "bounds are empty: their width and height must be positive");
  return box;
}

static int newNavigator(lua_State *L) {
  enum { OPTIONS = 2 };
  static const char *const names[] = {"bounds", "radius", "filter", NULL};
  gzOpenWorld(L, WORLD);
  lua_pop(L, 1);
  if (lua_isnoneornil(L, OPTIONS)) gzArgumentError(L, OPTIONS, "options with bounds expected");
  gzCheckOptionNames(L, OPTIONS, OPTIONS, NULL, names);
  GzBox bounds = readBounds(L, OPTIONS);
  double radius = gzReadSetting(L, OPTIONS, "radius", 0);
  lua_getfield(L, OPTIONS, "filter");
  lua_replace(L, OPTIONS);
  gzCheckFilter(L, WORLD, OPTIONS);
  lua_settop(L, OPTIONS);
  lua_pushvalue(L, WORLD);
  lua_pushboolean(L, false);
  lua_pushvalue(L, OPTIONS);
  Navigator *own = gzPushOwner(L, sizeof *own, FIELDS, GZ_NAVIGATOR_METATABLE);
  *own = (Navigator){0};
  gzInitNavigator(&own->core, lua_touserdata(L, WORLD), bounds, radius);
  return 1;
}

static int collect(lua_State *L) {
  Navigator *own = gzTestUserdata(L, 1, GZ_NAVIGATOR_METATABLE);
  if (!own || own->collected || own->core.asking) return 0;
  own->collected = true;
  gzFreeNavigator(&own->core);
  return 0;
}

// Gives the navigator with its mesh up to date, or NULL.
static GzNavigator *follow(GzCall *call) {
  Navigator *own = call->handle;
  GzFilter *filter = call->filters[0];
  if (own->collected || own->core.asking) {
    gzRefuse(call, 0,
             own->collected ? "the navigator has been collected"
                            : "a navigator's filter cannot use it",
             NULL);
    return NULL;
  }
  GzStatus status = gzFollowWorld(&own->core, filter);
  // After an error, the filter's answers were not its own.
  if (filter->ask && ((struct GzLuaFilter *)filter)->query->fault) {
    gzDiscardMesh(&own->core);
    return NULL;
  }
  return gzFinish(call, status) == 0 ? &own->core : NULL;
}

GZ_PLAIN(route, "qnnnnfHl", "Lb", &gzPointList) {
  GzNavigator *nav = follow(call);
  if (!nav) return GZ_REFUSED;
  gzGive(call, gzFindPath(nav, gzPointArgument(call, 0), gzPointArgument(call, 2),
                          &call->world->allocator, &call->work->points));
  return gzFinish(call, nav->job.status);
}

GZ_PLAIN(room, "qnnfH", "-|nn", NULL) {
  GzNavigator *nav = follow(call);
  GzVec point = gzPointArgument(call, 0);
  if (!nav) return GZ_REFUSED;
  bool found = gzFindRoom(nav, &point);
  gzGiveVec(call, point);
  return nav->job.status == GZ_OK ? found : gzFinish(call, nav->job.status);
}

GZ_PLAIN(mesh, "qfHl", "L", &gzTriangleList) {
  GzNavigator *nav = follow(call);
  if (!nav) return GZ_REFUSED;
  return gzFinish(call, gzListTriangles(nav, &call->world->allocator, &call->work->points)
                            ? GZ_OK
                            : GZ_NO_MEMORY);
}

// Turns a method's arguments into those of its plain call, and makes that.
static int callOnWorld(lua_State *L, const GzPlainCall *plain, int numbers) {
  Navigator *own = gzCheckUserdata(L, 1, GZ_NAVIGATOR_METATABLE, "navigator");
  int out = numbers + 2;
  if (plain->list && !lua_isnoneornil(L, out)) luaL_checktype(L, out, LUA_TTABLE);
  lua_settop(L, out);
  gzPushFields(L, 1, FIELDS);
  lua_insert(L, out);
  lua_pushvalue(L, 1);
  lua_insert(L, out + 1);
  lua_pop(L, 1);
  lua_replace(L, 1);
  lua_pop(L, 1);
  int results = plain->binding(L);
  gzReportMemory(L, &own->core.allocator, &own->reported);
  return results;
}

static int findPath(lua_State *L) {
  callOnWorld(L, &route, 4);
  // The plain call gave `reached` before the list.
  lua_pushvalue(L, -3);
  return 3;
}

static int nearest(lua_State *L) { return callOnWorld(L, &room, 2); }
static int getTriangles(lua_State *L) { return callOnWorld(L, &mesh, 0); }

// Only the Lua binding can tell the collector of a new mesh, so the FFI leaves that call to it.
#define UNLESS_GROWN(name)                                                                         \
  static int name##UnlessGrown(void *world, void *handle, double *frame, GzScratch *scratch) {     \
    const Navigator *own = handle;                                                                 \
    int code = name##Entry(world, handle, frame, scratch);                                         \
    return gzIsWorthReporting(&own->core.allocator, own->reported) ? GZ_REFUSED : code;            \
  }
UNLESS_GROWN(route)
UNLESS_GROWN(room)
UNLESS_GROWN(mesh)

const luaL_Reg gzNavigatorConstructor[] = {{"newNavigator", newNavigator}, {NULL, NULL}};
const luaL_Reg gzNavigatorMetamethods[] = {{"__gc", collect}, {NULL, NULL}};
const GzPlainCall *const gzNavigatorCalls[] = {
    &(const GzPlainCall){"findPath", "qnnnnfHl", "Lb", &gzPointList, findPath, routeUnlessGrown},
    &(const GzPlainCall){"nearest", "qnnfH", "-|nn", NULL, nearest, roomUnlessGrown},
    &(const GzPlainCall){"getTriangles", "qfHl", "L", &gzTriangleList, getTriangles,
                         meshUnlessGrown},
    NULL};
