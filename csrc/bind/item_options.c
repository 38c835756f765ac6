// Reads an item's options, gives its layers their numbers, and gives the options back.
#include "item_options.h"

enum { LAYER = GZ_LAYER_SLOT, PARENT, FILTER, TABLE, LAYERS };

static void checkBodyFilter(lua_State *L, int argument) {
  bool valid = lua_type(L, FILTER) == LUA_TSTRING || !lua_toboolean(L, FILTER) ||
               (lua_istable(L, FILTER) && !gzIsCallable(L, FILTER));
  if (valid && lua_istable(L, FILTER)) {
    // The names are copied, so that nothing can change them from here on.
    lua_newtable(L);
    GzList names = {L, lua_gettop(L), 0};
    for (lua_pushnil(L); valid && lua_next(L, FILTER); gzListAdd(&names))
      valid = lua_type(L, -2) == LUA_TNUMBER && lua_type(L, -1) == LUA_TSTRING;
    lua_replace(L, FILTER);
  }
  if (!valid)
    gzArgumentError(L, argument, "a body's filter must be a layer name or a list of them");
}

static void readBody(lua_State *L, GzGivenOptions *given) {
  int argument = given->argument;
  lua_getfield(L, argument, "body");
  int body = lua_gettop(L);
  given->setsBody = !lua_isnil(L, body);
  given->values.isBody = lua_toboolean(L, body);
  if (!given->setsBody || lua_isboolean(L, body)) return;
  if (!lua_istable(L, body))
    gzArgumentError(L, argument, "body must be true, false or a table, not a %s",
                    luaL_typename(L, body));
  gzCheckOptionNames(L, argument, body, gzBodyOptionTable, (const char *const[]){"filter", NULL});
  given->bodyRows = gzReadOptions(L, argument, body, gzBodyOptionTable, &given->values.body);
  lua_getfield(L, body, "filter");
  lua_replace(L, FILTER);
  checkBodyFilter(L, argument);
}

GzGivenOptions gzReadItemOptions(lua_State *L, int argument) {
  static const char *const names[] = {"layer", "sensor", "oneWay", "parent", "body", NULL};
  GzGivenOptions given = {.argument = argument};
  lua_settop(L, argument);
  lua_settop(L, FILTER);
  if (lua_isnil(L, argument)) return given;
  gzCheckOptionNames(L, argument, argument, gzSurfaceOptionTable, names);
  given.surfaceRows =
      gzReadOptions(L, argument, argument, gzSurfaceOptionTable, &given.values.surface);
  readBody(L, &given);
  lua_getfield(L, argument, "parent");
  lua_replace(L, PARENT);
  lua_getfield(L, argument, "sensor");
  given.setsSensor = !lua_isnil(L, -1);
  given.values.sensor = lua_toboolean(L, -1);
  if (given.setsSensor && !lua_isboolean(L, -1))
    gzArgumentError(L, argument, "sensor must be true or false, not a %s", luaL_typename(L, -1));
  lua_getfield(L, argument, "oneWay");
  given.setsOneWay = !lua_isnil(L, -1);
  if (lua_toboolean(L, -1))
    given.values.oneWay =
        lua_isboolean(L, -1) ? gzVec(0, -1) : gzPopDirection(L, argument, "oneWay");
  lua_getfield(L, argument, "layer");
  if (!lua_isnil(L, -1) && lua_type(L, -1) != LUA_TSTRING)
    gzArgumentError(L, argument, "layer must be a name, not a %s", luaL_typename(L, -1));
  lua_replace(L, LAYER);
  lua_settop(L, FILTER);
  return given;
}

// Snapshots share the table of layers, and a call that fails must leave it as it was, so new names
// go in a copy.
typedef struct {
  GzWorld *world;
  int argument;
  bool copied;
  uint64_t taken; // by this call
} Naming;

// The world is locked meanwhile, so that no finalizer can change it.
static void copyLayers(lua_State *L, GzWorld *world) {
  lua_rawgeti(L, TABLE, GZ_COPIER);
  lua_pushvalue(L, LAYERS);
  world->work.depth++;
  int failed = lua_pcall(L, 1, 1, 0);
  world->work.depth--;
  if (failed) lua_error(L);
  lua_replace(L, LAYERS);
}

// When all are named, one that no item has and no body's filter names gives up its number.
static int freeNumber(lua_State *L, const Naming *naming, int name) {
  int layer = (int)lua_rawlen(L, LAYERS);
  if (layer < GZ_MAX_LAYERS) return layer;
  uint64_t held = naming->taken | gzLayersOfBodyFilters(naming->world);
  for (layer = 0;
       layer < GZ_MAX_LAYERS && (naming->world->layerSizes[layer] > 0 || held >> layer & 1);)
    layer++;
  if (layer == GZ_MAX_LAYERS)
    gzArgumentError(L, naming->argument, "layer '%s' is one too many: the limit is %d",
                    lua_tostring(L, name), GZ_MAX_LAYERS);
  lua_rawgeti(L, LAYERS, layer + 1);
  lua_pushnil(L);
  lua_rawset(L, LAYERS);
  return layer;
}

static uint8_t numberOf(lua_State *L, Naming *naming, int name) {
  lua_pushvalue(L, name);
  int layer = gzRawGet(L, LAYERS) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
  lua_pop(L, 1);
  if (layer < 0) {
    if (!naming->copied) copyLayers(L, naming->world);
    naming->copied = true;
    layer = freeNumber(L, naming, name);
    lua_pushvalue(L, name);
    lua_rawseti(L, LAYERS, layer + 1);
    lua_pushvalue(L, name);
    lua_pushinteger(L, layer);
    lua_rawset(L, LAYERS);
  }
  naming->taken |= (uint64_t)1 << layer;
  return (uint8_t)layer;
}

// A name gets its number now, though no item may have it yet.
static GzBodyFilter resolveFilter(lua_State *L, Naming *naming) {
  if (!lua_toboolean(L, FILTER)) return (GzBodyFilter){UINT64_MAX, GZ_EVERY_LAYER};
  if (!lua_istable(L, FILTER))
    return (GzBodyFilter){(uint64_t)1 << numberOf(L, naming, FILTER), GZ_NAMED_LAYER};
  GzBodyFilter filter = {0, GZ_LISTED_LAYERS};
  for (int i = 1; gzRawGetAt(L, FILTER, i) != LUA_TNIL; i++, lua_pop(L, 1))
    filter.layers |= (uint64_t)1 << numberOf(L, naming, lua_gettop(L));
  lua_pop(L, 1);
  return filter;
}

static uint32_t checkParent(lua_State *L, const GzWorld *world, uint32_t id, int argument) {
  if (!lua_toboolean(L, PARENT)) return GZ_NO_ITEM;
  uint32_t parent = gzFindItem(L, world, TABLE, PARENT);
  const char *fault = parent == GZ_NO_ITEM ? "the parent is not in the world"
                                           : gzCheckParent(world->items.data, id, parent);
  if (fault) gzArgumentError(L, argument, "%s", fault);
  return parent;
}

GzOptions gzResolveOptions(lua_State *L, GzWorld *world, uint32_t id, const GzGivenOptions *given) {
  const GzItem *item = id == GZ_NO_ITEM ? &(GzItem){0} : gzItem(world, id);
  GzOptions options = gzOptionsOf(item);
  Naming naming = {.world = world, .argument = given->argument};
  if (given->setsSensor) options.sensor = given->values.sensor;
  if (given->setsOneWay) options.oneWay = given->values.oneWay;
  if (given->setsBody) options.isBody = given->values.isBody;
  if (!lua_isnil(L, PARENT)) options.parent = checkParent(L, world, id, given->argument);
  gzCopyOptions(gzSurfaceOptionTable, given->surfaceRows, &given->values.surface, &options.surface);
  gzCopyOptions(gzBodyOptionTable, given->bodyRows, &given->values.body, &options.body);
  if (options.isBody && (options.parent != GZ_NO_ITEM || gzCharacterOf(item)))
    gzArgumentError(L, given->argument,
                    gzCharacterOf(item) ? GZ_CHARACTER_BODY_FAULT : "a body cannot have a parent");
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  if (!lua_isnil(L, LAYER)) options.layer = numberOf(L, &naming, LAYER);
  if (!lua_isnil(L, FILTER)) options.filter = resolveFilter(L, &naming);
  return options;
}

static void pushBodyOptions(lua_State *L, const GzOptions *options) {
  lua_newtable(L);
  gzGiveOptions(L, gzBodyOptionTable, &options->body);
  if (options->filter.kind == GZ_EVERY_LAYER) return;
  lua_newtable(L);
  GzList names = {L, lua_gettop(L), 0};
  for (uint64_t layers = options->filter.layers; layers; layers &= layers - 1) {
    lua_rawgeti(L, LAYERS, gzLowestBit(layers) + 1);
    gzListAdd(&names);
  }
  if (options->filter.kind == GZ_NAMED_LAYER) lua_rawgeti(L, -1, 1);
  lua_setfield(L, names.index - 1, "filter");
  lua_settop(L, names.index - 1);
}

// All is read from the item before any table is made, as that may run a finalizer.
void gzPushItemOptions(lua_State *L, const GzItem *item) {
  GzOptions options = gzOptionsOf(item);
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  lua_rawgeti(L, TABLE, item->attached ? gzSlotOf(options.parent) : 0);
  lua_newtable(L);
  lua_insert(L, -2);
  lua_setfield(L, -2, "parent");
  lua_rawgeti(L, LAYERS, options.layer + 1);
  lua_setfield(L, -2, "layer");
  lua_pushboolean(L, options.sensor);
  lua_setfield(L, -2, "sensor");
  gzIsZero(options.oneWay) ? lua_pushboolean(L, false) : gzPushVecAsList(L, options.oneWay);
  lua_setfield(L, -2, "oneWay");
  gzGiveOptions(L, gzSurfaceOptionTable, &options.surface);
  if (!options.isBody) return;
  pushBodyOptions(L, &options);
  lua_setfield(L, -2, "body");
}
