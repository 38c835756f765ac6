// graze for engines that embed Lua. Link with `pkg-config --cflags --libs graze`.
//
// Shapes and worlds belong to their Lua state. A pointer to one is good for as long as Lua keeps
// the value, on the thread that runs that state. Functions that take a state raise Lua errors, as
// the luaL_check family does. The rest give GRAZE_ERROR for a number that is NaN, infinite or above
// 1e30, or when memory runs out.
#ifndef GRAZE_H
#define GRAZE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;
typedef struct graze_Shape graze_Shape;
typedef struct graze_World graze_World;

enum { GRAZE_ERROR = -1, GRAZE_MISS, GRAZE_HIT };
#define GRAZE_ALL_LAYERS UINT64_MAX

typedef struct {
  double x, y;
  double t, s; // along the first segment and along the second
} graze_Crossing;

typedef struct {
  double x, y;
  double nx, ny; // the unit normal, toward the ray
  double t;      // from 0 at the ray's start to 1 at its end
  uint32_t item; // for graze_pushItem, until the world next changes
} graze_Hit;

// Makes `require "graze"` and its helpers work with no files on disk. Call it after luaL_openlibs.
void graze_register(struct lua_State *L);

// Pushes a new shape, as graze.newCircle does for the type "circle", and so on. `numbers` are the
// constructor's arguments: for a polygon or chain, its points.
graze_Shape *graze_pushNewShape(struct lua_State *L, const char *type, const double *numbers,
                                size_t count);
// Pushes a copy of a shape, which may belong to another state.
graze_Shape *graze_pushShape(struct lua_State *L, const graze_Shape *shape);
graze_Shape *graze_checkShape(struct lua_State *L, int index);

graze_World *graze_pushNewWorld(struct lua_State *L);
graze_World *graze_checkWorld(struct lua_State *L, int index);

// Pops a shape and, below it, an item, and adds them to the world at `index`. `layer` may be NULL.
void graze_add(struct lua_State *L, int index, const char *layer);
// A layer's bit in the world at `index`, good while the layer has items; 0 for an unused name.
uint64_t graze_layer(struct lua_State *L, int index, const char *name);
// Pushes the item of a hit in the world at `index`.
void graze_pushItem(struct lua_State *L, int index, uint32_t item);

// Each segment or ray is x1, y1, x2, y2. The result is filled in only for GRAZE_HIT.
int graze_intersect(const double a[4], const double b[4], graze_Crossing *crossing);
int graze_intersects(const graze_Shape *a, const graze_Shape *b);
int graze_rayCastShape(const graze_Shape *shape, const double ray[4], graze_Hit *hit);
int graze_rayCast(graze_World *world, const double ray[4], uint64_t layers, graze_Hit *hit);

#ifdef __cplusplus
}
#endif
#endif
