// Makes a world or a shape from a string. No script can reach the new world until it is whole, and
// the collector frees it if the string proves bad.
#include "stored.h"

enum { TEXT = 1, TO_ITEM, WORLD, TABLE, IDS };

static void pushText(lua_State *L, GzText text) { lua_pushlstring(L, text.data, text.length); }

static void takeLayers(GzWorldStream *stream) {
  enum { LAYERS = IDS + 1, NAME };
  lua_State *L = stream->host;
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  for (int layer = 0; layer < (int)stream->work->names.count; layer++) {
    pushText(L, stream->work->names.data[layer]);
    lua_pushvalue(L, NAME);
    lua_rawget(L, LAYERS);
    gzRequire(&stream->bytes, lua_isnil(L, -1), "its layers repeat");
    lua_pushvalue(L, NAME);
    lua_rawseti(L, LAYERS, layer + 1);
    lua_settop(L, NAME);
    lua_pushinteger(L, layer);
    lua_rawset(L, LAYERS);
  }
  lua_settop(L, IDS);
}

static void pushKey(lua_State *L, const GzStoredKey *key) {
  switch (key->kind) {
  case GZ_TEXT_KEY: pushText(L, key->text); break;
  case GZ_NUMBER_KEY: lua_pushnumber(L, key->number); break;
#if LUA_VERSION_NUM >= 503
  case GZ_WHOLE_KEY: lua_pushinteger(L, (lua_Integer)key->whole); break;
#else
  case GZ_WHOLE_KEY: lua_pushnumber(L, (double)key->whole); break;
#endif
  default: lua_pushboolean(L, key->kind == GZ_TRUE_KEY);
  }
}

static void takeKey(GzWorldStream *stream, uint32_t id, GzStoredKey *key) {
  enum { KEY = IDS + 1, ITEM };
  lua_State *L = stream->host;
  pushKey(L, key);
  bool converts = key->converted && !lua_isnil(L, TO_ITEM);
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

static void setFlag(lua_State *L, const char *name, GzStoredFlag flag) {
  flag == GZ_ABSENT ? lua_pushnil(L) : lua_pushboolean(L, flag == GZ_YES);
  lua_setfield(L, -2, name);
}

static void pushFilter(lua_State *L, const GzWork *work, const GzStoredFilter *filter) {
  if (filter->kind != GZ_LAYER_LIST) {
    filter->kind == GZ_ONE_LAYER ? pushText(L, work->names.data[0]) : lua_pushnil(L);
    return;
  }
  lua_newtable(L);
  for (size_t i = 0; i < work->names.count; i++) {
    pushText(L, work->names.data[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  setFlag(L, "sensors", filter->sensors);
  setFlag(L, "touching", filter->touching);
  filter->ignored == GZ_NO_RANK ? lua_pushnil(L)
                                : gzPushItem(L, TABLE, gzIdOf((uint32_t)filter->ignored));
  lua_setfield(L, -2, "ignore");
}

static void takeCharacter(GzWorldStream *stream, uint32_t id, const GzCharacter *character,
                          GzStoredFilter *filter) {
  lua_State *L = stream->host;
  lua_pushvalue(L, WORLD);
  gzPushItem(L, TABLE, id);
  pushFilter(L, stream->work, filter);
  gzPushCharacter(L, character);
  gzAdoptCharacter(L, stream->world, TABLE, id);
  lua_settop(L, IDS);
}

static const GzStoreHost reader = {takeLayers, takeKey, takeCharacter};

static int deserialize(lua_State *L) {
  size_t length;
  if (lua_type(L, TEXT) != LUA_TSTRING) gzTypeError(L, TEXT, "string");
  const char *text = lua_tolstring(L, TEXT, &length);
  if (!lua_isnoneornil(L, TO_ITEM) && !gzIsCallable(L, TO_ITEM))
    gzTypeError(L, TO_ITEM, "function");
  GzWorldStream stream = {.host = L};
  GzStoredKind kind = gzOpenStream(&stream.bytes, text, length);
  if (stream.bytes.fault) gzArgumentError(L, TEXT, "%s", stream.bytes.fault);
  lua_settop(L, TO_ITEM);
  // A shape is read in a world's memory too, as that has an owner.
  gzPushWorld(L);
  stream.world = gzOpenWorld(L, WORLD);
  stream.work = &stream.world->work.first;
  lua_rawgeti(L, TABLE, GZ_IDS);
  const GzShape *shape = NULL;
  if (kind == GZ_STORED_WORLD)
    gzStreamWorld(&stream, &reader);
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
