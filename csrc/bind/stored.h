// What serialize.c and deserialize.c share: the tags of the Lua values in the stored format.
#ifndef GZ_BIND_STORED_H
#define GZ_BIND_STORED_H

#include "world.h"

#include "../store/items.h"
#include "../store/shapes.h"

// A key's tag has GZ_CONVERTED added if the key came from toKey.
enum { GZ_TAG_TRUE, GZ_TAG_WHOLE, GZ_TAG_NUMBER, GZ_TAG_TEXT, GZ_TAG_FALSE, GZ_CONVERTED = 8 };
enum { GZ_NO_FILTER, GZ_ONE_LAYER, GZ_LAYER_LIST };

// Raises the stream's fault, if it has one.
void gzCheckStream(lua_State *L, const GzStream *stream);
// The key at `index` as text, for a message.
const char *gzDescribeKey(lua_State *L, int index);

#endif
