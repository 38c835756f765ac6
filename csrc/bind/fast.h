// Plain C entry points that LuaJIT's compiled code calls through the FFI.
//
// The Lua side checks types. Numbers are checked here: on GZ_FAST_REFUSED nothing has changed, and
// the Lua side repeats the call through the ordinary binding, which raises the error.
#ifndef GZ_FAST_H
#define GZ_FAST_H

#include "bind.h"

enum { GZ_FAST_REFUSED = -1 };

// Sets `address` and `declaration`, a struct of function pointers, in the table on top of the
// stack.
void gzDescribeFastPath(lua_State *L);

#endif
