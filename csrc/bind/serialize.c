// Worlds and shapes as strings. This file has the parts that are Lua values: names, keys and
// filters.
#include "stored.h"

#include <stdio.h>

enum { WORLD = 1, CONVERT, KEYS, TABLE };
static const char *const filterFlags[] = {"sensors", "touching"};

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

static void writeText(lua_State *L, GzStream *stream) {
  size_t length;
  const char *text = lua_tolstring(L, -1, &length);
  gzStreamText(stream, text, &length);
}

// A whole number is the same key on every Lua, whether or not that has integers.
static void writeKey(lua_State *L, GzStream *stream, uint64_t converted) {
  if (lua_type(L, -1) != LUA_TNUMBER) {
    bool text = lua_type(L, -1) == LUA_TSTRING;
    gzStreamInteger(stream,
                    converted | (text                   ? GZ_TAG_TEXT
                                 : lua_toboolean(L, -1) ? GZ_TAG_TRUE
                                                        : GZ_TAG_FALSE),
                    1);
    if (text) writeText(L, stream);
    return;
  }
  double number = lua_tonumber(L, -1);
  bool whole = number == floor(number) && number >= -0x1p63 && number < 0x1p63;
  int64_t integer = whole ? (int64_t)number : 0;
#if LUA_VERSION_NUM >= 503
  if (lua_isinteger(L, -1)) whole = true, integer = lua_tointeger(L, -1);
#endif
  gzStreamInteger(stream, converted | (whole ? GZ_TAG_WHOLE : GZ_TAG_NUMBER), 1);
  whole ? (void)gzStreamInteger(stream, (uint64_t)integer, 8)
        : (void)gzStreamDouble(stream, number);
}

static void writeFilter(lua_State *L, GzWorldStream *stream, uint32_t id) {
  GzStream *bytes = &stream->bytes;
  int top = lua_gettop(L);
  gzPushCharacterFilter(L, TABLE, id);
  int kind = lua_type(L, -1) == LUA_TSTRING                    ? GZ_ONE_LAYER
             : lua_istable(L, -1) && !gzIsCallable(L, top + 1) ? GZ_LAYER_LIST
                                                               : GZ_NO_FILTER;
  gzStreamInteger(bytes, (uint64_t)kind, 1);
  gzStreamInteger(bytes, gzCharacterOf(gzItem(stream->world, id))->layers, 8);
  if (kind == GZ_ONE_LAYER) writeText(L, bytes);
  uint64_t flags[2] = {0, 0}, ignored = GZ_NO_RANK;
  bool ignores = false;
  if (kind == GZ_LAYER_LIST) {
    for (lua_pushnil(L); lua_next(L, top + 1); lua_pop(L, 1)) {
      const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL;
      if (!key && lua_type(L, -1) == LUA_TSTRING && gzStreamInteger(bytes, 1, 1))
        writeText(L, bytes);
      for (int i = 0; key && i < 2; i++)
        if (!strcmp(key, filterFlags[i])) flags[i] = 1u + (unsigned)lua_toboolean(L, -1);
      if (!key || strcmp(key, "ignore") != 0) continue;
      uint32_t other = gzFindItem(L, stream->world, TABLE, lua_gettop(L));
      ignores = true;
      if (other != GZ_NO_ITEM) ignored = gzRank(stream->world, other);
    }
    gzStreamInteger(bytes, 0, 1);
    // With keys and no names it means every layer, so an absent item leaves a harmless key.
    gzStreamInteger(bytes, ignores && !flags[0] ? 1 : flags[0], 1);
    gzStreamInteger(bytes, flags[1], 1);
    gzStreamRank(stream, ignored);
  }
  lua_settop(L, top);
}

// A checksum leaves out the keys and the filters.
static void writeWorld(lua_State *L, GzWorldStream *stream) {
  GzStream *bytes = &stream->bytes;
  GzWorld *world = stream->world;
  lua_rawgeti(L, TABLE, GZ_LAYERS);
  for (int layer = 0; layer < GZ_MAX_LAYERS; layer++) {
    lua_rawgeti(L, -1, layer + 1);
    bool named = lua_type(L, -1) == LUA_TSTRING;
    if (named && gzStreamInteger(bytes, 1, 1)) writeText(L, bytes);
    lua_pop(L, 1);
    if (!named) break;
  }
  lua_pop(L, 1);
  gzStreamInteger(bytes, 0, 1);
  gzStreamCount(bytes, stream->count, 1);
  for (uint32_t place = 0; !bytes->hashes && place < stream->count; place++, lua_pop(L, 2)) {
    gzPushItem(L, TABLE, gzIdAt(stream, place));
    lua_rawgeti(L, KEYS, (int)gzIdAt(stream, place) + 1);
    writeKey(L, bytes, lua_rawequal(L, -1, -2) ? 0 : GZ_CONVERTED);
  }
  gzStreamItems(stream, 0);
  for (uint32_t place = 0; place < stream->count; place++) {
    uint32_t id = gzIdAt(stream, place);
    GzCharacter *character = gzCharacterOf(gzItem(world, id));
    if (!character) continue;
    gzStreamRank(stream, gzRank(world, id));
    gzStreamCharacter(stream, character);
    if (!bytes->hashes) writeFilter(L, stream, id);
  }
  gzStreamRank(stream, GZ_NO_RANK);
}

static GzWorldStream openWriter(lua_State *L) {
  lua_settop(L, KEYS);
  GzWorld *world = gzOpenWorld(L, WORLD);
  GzWorldStream stream = {.world = world, .work = gzTakeWork(&world->allocator, &world->work)};
  if (!stream.work) gzRaiseStatus(L, GZ_NO_MEMORY);
  gzOrderItems(&stream);
  gzCheckStream(L, &stream.bytes);
  return stream;
}

static int checksum(lua_State *L) {
  GzWorldStream stream = openWriter(L);
  stream.bytes.hashes = true;
  stream.bytes.hash = GZ_HASH_START;
  writeWorld(L, &stream);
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
  GzWorldStream stream = openWriter(L);
  const GzLuaWorld *owner = (GzLuaWorld *)stream.world;
  lua_rawgeti(L, KEYS, 0);
  lua_rawgeti(L, KEYS, -1);
  if (lua_tonumber(L, -2) != owner->removals || lua_tonumber(L, -1) != (double)stream.world->added)
    luaL_error(L, "items came or went while the world was serialized");
  stream.bytes = (GzStream){.output = room, .size = size};
  gzWriteHeader(&stream.bytes, GZ_STORED_WORLD);
  writeWorld(L, &stream);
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
  GzStream stream = {.output = room, .size = size};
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
