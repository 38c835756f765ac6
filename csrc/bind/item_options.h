// The options of items, between Lua's tables and the world.
#ifndef GZ_ITEM_OPTIONS_H
#define GZ_ITEM_OPTIONS_H

#include "world.h"

// Stack slots of the calls on an item: the arguments, the options that are Lua values, and the
// world's table.
enum {
  GZ_WORLD_SLOT = 1,
  GZ_ITEM_SLOT,
  GZ_LAYER_SLOT = 5,
  GZ_PARENT_SLOT,
  GZ_FILTER_SLOT,
  GZ_TABLE_SLOT
};

// Reading them may run Lua code, so it comes before any look at the world.
typedef struct {
  int argument;
  GzOptions values;
  bool setsSensor, setsOneWay, setsBody;
  unsigned surfaceRows, bodyRows;
} GzGivenOptions;

// The table at `argument` may be nil. This fills the slots up to GZ_FILTER_SLOT.
GzGivenOptions gzReadItemOptions(lua_State *L, int argument);

// Gives the item's options with the given ones in their place. `id` is GZ_NO_ITEM for a new item.
// Pushes the table of layers that the world must take, with gzAdoptLayers, once it has taken the
// options.
GzOptions gzResolveOptions(lua_State *L, GzWorld *world, uint32_t id, const GzGivenOptions *given);

void gzPushItemOptions(lua_State *L, const GzItem *item);

#endif
