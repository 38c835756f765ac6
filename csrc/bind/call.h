// A plain call takes and gives only shapes, items, numbers, filters and lists. It is described
// once, by GZ_PLAIN in plain.h, and its Lua binding, FFI entry point and LuaJIT wrapper are
// derived.
//
// Its arguments are a string, with a letter for each:
//   s  a shape              S  a shape, and the call needs work memory
//   w  a world to read      q  a world to query
//   W  a world to change    p  a world to query, and then change as the call has planned
//   i  an item of it        f  a filter      m  a move's filter     l  the list `out`
//   n  a number             o  a number or nil, which is read as NaN
//   g  a move's filter, whose answers the FFI path guesses (ffi/entry.h)
//   h  a character          H  a navigator or field
// Its results are alternatives, parted by |. The body gives the index of one, and its numbers:
//   n  a number    k  an integer    b  a boolean    i  an item    K  a kind of crossing
//   -  nil         T  true          F  false        (these three take no number)
// A list and its count come last, or where there is an L. A call on a world that has an h or H is a
// method of that, which gives the world, item and filter from its fields.
#ifndef GZ_CALL_H
#define GZ_CALL_H

#include "world.h"

#include "../base/trig.h"
#include "../collide/entry.h"

enum { GZ_REFUSED = -1, GZ_MAX_NUMBERS = 8, GZ_MAX_RECORD_NUMBERS = 16 };

typedef struct {
  GzShape *shapes[2];
  GzWorld *world;
  uint32_t item;
  void *handle;
  double numbers[GZ_MAX_NUMBERS];
  GzFilter *filters[2];
  GzAllocator *allocator;
  GzWork *work;

  double *results;
  GzStatus status;
  int badArgument; // or 0
  const char *fault, *detail;
} GzCall;

// How a list is read from the work. `kinds` has a letter for each value of an element: n, b and i
// as above, and for records also v (an {x=, y=} of two numbers), r (a response), k (a part, or 0
// for nil), t (true, or 0 for nil) and s (the call's own item, which takes no number).
typedef struct GzListType {
  const char *kinds;
  size_t (*count)(const GzWork *work);
  void (*read)(const GzWork *work, size_t index, double *numbers);
  const uint8_t *keys; // of a record's fields; NULL for a flat list
  int pool;            // of its records
} GzListType;

#define GZ_COLLISION_KINDS "sirnbvvvkkt"
extern const GzListType gzItemList, gzPairList, gzPointList, gzTriangleList, gzHitList, gzCastList,
    gzContactList, gzItemContactList, gzCollisionList, gzShovedList, gzImpactList, gzNearList;

typedef struct GzPlainCall {
  const char *name, *arguments, *results;
  const GzListType *list; // or NULL
  lua_CFunction binding;
  int (*entry)(void *first, void *second, double *frame, GzScratch *scratch);
} GzPlainCall;

GZ_INLINE GzVec gzPointArgument(const GzCall *call, int first) {
  return gzVec(call->numbers[first], call->numbers[first + 1]);
}

// Adding 0 turns -0 into 0, which users would otherwise see printed.
GZ_INLINE void gzGive(GzCall *call, double number) { *call->results++ = number + 0.0; }
GZ_INLINE void gzGiveVec(GzCall *call, GzVec v) {
  gzGive(call, v.x);
  gzGive(call, v.y);
}
GZ_INLINE void gzGiveItem(GzCall *call, uint32_t id) { *call->results++ = gzSlotOf(id); }
GZ_INLINE void gzGiveHit(GzCall *call, const GzHit *hit) {
  gzGiveVec(call, hit->point);
  gzGiveVec(call, hit->normal);
  gzGive(call, hit->t);
}

// The alternative after `found` is for a hit on a group, which has its part as one more result.
GZ_INLINE int gzGivePart(GzCall *call, const GzHit *hit, int found) {
  gzGive(call, hit->part);
  return found + (hit->part > 0);
}

// A turn is limited so that a sweep ends in good time.
GZ_INLINE bool gzIsTooManyTurns(double turn) { return fabs(turn) > GZ_MAX_TURNS * 2 * GZ_PI; }
#define GZ_TURNS_FAULT "too many turns: the limit is " GZ_TEXT(GZ_MAX_TURNS) " full turns"

// For a body that has changed nothing. The fault may hold a %s for the detail.
GZ_INLINE int gzRefuse(GzCall *call, int argument, const char *fault, const char *detail) {
  call->badArgument = argument;
  call->fault = fault;
  call->detail = detail;
  return GZ_REFUSED;
}

GZ_INLINE int gzFinish(GzCall *call, GzStatus status) {
  call->status = status;
  return status == GZ_OK ? 0 : GZ_REFUSED;
}

// Fills the table at `out`, and pushes it and its count. `table` is where the world's table is on
// the stack, and `item` the call's own item.
int gzFillList(lua_State *L, const GzListType *type, GzWorkStack *stack, const GzWork *work,
               int out, int table, int item);

#endif
