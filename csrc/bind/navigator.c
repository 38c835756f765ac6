// Navigators.
#include "navigator.h"

#include "../path/place.h"

enum { WORLD = 1, OPTIONS, COSTS, PRICES };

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

static GzNavigatorOptions readNavigatorOptions(lua_State *L) {
  enum { DEFAULT_SAMPLES = 128 }; // along the longer side
  GzBox bounds = readBounds(L, OPTIONS);
  double side = gzMaxAbs(gzBoxSize(bounds)), radius = gzReadSetting(L, OPTIONS, "radius", 0),
         tolerance = gzReadSetting(L, OPTIONS, "tolerance", INFINITY),
         spacing = gzReadSetting(L, OPTIONS, "spacing", side / DEFAULT_SAMPLES);
  if (tolerance < 2 * GZ_PATH_GIVE * radius)
    gzArgumentError(L, OPTIONS, "tolerance must be at least a millionth of the radius");
  if (spacing * GZ_MAX_BORDERS < side) gzArgumentError(L, OPTIONS, GZ_SPACING_FAULT);
  return (GzNavigatorOptions){bounds, radius, tolerance < INFINITY ? tolerance : 0, spacing};
}

// Copies the costs or the links to their slot. Gives whether they were given.
static bool readPrices(lua_State *L, const char *option, int slot) {
  lua_newtable(L);
  lua_replace(L, slot);
  lua_getfield(L, OPTIONS, option);
  int given = lua_gettop(L);
  if (lua_isnil(L, given)) return false;
  if (!lua_istable(L, given))
    gzArgumentError(L, OPTIONS, "%s: {layer = number} expected, got %s", option,
                    luaL_typename(L, given));
  for (lua_pushnil(L); lua_next(L, given); lua_settop(L, given + 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      gzArgumentError(L, OPTIONS, "%s: {layer = number} expected, but one key is a %s", option,
                      luaL_typename(L, -2));
    double price;
    const char *layer = lua_tostring(L, -2), *fault = gzReadNumber(L, -1, &price);
    if (!fault && slot == COSTS && price <= 0) fault = "a cost must be positive";
    if (!fault && price < 0) fault = "a price cannot be negative";
    lua_pushvalue(L, given + 1);
    if (!fault && slot == PRICES && gzRawGet(L, COSTS) != LUA_TNIL)
      fault = "a layer cannot have both a cost and links";
    if (fault) gzArgumentError(L, OPTIONS, "%s: %s: %s", option, layer, fault);
    lua_pushvalue(L, given + 1);
    lua_pushnumber(L, price);
    lua_rawset(L, slot);
  }
  return true;
}

static int newNavigator(lua_State *L) {
  static const char *const names[] = {"bounds", "radius",  "filter", "tolerance",
                                      "costs",  "spacing", "links",  NULL};
  gzOpenWorld(L, WORLD);
  lua_pop(L, 1);
  if (lua_isnoneornil(L, OPTIONS)) gzArgumentError(L, OPTIONS, "options with bounds expected");
  gzCheckOptionNames(L, OPTIONS, OPTIONS, NULL, names);
  lua_settop(L, PRICES);
  GzNavigatorOptions options = readNavigatorOptions(L);
  bool hasCosts = readPrices(L, "costs", COSTS), hasLinks = readPrices(L, "links", PRICES);
  lua_getfield(L, OPTIONS, "filter");
  lua_replace(L, OPTIONS);
  gzCheckFilter(L, WORLD, OPTIONS);
  lua_settop(L, PRICES);
  lua_pushvalue(L, WORLD);
  lua_pushboolean(L, false);
  for (int slot = OPTIONS; slot <= PRICES; slot++) lua_pushvalue(L, slot);
  lua_newtable(L);
  lua_newtable(L);
  gzSetString(L, "__mode", "k");
  lua_setmetatable(L, -2);
  GzLuaNavigator *own = gzPushOwner(L, sizeof *own, GZ_OWN_LINKS, GZ_NAVIGATOR_METATABLE);
  GzLuaWorld *world = lua_touserdata(L, WORLD);
  *own = (GzLuaNavigator){.route = gzNewRoute(&own->core),
                          .layerTables = world->layerTables - 1,
                          .priced = hasCosts || hasLinks};
  gzInitNavigator(&own->core, &world->world, options);
  return 1;
}

static int collect(lua_State *L) {
  GzLuaNavigator *own = gzTestUserdata(L, 1, GZ_NAVIGATOR_METATABLE);
  if (!own || own->collected || own->core.asking) return 0;
  own->collected = true;
  gzFreeRoute(&own->route);
  gzFreeNavigator(&own->core);
  return 0;
}

static bool hasOldPrices(const GzLuaNavigator *own) {
  return own->priced && own->layerTables != ((GzLuaWorld *)own->core.world)->layerTables;
}

// A layer has a number only once an item has been in it, and a restore can change that number.
static void lookUpPrices(lua_State *L, int index) {
  GzLuaNavigator *own = lua_touserdata(L, index);
  if (!hasOldPrices(own)) return;
  int top = lua_gettop(L), fields = top + 1, layers = top + 4;
  GzPrices prices = {0};
  lua_getuservalue(L, index);
  lua_rawgeti(L, fields, GZ_OWN_WORLD);
  lua_getuservalue(L, -1);
  lua_rawgeti(L, -1, GZ_LAYERS);
  for (int field = GZ_OWN_COSTS; field <= GZ_OWN_PRICES; field++) {
    lua_rawgeti(L, fields, field);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
      lua_pushvalue(L, -2);
      if (gzRawGet(L, layers) != LUA_TNUMBER) continue;
      int layer = (int)lua_tointeger(L, -1) & 63;
      *(field == GZ_OWN_COSTS ? &prices.areas : &prices.links) |= (uint64_t)1 << layer;
      prices.of[layer] = lua_tonumber(L, -2);
    }
  }
  lua_settop(L, top);
  gzSetPrices(&own->core, &prices);
  own->layerTables = ((GzLuaWorld *)own->core.world)->layerTables;
}

GzNavigator *gzFollowCall(GzLuaNavigator *own, GzCall *call) {
  GzFilter *filter = call->filters[0];
  // Only the FFI can come with old prices, and it then repeats the call through the Lua binding.
  if (own->collected || own->core.asking || hasOldPrices(own)) {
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

void gzOpenNavigatorCall(lua_State *L, int index, int numbers, bool lists) {
  int filter = numbers + 2;
  lookUpPrices(L, index);
  lua_settop(L, lists ? filter : filter - 1);
  gzPushFields(L, 1, GZ_OWN_FILTER);
  lua_insert(L, filter);
  lua_pushvalue(L, 1);
  lua_insert(L, filter + 1);
  lua_pop(L, 1);
  lua_replace(L, 1);
  lua_pop(L, 1);
}

#define ROUTE_ARGUMENTS "qnnnnfHl"
GZ_PLAIN(route, ROUTE_ARGUMENTS, "Lb", &gzPointList) {
  GzLuaNavigator *own = call->handle;
  if (!gzFollowCall(own, call)) return GZ_REFUSED;
  gzGive(call, gzFindPath(&own->route, gzPointArgument(call, 0), gzPointArgument(call, 2),
                          &call->world->allocator, &call->work->points));
  return gzFinish(call, own->core.job.status);
}

GZ_PLAIN(room, "qnnfH", "-|nn", NULL) {
  GzNavigator *nav = gzFollowCall(call->handle, call);
  GzVec point = gzPointArgument(call, 0);
  if (!nav) return GZ_REFUSED;
  bool found = gzFindRoom(nav, &point);
  gzGiveVec(call, point);
  return nav->job.status == GZ_OK ? found : gzFinish(call, nav->job.status);
}

GZ_PLAIN(mesh, "qfHl", "L", &gzTriangleList) {
  GzNavigator *nav = gzFollowCall(call->handle, call);
  if (!nav) return GZ_REFUSED;
  return gzFinish(call, gzListTriangles(nav, &call->world->allocator, &call->work->points)
                            ? GZ_OK
                            : GZ_NO_MEMORY);
}

static GzLuaNavigator *checkNavigator(lua_State *L) {
  return gzCheckUserdata(L, 1, GZ_NAVIGATOR_METATABLE, "navigator");
}

static int callOnWorld(lua_State *L, lua_CFunction binding, int numbers, bool lists) {
  GzLuaNavigator *own = checkNavigator(L);
  if (lists) gzOpenList(L, numbers + 2);
  gzOpenNavigatorCall(L, 1, numbers, lists);
  int results = binding(L);
  gzReportMemory(L, &own->core.allocator, &own->reported);
  return results;
}

// Pushes the table of links that goes with an `out`. Making one can run finalizers.
static void pushLinksOf(lua_State *L, int navigator, int out) {
  lua_getuservalue(L, navigator);
  lua_rawgeti(L, -1, GZ_OWN_LINKS);
  lua_pushvalue(L, out);
  if (gzRawGet(L, -2) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, out);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  lua_replace(L, -3);
  lua_pop(L, 1);
}

// The plain call's binding, with the cost and the links before its results.
static int pricedRouteBinding(lua_State *L) {
  enum { NAVIGATOR = 7, OUT };
  double reached;
  GzCall call = {.results = &reached};
  GzQuery query;
  gzReadArguments(L, ROUTE_ARGUMENTS, OUT, &call, &query);
  gzCheckOutcome(L, ROUTE_ARGUMENTS, &call, &query, routeBody(&call));
  const GzRoute *found = &((GzLuaNavigator *)call.handle)->route;
  gzPushNumber(L, found->cost);
  pushLinksOf(L, NAVIGATOR, OUT);
  for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    lua_pushnil(L);
  }
  for (size_t i = 0; i < found->links.count; i++) {
    gzPushItem(L, query.table, (uint32_t)found->links.data[i]);
    lua_rawseti(L, -2, (int)(found->links.data[i] >> 32) + 1);
  }
  lua_pushboolean(L, reached != 0);
  return gzCloseCall(L, ROUTE_ARGUMENTS, OUT, &gzPointList, &call, &query);
}

static int findPath(lua_State *L) {
  enum { OUT = 6 };
  bool priced = checkNavigator(L)->priced;
  gzOpenList(L, OUT);
  if (priced) pushLinksOf(L, 1, OUT);
  callOnWorld(L, priced ? pricedRouteBinding : routeBinding, 4, true);
  // The list came last, but is given first.
  lua_pushvalue(L, -3);
  for (int i = 0; priced && i < 2; i++) lua_pushvalue(L, -6);
  return priced ? 5 : 3;
}

static int nearest(lua_State *L) { return callOnWorld(L, room.binding, 2, false); }
static int getTriangles(lua_State *L) { return callOnWorld(L, mesh.binding, 0, true); }

// A path with a price takes far longer than the Lua binding does, so only that gives its links.
static int enterRoute(void *world, void *handle, double *frame, GzScratch *scratch) {
  const GzLuaNavigator *own = handle;
  return own->priced ? GZ_REFUSED : gzUnlessGrown(own, route.entry(world, handle, frame, scratch));
}

static int enterRoom(void *world, void *handle, double *frame, GzScratch *scratch) {
  return gzUnlessGrown(handle, room.entry(world, handle, frame, scratch));
}

static int enterMesh(void *world, void *handle, double *frame, GzScratch *scratch) {
  return gzUnlessGrown(handle, mesh.entry(world, handle, frame, scratch));
}

const luaL_Reg gzNavigatorConstructor[] = {{"newNavigator", newNavigator}, {NULL, NULL}};
const luaL_Reg gzNavigatorMetamethods[] = {{"__gc", collect}, {NULL, NULL}};
const GzPlainCall *const gzNavigatorCalls[] = {
    &(const GzPlainCall){"findPath", ROUTE_ARGUMENTS, "Lb", &gzPointList, findPath, enterRoute},
    &(const GzPlainCall){"nearest", "qnnfH", "-|nn", NULL, nearest, enterRoom},
    &(const GzPlainCall){"getTriangles", "qfHl", "L", &gzTriangleList, getTriangles, enterMesh},
    NULL};
