// Derives a plain call's entry point for LuaJIT's FFI from its description (call.h).
//
// The wrapper in lua/graze/fast checks types, and passes everything else both ways in a frame of
// numbers. On GZ_REFUSED nothing has changed, and the wrapper repeats the call through the Lua
// binding, which does the rest or raises the error.
#ifndef GZ_ENTRY_H
#define GZ_ENTRY_H

#include "../call.h"

// C cannot call Lua from here. So a move with a function filter is planned on guesses, and lists
// its questions. The wrapper asks them in order, and at the first wrong guess has the move planned
// again.
enum { GZ_MOST_QUESTIONS = 32, GZ_ASKS = 4 };
typedef struct {
  GzFilter filter;
  const GzWorld *world;
  double *frame;
} GzFrameFilter;
void gzStartGuessing(GzFrameFilter *filter, const GzWorld *world, double *frame);

// Indices in a frame. The call's numbers come first, and then its results take their places.
enum {
  GZ_FRAME_ITEM = GZ_MAX_NUMBERS, // its slot in the world's table
  GZ_FRAME_REMOVALS,              // the world's count when the wrapper looked the item up
  GZ_FRAME_FILTERS,               // for each: two halves of a mask, the slot to ignore, and flags
  GZ_FRAME_CALL = GZ_FRAME_FILTERS + 8, // the world's count of calls, when it planned
  GZ_FRAME_CAPACITY,                    // for the list, in numbers
  GZ_FRAME_COUNT,                       // of the list's elements, even if they did not fit
  GZ_FRAME_ANSWERED,                    // how many questions the filter has answered
  GZ_FRAME_ASKED,                       // how many there are, even if they did not fit
  GZ_FRAME_LOGGED,                      // for the wrapper: whether it has kept answers
  GZ_FRAME_QUESTIONS,                   // for each: an item's slot, and a response
  GZ_FRAME_LIST = GZ_FRAME_QUESTIONS + 2 * GZ_MOST_QUESTIONS,
};

GZ_INLINE bool gzIsFilter(char letter) { return letter == 'f' || letter == 'm' || letter == 'g'; }
GZ_INLINE bool gzQueriesWorld(const char *letters) { return *letters == 'q' || *letters == 'p'; }
GZ_INLINE bool gzTakesWorld(const char *letters) {
  return *letters == 'w' || *letters == 'W' || gzQueriesWorld(letters);
}

GZ_INLINE bool gzTakeScratch(GzScratch *scratch, GzCall *call) {
  call->allocator = &scratch->allocator;
  call->work =
      scratch->work.depth == 0 ? &scratch->work.first : gzTakeWork(call->allocator, &scratch->work);
  return call->work;
}

GZ_INLINE bool gzReadWorld(char letter, GzLuaWorld *owner, double *frame, GzCall *call) {
  GzWorld *world = call->world = &owner->world;
  if (owner->collected || frame[GZ_FRAME_REMOVALS] != owner->removals ||
      ((letter == 'W' || letter == 'p') && (world->work.depth > 0 || owner->asking)))
    return false;
  // Only the Lua binding can tell the collector of what the last query took.
  if (gzQueriesWorld(&letter) && gzHasUnreported(owner)) return false;
  gzCountCall(owner);
  if (letter == 'p') frame[GZ_FRAME_CALL] = owner->calls;
  return !gzQueriesWorld(&letter) || (call->work = gzBeginQuery(world));
}

GZ_INLINE GzFilter gzFilterInFrame(const GzWorld *world, const double *numbers) {
  GzFilter filter = {.layers = (uint64_t)(uint32_t)(int64_t)numbers[1] << 32 |
                               (uint32_t)(int64_t)numbers[0],
                     .sensors = (int)numbers[3] & 1,
                     .skipsTouches = (int)numbers[3] & 2};
  uint32_t ignored = (uint32_t)numbers[2] - GZ_FIRST_ITEM;
  if (gzHasItem(world, ignored)) gzIgnoreFamily(world, &filter, ignored);
  return filter;
}

GZ_INLINE bool gzReadFrame(const char *letters, int count, void *first, void *second, double *frame,
                           GzScratch *scratch, GzCall *call, GzFrameFilter filters[2]) {
  int shapes = 0, numbers = 0, filterCount = 0;
  bool valid = true;
  call->results = frame;
  GZ_UNROLL
  for (int i = 0; i < count; i++) {
    char letter = letters[i];
    if (letter == 's' || letter == 'S') call->shapes[shapes++] = i == 0 ? first : second;
    if (letter == 'h' || letter == 'H') call->handle = i == 0 ? first : second;
    if (letter == 'n' || letter == 'o') {
      valid &= letter == 'o' ? !(fabs(frame[numbers]) > GZ_LARGEST) : gzInRange(frame[numbers]);
      call->numbers[numbers] = gzFlush(frame[numbers]);
      numbers++;
    }
    if (letter == 'i') {
      call->item = (uint32_t)frame[GZ_FRAME_ITEM] - GZ_FIRST_ITEM;
      valid &= gzHasItem(first, call->item);
    }
    if (gzIsFilter(letter)) {
      filters[filterCount].filter =
          gzFilterInFrame(first, frame + GZ_FRAME_FILTERS + 4 * filterCount);
      call->filters[filterCount] = &filters[filterCount].filter;
      if (letter == 'g' && frame[GZ_FRAME_FILTERS + 3] == GZ_ASKS)
        gzStartGuessing(filters, first, frame);
      filterCount++;
    }
  }
  if (gzTakesWorld(letters)) return valid && gzReadWorld(*letters, first, frame, call);
  return valid && (*letters != 'S' || gzTakeScratch(scratch, call));
}

// Copies a list into the frame, if it fits.
bool gzWriteList(const GzListType *type, const GzWork *work, double *frame);

GZ_INLINE int gzCloseFrame(const char *letters, const GzListType *list, double *frame,
                           GzScratch *scratch, const GzCall *call, int code) {
  if (list) scratch->optionals = true;
  if (list && code != GZ_REFUSED && !gzWriteList(list, call->work, frame)) code = GZ_REFUSED;
  if (*letters == 'S') gzTrimScratch(scratch);
  return code;
}

// Adds the call's description to the list at `descriptions`, for the wrapper's generator. The table
// that holds its binding is on top of the stack. `pools` is where the pools of records start.
void gzDescribeCall(lua_State *L, const GzPlainCall *call, int descriptions, int pools);
// Pushes what else the generator must know.
void gzPushFfiFacts(lua_State *L);

#endif
