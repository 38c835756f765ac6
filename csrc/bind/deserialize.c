// Makes a world or a shape from a string. No script can reach the new world until it is whole, and
// the collector frees it if the string proves bad.
#include "stored.h"

enum { TEXT = 1, TO_ITEM, WORLD, TABLE, IDS };

static void pushText(lua_State *L, GzStream *stream) {
  size_t length = 0;
  const char *text = gzStreamText(stream, NULL, &length);
  gzCheckStream(L, stream);
  lua_pushlstring(L, text, length);
}

// Gives a bit for each layer that has a name.
static uint64_t readLayers(lua_State *L, GzStream *stream) {
  uint64_t named = 0;
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  for (int layer = 0; gzStreamInteger(stream, 0, 1); layer++) {
    pushText(L, stream);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    gzRequire(stream, layer < GZ_MAX_LAYERS && lua_isnil(L, -1),
              "its layers are too many, or repeat");
    gzCheckStream(L, stream);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -4, layer + 1);
    lua_pop(L, 1);
    lua_pushinteger(L, layer);
    lua_rawset(L, -3);
    named |= (uint64_t)1 << layer;
  }
  lua_pop(L, 1);
  return named;
}

static void pushKey(lua_State *L, GzStream *stream, uint64_t tag) {
  if (tag == GZ_TAG_TEXT) {
    pushText(L, stream);
  } else if (tag == GZ_TAG_WHOLE) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)gzStreamInteger(stream, 0, 8));
#else
    lua_pushnumber(L, (double)(int64_t)gzStreamInteger(stream, 0, 8));
#endif
  } else if (tag == GZ_TAG_NUMBER) {
    double number = gzStreamDouble(stream, 0);
    lua_pushnumber(L, gzRequire(stream, !isnan(number), "a key is NaN") ? number : 0);
  } else {
    gzRequire(stream, tag == GZ_TAG_TRUE || tag == GZ_TAG_FALSE, "a key is of no known kind");
    lua_pushboolean(L, tag == GZ_TAG_TRUE);
  }
  gzCheckStream(L, stream);
}

static void readKey(lua_State *L, GzStream *stream, uint32_t id) {
  enum { KEY = IDS + 1, ITEM };
  uint64_t tag = gzStreamInteger(stream, 0, 1);
  pushKey(L, stream, tag & ~(uint64_t)GZ_CONVERTED);
  bool converts = tag & GZ_CONVERTED && !lua_isnil(L, TO_ITEM);
  if (converts) lua_pushvalue(L, TO_ITEM);
  lua_pushvalue(L, KEY);
  if (converts) lua_call(L, 1, 1);
  if (!lua_toboolean(L, ITEM) || !lua_rawequal(L, ITEM, ITEM))
    luaL_error(L, "toItem does not know the key '%s'", gzDescribeKey(L, KEY));
  lua_pushvalue(L, ITEM);
  lua_rawget(L, IDS);
  if (!lua_isnil(L, -1))
    luaL_error(L, "the key '%s' gives an item that another key has given", gzDescribeKey(L, KEY));
  lua_pushvalue(L, ITEM);
  lua_rawseti(L, TABLE, gzSlotOf(id));
  lua_settop(L, ITEM);
  lua_pushinteger(L, gzSlotOf(id));
  lua_rawset(L, IDS);
  lua_settop(L, IDS);
}

static void pushFilter(lua_State *L, GzWorldStream *stream, GzCharacter *character) {
  GzStream *bytes = &stream->bytes;
  uint64_t kind = gzStreamInteger(bytes, 0, 1);
  character->layers = gzStreamInteger(bytes, 0, 8);
  if (kind != GZ_LAYER_LIST) {
    kind == GZ_ONE_LAYER ? pushText(L, bytes) : lua_pushnil(L);
    return;
  }
  lua_newtable(L);
  for (int i = 1; gzStreamInteger(bytes, 0, 1); i++) {
    pushText(L, bytes);
    lua_rawseti(L, -2, i);
  }
  for (int i = 0; i < 2; i++) {
    uint64_t flag = gzStreamInteger(bytes, 0, 1);
    flag ? lua_pushboolean(L, flag > 1) : lua_pushnil(L);
    lua_setfield(L, -2, i == 0 ? "sensors" : "touching");
  }
  uint64_t ignored = gzStreamRank(stream, 0);
  ignored == GZ_NO_RANK ? lua_pushnil(L) : gzPushItem(L, TABLE, gzIdOf((uint32_t)ignored));
  lua_setfield(L, -2, "ignore");
}

static void readWorld(lua_State *L, GzWorldStream *stream) {
  enum { LEAST_ITEM_BYTES = 45 };
  uint64_t layers = readLayers(L, &stream->bytes);
  stream->count = gzStreamCount(&stream->bytes, 0, LEAST_ITEM_BYTES);
  gzRequire(&stream->bytes, stream->count <= GZ_MAX_IDS, "it has too many items");
  gzCheckStream(L, &stream->bytes);
  lua_rawgeti(L, TABLE, GZ_IDS);
  for (uint32_t id = 0; id < stream->count; id++) readKey(L, &stream->bytes, id);
  gzStreamItems(stream, layers);
  for (uint64_t rank; (rank = gzStreamRank(stream, 0)) != GZ_NO_RANK; lua_settop(L, IDS)) {
    GzCharacter character = {0};
    uint32_t id = gzIdOf((uint32_t)rank);
    gzRequire(&stream->bytes, !gzCharacterOf(gzItem(stream->world, id)),
              "an item has two characters");
    gzStreamCharacter(stream, &character);
    lua_pushvalue(L, WORLD);
    gzPushItem(L, TABLE, id);
    pushFilter(L, stream, &character);
    gzCheckStream(L, &stream->bytes);
    gzPushCharacter(L, &character);
    gzAdoptCharacter(L, stream->world, TABLE, id);
  }
}

static int deserialize(lua_State *L) {
  size_t length;
  if (lua_type(L, TEXT) != LUA_TSTRING) gzTypeError(L, TEXT, "string");
  const char *text = lua_tolstring(L, TEXT, &length);
  if (!lua_isnoneornil(L, TO_ITEM) && !gzIsCallable(L, TO_ITEM))
    gzTypeError(L, TO_ITEM, "function");
  GzWorldStream stream;
  GzStoredKind kind = gzOpenStream(&stream.bytes, text, length);
  if (stream.bytes.fault) gzArgumentError(L, TEXT, "%s", stream.bytes.fault);
  lua_settop(L, TO_ITEM);
  // A shape is read in a world's memory too, as that has an owner.
  gzPushWorld(L);
  stream.world = gzOpenWorld(L, WORLD);
  stream.work = &stream.world->work.first;
  const GzShape *shape = NULL;
  if (kind == GZ_STORED_WORLD)
    readWorld(L, &stream);
  else
    shape = gzReadShape(&stream.bytes, &stream.world->allocator, stream.work);
  gzRequire(&stream.bytes, stream.bytes.at == stream.bytes.size, "there are bytes left over");
  gzCheckStream(L, &stream.bytes);
  if (shape)
    memcpy(gzPushShape(L, gzShapeSize(shape)), shape, gzShapeSize(shape));
  else
    lua_pushvalue(L, WORLD);
  gzFreeWork(&stream.world->allocator, &stream.world->work);
  gzReportMemory(L, &stream.world->allocator, &((GzLuaWorld *)stream.world)->reported);
  return 1;
}

const luaL_Reg gzDeserializer[] = {{"deserialize", deserialize}, {NULL, NULL}};
