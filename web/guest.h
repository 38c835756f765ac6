// What the copy of Lua in graze.wasm calls, once lua.sed has changed it.
#ifndef GZ_GUEST_H
#define GZ_GUEST_H

#include <stddef.h>

#define GZ_IMPORT(name) __attribute__((import_module("page"), import_name(name)))

struct lua_State;
extern const void *gzDummyNode;
int gzCallFunction(struct lua_State *L);
int gzCallHost(int slot, int first, int second, int third, int fourth);
void *gzResize(void *data, void *block, size_t oldSize, size_t newSize);

#endif
