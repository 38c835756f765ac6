// What serialize.c and deserialize.c share.
#ifndef GZ_BIND_STORED_H
#define GZ_BIND_STORED_H

#include "world.h"

#include "../store/shapes.h"
#include "../store/world.h"

// Raises the stream's fault, if it has one.
void gzCheckStream(lua_State *L, const GzStream *stream);
// The key at `index` as text, for a message.
const char *gzDescribeKey(lua_State *L, int index);

#endif
