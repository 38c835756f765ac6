// What the bindings of navigators and fields share.
#ifndef GZ_BIND_NAVIGATOR_H
#define GZ_BIND_NAVIGATOR_H

#include "plain.h"

#include "../path/path.h"

// Further fields of a navigator's user value: its costs and prices by name, and the table of links
// that goes with each `out`. A field has the same first three, and then its navigator.
enum {
  GZ_OWN_COSTS = GZ_OWN_FILTER + 1,
  GZ_OWN_PRICES,
  GZ_OWN_LINKS,
  GZ_OWN_NAVIGATOR = GZ_OWN_COSTS
};

typedef struct {
  GzNavigator core;
  GzRoute route;
  size_t reported;
  uint32_t layerTables; // the world's count when its layers were last looked up
  bool priced;          // it was given costs or links
  bool collected;
} GzLuaNavigator;

// Gives the navigator with its mesh up to date, or NULL.
GzNavigator *gzFollowCall(GzLuaNavigator *own, GzCall *call);

// Turns the arguments of a method, which takes this many numbers, into those of its plain call. The
// navigator is at `index`. No Lua object may be made between this and the call.
void gzOpenNavigatorCall(lua_State *L, int index, int numbers, bool lists);

// Only the Lua binding can tell the collector of a new mesh, so the FFI leaves that call to it.
GZ_INLINE int gzUnlessGrown(const GzLuaNavigator *own, int code) {
  return gzIsWorthReporting(&own->core.allocator, own->reported) ? GZ_REFUSED : code;
}

#endif
