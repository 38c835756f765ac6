// Worlds and shapes as strings. This file converts the parts that are Lua values: names, keys and
// filters.
#include "stored.h"

#include <stdio.h>

enum { WORLD = 1, CONVERT, KEYS, TABLE };

void gzCheckStream(lua_State *L, const GzStream *stream) {
  if (!stream->fault) return;
  if (!strcmp(stream->fault, GZ_NO_MEMORY_FAULT)) gzRaiseStatus(L, GZ_NO_MEMORY);
  luaL_error(L, "the string is damaged: %s", stream->fault);
}

static void checkConverter(lua_State *L) {
  if (!lua_isnoneornil(L, CONVERT) && !gzIsCallable(L, CONVERT))
    gzTypeError(L, CONVERT, "function");
}

// ---- Writing. It makes no Lua object, so the world cannot change under it.

// The world or its keys keep the string alive.
static GzText topText(lua_State *L) {
  GzText text;
  text.data = lua_tolstring(L, -1, &text.length);
  return text;
}

static void giveLayers(GzWorldStream *stream) {
  lua_State *L = stream->host;
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  for (int next = 1; lua_rawgeti(L, -1, next), lua_type(L, -1) == LUA_TSTRING;
       next++, lua_pop(L, 1))
    gzAddName(stream, topText(L));
  lua_settop(L, TABLE);
}

// A whole number is the same key on every Lua, whether or not that has integers.
static void giveNumber(lua_State *L, GzStoredKey *key) {
  double number = key->number = lua_tonumber(L, -1);
  bool whole = number == floor(number) && number >= -0x1p63 && number < 0x1p63;
  key->whole = whole ? (int64_t)number : 0;
#if LUA_VERSION_NUM >= 503
  if (lua_isinteger(L, -1)) whole = true, key->whole = lua_tointeger(L, -1);
#endif
  key->kind = whole ? GZ_WHOLE_KEY : GZ_NUMBER_KEY;
}

static void giveKey(GzWorldStream *stream, uint32_t id, GzStoredKey *key) {
  lua_State *L = stream->host;
  gzPushItem(L, TABLE, id);
  lua_rawgeti(L, KEYS, (int)id + 1);
  key->converted = !lua_rawequal(L, -1, -2);
  if (lua_type(L, -1) == LUA_TNUMBER)
    giveNumber(L, key);
  else if (lua_type(L, -1) == LUA_TSTRING)
    key->kind = GZ_TEXT_KEY, key->text = topText(L);
  else
    key->kind = lua_toboolean(L, -1) ? GZ_TRUE_KEY : GZ_FALSE_KEY;
  lua_settop(L, TABLE);
}

static void giveFilter(GzWorldStream *stream, uint32_t id, GZ_UNUSED const GzCharacter *character,
                       GzStoredFilter *filter) {
  enum { FILTER = TABLE + 1, KEY, VALUE };
  lua_State *L = stream->host;
  gzPushCharacterFilter(L, TABLE, id);
  filter->kind = lua_type(L, FILTER) == LUA_TSTRING                   ? GZ_ONE_LAYER
                 : lua_istable(L, FILTER) && !gzIsCallable(L, FILTER) ? GZ_LAYER_LIST
                                                                      : GZ_NO_FILTER;
  if (filter->kind == GZ_ONE_LAYER) gzAddName(stream, topText(L));
  for (lua_pushnil(L); filter->kind == GZ_LAYER_LIST && lua_next(L, FILTER); lua_pop(L, 1)) {
    const char *key = lua_type(L, KEY) == LUA_TSTRING ? lua_tostring(L, KEY) : "";
    GzStoredFlag flag = lua_toboolean(L, VALUE) ? GZ_YES : GZ_NO;
    if (!*key && lua_type(L, VALUE) == LUA_TSTRING) gzAddName(stream, topText(L));
    if (!strcmp(key, "sensors")) filter->sensors = flag;
    if (!strcmp(key, "touching")) filter->touching = flag;
    if (strcmp(key, "ignore") != 0) continue;
    uint32_t other = gzFindItem(L, stream->world, TABLE, VALUE);
    if (other != GZ_NO_ITEM) filter->ignored = gzRank(stream->world, other);
    // With keys and no names it means every layer, so an absent item leaves a harmless key.
    if (filter->sensors == GZ_ABSENT) filter->sensors = GZ_NO;
  }
  lua_settop(L, TABLE);
}

static const GzStoreHost writer = {giveLayers, giveKey, giveFilter};

static GzWorldStream openWriter(lua_State *L, uint8_t *room, size_t size) {
  lua_settop(L, KEYS);
  GzWorld *world = gzOpenWorld(L, WORLD);
  GzWorldStream stream = {gzStartWriter(room, size), world,
                          gzTakeWork(&world->allocator, &world->work), 0, L};
  if (!stream.work) gzRaiseStatus(L, GZ_NO_MEMORY);
  return stream;
}

static int checksum(lua_State *L) {
  GzWorldStream stream = openWriter(L, NULL, 0);
  stream.bytes.hashes = true;
  stream.bytes.hash = GZ_HASH_START;
  gzStreamWorld(&stream, &writer);
  gzCheckStream(L, &stream.bytes);
  char digits[17];
  snprintf(digits, sizeof digits, "%08lx%08lx", (unsigned long)(stream.bytes.hash >> 32),
           (unsigned long)(stream.bytes.hash & UINT32_MAX));
  lua_pushstring(L, digits);
  return 1;
}

static bool isKey(lua_State *L) {
  int type = lua_type(L, -1);
  return type == LUA_TSTRING || type == LUA_TBOOLEAN ||
         (type == LUA_TNUMBER && lua_rawequal(L, -1, -1));
}

const char *gzDescribeKey(lua_State *L, int index) {
  lua_pushvalue(L, index);
  return lua_isboolean(L, -1) ? (lua_toboolean(L, -1) ? "true" : "false") : lua_tostring(L, -1);
}

// Lists each item's key by id, and leaves the stack as it was.
static void findKeys(lua_State *L, const GzWorld *world) {
  enum { SEEN = TABLE + 1, KEY };
  lua_newtable(L);
  for (uint32_t id = 0; id < world->items.count; id++, lua_settop(L, SEEN)) {
    if (!gzHasItem(world, id)) continue;
    gzPushItem(L, TABLE, id);
    if (!isKey(L) && lua_isnil(L, CONVERT))
      luaL_error(L, "an item that is a %s has no key: give serialize a toKey",
                 luaL_typename(L, -1));
    if (!isKey(L)) {
      lua_pushvalue(L, CONVERT);
      lua_insert(L, -2);
      lua_call(L, 1, 1);
    }
    if (!isKey(L))
      luaL_error(L, "an item has no key: toKey gave %s, not a string, number or boolean",
                 luaL_typename(L, -1));
    lua_pushvalue(L, KEY);
    lua_rawget(L, SEEN);
    if (!lua_isnil(L, -1)) luaL_error(L, "two items have the key '%s'", gzDescribeKey(L, KEY));
    lua_pushvalue(L, KEY);
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    lua_pushvalue(L, KEY);
    lua_rawseti(L, KEYS, (int)id + 1);
  }
  lua_settop(L, TABLE);
}

// The first pass measures. Making room may run finalizers, so it is tried until the two agree.
static int pushWritten(lua_State *L, GzStream (*write)(lua_State *, uint8_t *, size_t)) {
  enum { MOST_TRIES = 4 };
  size_t size = write(L, NULL, 0).at;
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    uint8_t *room = lua_newuserdata(L, size);
    lua_replace(L, CONVERT);
    GzStream stream = write(L, room, size);
    if (stream.at == size) {
      lua_pushlstring(L, (const char *)room, size);
      return 1;
    }
    size = stream.at;
  }
  return luaL_error(L, "it changed while it was serialized");
}

static GzStream writeWholeWorld(lua_State *L, uint8_t *room, size_t size) {
  GzWorldStream stream = openWriter(L, room, size);
  const GzLuaWorld *owner = (GzLuaWorld *)stream.world;
  lua_rawgeti(L, KEYS, 0);
  lua_rawgeti(L, KEYS, -1);
  if (lua_tonumber(L, -2) != owner->removals || lua_tonumber(L, -1) != (double)stream.world->added)
    luaL_error(L, "items came or went while the world was serialized");
  lua_settop(L, TABLE);
  gzWriteHeader(&stream.bytes, GZ_STORED_WORLD);
  gzStreamWorld(&stream, &writer);
  gzWriteTrailer(&stream.bytes);
  gzCheckStream(L, &stream.bytes);
  return stream.bytes;
}

static int serializeWorld(lua_State *L) {
  checkConverter(L);
  lua_settop(L, CONVERT);
  lua_newtable(L);
  const GzWorld *world = gzOpenWorld(L, WORLD);
  lua_pushnumber(L, ((const GzLuaWorld *)world)->removals);
  lua_rawseti(L, KEYS, 0);
  lua_pushnumber(L, (double)world->added);
  lua_rawseti(L, KEYS, -1);
  findKeys(L, world);
  return pushWritten(L, writeWholeWorld);
}

static GzStream writeWholeShape(lua_State *L, uint8_t *room, size_t size) {
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  GzWork *work = gzTakeWork(&scratch->allocator, &scratch->work);
  if (!work) gzRaiseStatus(L, GZ_NO_MEMORY);
  GzStream stream = gzStartWriter(room, size);
  gzWriteHeader(&stream, GZ_STORED_SHAPE);
  gzWriteShape(&stream, &scratch->allocator, work, gzCheckShape(L, 1));
  gzWriteTrailer(&stream);
  gzTrimScratch(scratch);
  gzCheckStream(L, &stream);
  return stream;
}

static int serializeShape(lua_State *L) {
  gzCheckShape(L, 1);
  lua_settop(L, CONVERT);
  return pushWritten(L, writeWholeShape);
}

const luaL_Reg gzSerializingWorldMethods[] = {
    {"serialize", serializeWorld}, {"checksum", checksum}, {NULL, NULL}};
const luaL_Reg gzSerializingShapeMethods[] = {{"serialize", serializeShape}, {NULL, NULL}};
