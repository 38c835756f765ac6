// Pairs that begin and end. A watcher keeps the last poll's pairs in a Lua list, so that it can
// still name an item that has been removed. Both lists are in order, and are compared by merging.
#include "world.h"

#include "../world/overlaps.h"

// Fields of the watcher's user value, and the stack slots that poll puts them in.
enum { WORLD = 1, FILTER_A, FILTER_B, BEFORE = GZ_WATCHER_PAIRS, NOW, FIELDS = NOW, STATE = 4 };
enum { STRIDE = GZ_PAIR_STRIDE };
// LuaJIT would let polls within callbacks overflow the C stack.
enum { DEEPEST_POLL = 64 };

static int newWatcher(lua_State *L) {
  lua_settop(L, FILTER_B);
  gzOpenWorld(L, WORLD);
  gzCheckFilter(L, WORLD, FILTER_A);
  gzCheckFilter(L, WORLD, FILTER_B);
  lua_settop(L, FILTER_B);
  gzOpenWorld(L, WORLD);
  lua_insert(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  *(GzWatcher *)gzPushOwner(L, sizeof(GzWatcher), FIELDS, GZ_WATCHER_METATABLE) = (GzWatcher){0};
  gzAddHandle(L, 1);
  return 1;
}

static int comparePairs(lua_State *L, int list, int pair, int otherList, int otherPair) {
  int order = 0;
  for (int i = 1; i <= 2 && order == 0; i++) {
    lua_rawgeti(L, list, STRIDE * pair + i);
    lua_rawgeti(L, otherList, STRIDE * otherPair + i);
    order = gzSign(lua_tonumber(L, -2) - lua_tonumber(L, -1));
    lua_pop(L, 2);
  }
  return order;
}

// Calls back with each pair of a list that the other lacks. An error loses no event: the first is
// left on the stack, for when all have been told.
static void reportMissing(lua_State *L, GzWatcher *watcher, int callback, int list, int count,
                          int other, int otherCount) {
  for (int pair = 0, match = 0; pair < count && !lua_isnil(L, callback); pair++) {
    int order = 1;
    while (match < otherCount && (order = comparePairs(L, list, pair, other, match)) > 0) match++;
    if (order == 0) continue;
    lua_pushvalue(L, callback);
    lua_rawgeti(L, list, STRIDE * pair + 3);
    lua_rawgeti(L, list, STRIDE * pair + 4);
    if (lua_pcall(L, 2, 0, 0) == 0) continue;
    if (watcher->failed) lua_pop(L, 1);
    watcher->failed = true;
  }
}

static int pollPairs(lua_State *L) {
  enum { ON_ENTER = 2, ON_EXIT };
  GzWatcher *watcher = gzCheckUserdata(L, 1, GZ_WATCHER_METATABLE, "watcher");
  for (int callback = ON_ENTER; callback <= ON_EXIT; callback++)
    if (!lua_isnoneornil(L, callback)) luaL_checktype(L, callback, LUA_TFUNCTION);
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  if (watcher->polling) luaL_error(L, "a watcher cannot be polled from its own callback or filter");
  if (scratch->polls == DEEPEST_POLL)
    luaL_error(L, "too many polls within callbacks: the limit is %d", DEEPEST_POLL);
  lua_settop(L, ON_EXIT);
  gzPushFields(L, 1, FIELDS);
  GzQuery query;
  gzOpenQuery(L, &query, STATE + WORLD);
  GzFilter *first = gzReadFilter(&query, 0, STATE + FILTER_A),
           *second = gzReadFilter(&query, 1, STATE + FILTER_B);
  watcher->polling = true;
  GzStatus status = gzQueryPairs(query.world, query.work, first, second);
  watcher->polling = false;
  gzCloseQuery(&query, status);

  const GzIdPair *pairs = query.work->pairs.data;
  int before = watcher->pairs, now = (int)query.work->pairs.count;
  GzList list = {L, STATE + NOW, 0};
  for (int pair = 0; pair < now; pair++) {
    uint32_t ids[] = {pairs[pair].a, pairs[pair].b};
    gzListAddVec(&list, gzVec((double)gzItem(query.world, ids[0])->order,
                              (double)gzItem(query.world, ids[1])->order));
    for (int i = 0; i < 2; i++) {
      gzPushItem(L, query.table, ids[i]);
      gzListAdd(&list);
    }
  }
  watcher->pairs = now;
  for (int field = BEFORE; field <= NOW; field++) {
    lua_pushvalue(L, STATE + BEFORE + NOW - field);
    lua_rawseti(L, STATE, field);
  }
  watcher->polling = true;
  watcher->failed = false;
  scratch->polls++;
  reportMissing(L, watcher, ON_EXIT, STATE + BEFORE, before, STATE + NOW, now);
  reportMissing(L, watcher, ON_ENTER, STATE + NOW, now, STATE + BEFORE, before);
  scratch->polls--;
  watcher->polling = false;
  int fault = lua_gettop(L);
  // The old list lets go of its items.
  gzCloseList(&(GzList){L, STATE + BEFORE, 0}, 0);
  lua_settop(L, fault);
  bool failed = watcher->failed;
  if (gzHasUnreported((GzLuaWorld *)query.world)) gzSettleMemory(L, (GzLuaWorld *)query.world);
  return failed ? lua_error(L) : 0;
}

const luaL_Reg gzWatcherConstructor[] = {{"newWatcher", newWatcher}, {NULL, NULL}};
const luaL_Reg gzWatcherMethods[] = {{"poll", pollPairs}, {NULL, NULL}};
