// What the entry points share, and the descriptions that lua/graze/fast makes its wrappers from.
#include "entry.h"

static size_t widthOf(const GzListType *type) {
  size_t width = 0;
  for (const char *kind = type->kinds; *kind; kind++) width += (*kind != 's') + (*kind == 'v');
  return width;
}

bool gzWriteList(const GzListType *type, const GzWork *work, double *frame) {
  size_t count = type->count(work), width = count ? widthOf(type) : 0;
  frame[GZ_FRAME_COUNT] = (double)count;
  if ((double)(count * width) > frame[GZ_FRAME_CAPACITY]) return false;
  for (size_t i = 0; i < count; i++) type->read(work, i, frame + GZ_FRAME_LIST + i * width);
  return true;
}

static GzResponse guess(GzFilter *filter, uint32_t other) {
  double *frame = ((GzFrameFilter *)filter)->frame;
  GzItem *item = gzItem(((GzFrameFilter *)filter)->world, other);
  int asked = (int)frame[GZ_FRAME_ASKED]++;
  if (asked >= GZ_MOST_QUESTIONS) return GZ_SKIP;
  // An item remembers its place in this list. Any other answer is guessed to be the first.
  const GzResponse answers[] = {item->sensor ? GZ_CROSS : GZ_SLIDE, GZ_SKIP, GZ_CROSS, GZ_TOUCH};
  double *question = frame + GZ_FRAME_QUESTIONS + 2 * asked;
  if (asked < frame[GZ_FRAME_ANSWERED] && question[0] == gzSlotOf(other)) {
    for (item->answered = 3; item->answered > 0 && answers[item->answered] != question[1];)
      item->answered--;
  } else {
    // If a finalizer has changed the world, the old answers end here.
    frame[GZ_FRAME_ANSWERED] = gzMin(frame[GZ_FRAME_ANSWERED], asked);
    question[0] = gzSlotOf(other);
    question[1] = answers[item->answered];
  }
  return (GzResponse)question[1];
}

// No guess is to push, so only the call's own item ever asks.
static GzResponse guessFor(GzFilter *filter, GZ_UNUSED uint32_t item, GZ_UNUSED GzRole role,
                           uint32_t other) {
  return guess(filter, other);
}

void gzStartGuessing(GzFrameFilter *filter, const GzWorld *world, double *frame) {
  filter->filter.ask = guess;
  filter->filter.askFor = guessFor;
  filter->world = world;
  filter->frame = frame;
  frame[GZ_FRAME_ASKED] = 0;
}

// Locks the world while a wrapper runs a filter, or with no frame unlocks it.
static int hold(void *world, GZ_UNUSED void *unused, double *frame, GZ_UNUSED GzScratch *scratch) {
  GzLuaWorld *owner = world;
  owner->asking = frame && frame[GZ_FRAME_CALL] == owner->calls;
  return owner->asking ? 0 : GZ_REFUSED;
}

// Makes a plan real, unless a finalizer has used the world since.
static int commit(void *world, void *character, double *frame, GZ_UNUSED GzScratch *scratch) {
  GzLuaWorld *owner = world;
  const GzWork *work = &owner->world.work.first;
  if (owner->collected || frame[GZ_FRAME_CALL] != owner->calls || gzCommit(world, work))
    return GZ_REFUSED;
  if (character) gzFinishStep(world, work, character);
  return 0;
}

// Lua gets the address of a function pointer, as C keeps code and data pointers apart.
static void setPointer(lua_State *L, const char *key, const GzPlainCall *call) {
  lua_pushlightuserdata(L, (void *)&call->entry);
  lua_setfield(L, -2, key);
}

static void setNames(lua_State *L, const char *key, const char *const *names, const uint8_t *picks,
                     size_t count) {
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    lua_pushstring(L, names[picks ? picks[i] : i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, -2, key);
}

void gzDescribeCall(lua_State *L, const GzPlainCall *call, int descriptions, int pools) {
  lua_newtable(L);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "owner");
  gzSetString(L, "name", call->name);
  gzSetString(L, "arguments", call->arguments);
  gzSetString(L, "results", call->results);
  setPointer(L, "entry", call);
  if (call->list) gzSetString(L, "kinds", call->list->kinds);
  if (call->list && call->list->keys) {
    setNames(L, "keys", gzKeyNames, call->list->keys, strlen(call->list->kinds));
    lua_pushvalue(L, pools + call->list->pool);
    lua_setfield(L, -2, "pool");
  }
  lua_rawseti(L, descriptions, (int)lua_rawlen(L, descriptions) + 1);
}

void gzPushFfiFacts(lua_State *L) {
  static const GzPlainCall committing = {.entry = commit}, holding = {.entry = hold};
  static const struct {
    const char *name;
    int value;
  } indices[] = {{"IDS", GZ_IDS},
                 {"LAYERS", GZ_LAYERS},
                 {"REMOVALS", GZ_REMOVALS},
                 {"SPARE", GZ_SPARE},
                 {"ITEM", GZ_FRAME_ITEM},
                 {"SEEN", GZ_FRAME_REMOVALS},
                 {"FILTERS", GZ_FRAME_FILTERS},
                 {"CAPACITY", GZ_FRAME_CAPACITY},
                 {"COUNT", GZ_FRAME_COUNT},
                 {"ANSWERED", GZ_FRAME_ANSWERED},
                 {"ASKED", GZ_FRAME_ASKED},
                 {"QUESTIONS", GZ_FRAME_QUESTIONS},
                 {"LOGGED", GZ_FRAME_LOGGED},
                 {"MOST", GZ_MOST_QUESTIONS},
                 {"ASKS", GZ_ASKS},
                 {"LIST", GZ_FRAME_LIST}};
  lua_newtable(L);
  for (size_t i = 0; i < sizeof indices / sizeof *indices; i++) {
    lua_pushinteger(L, indices[i].value);
    lua_setfield(L, -2, indices[i].name);
  }
  setPointer(L, "commit", &committing);
  setPointer(L, "hold", &holding);
  setNames(L, "kinds", gzKindNames, NULL, GZ_COLLINEAR + 1);
  setNames(L, "responses", gzResponseNames, NULL, GZ_RESPONSES);
}
