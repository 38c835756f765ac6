// What an item that is a body holds: its options, its velocity, and all that a step remembers of
// it.
#ifndef GZ_DYNAMICS_H
#define GZ_DYNAMICS_H

#include "../base/options.h"

#define GZ_NO_RANK UINT64_MAX

#define GZ_BODY_OPTIONS(X, S)                                                                      \
  X(S, double, mass, GZ_POSITIVE_NUMBER, 2, 1)                                                     \
  X(S, double, gravityScale, GZ_NUMBER, 2, 1)                                                      \
  X(S, double, damping, GZ_SIZE, 2, 0)                                                             \
  X(S, double, maxSpeed, GZ_OPTIONAL_SIZE, 2, GZ_UNSET)                                            \
  X(S, bool, impacts, GZ_FLAG, 2, false)
GZ_DEFINE_OPTIONS(Body, GZ_BODY_OPTIONS);

typedef struct {
  uint64_t layers;
  enum { GZ_EVERY_LAYER, GZ_NAMED_LAYER, GZ_LISTED_LAYERS } kind; // as the game gave it
} GzBodyFilter;

// A circle among its like has six contacts.
enum { GZ_REMEMBERED_CONTACTS = 8, GZ_WALL_SIDE = 128 };
typedef struct {
  uint64_t other;  // a rank
  float push, rub; // forces along the normal and across it, which the solver only starts from
} GzRememberedContact;

typedef struct {
  double time;           // for which it has been still, up to GZ_REST_SECONDS
  uint64_t island;       // while it sleeps: the rank of the first body of its island,
  uint32_t islandSize;   // how many bodies that has, or else 0,
  uint64_t surroundings; // and a hash of what could disturb it
} GzRest;

typedef struct {
  GzBodyOptions options;
  GzBodyFilter filter;
  GzVec velocity;
  GzRest rest;
  uint8_t contactCount;
  uint8_t sides[GZ_REMEMBERED_CONTACTS]; // which way each faces, plus GZ_WALL_SIDE for a wall
  GzRememberedContact contacts[GZ_REMEMBERED_CONTACTS];
} GzDynamics;

GZ_INLINE void gzWake(GzDynamics *state) { state->rest = (GzRest){.island = GZ_NO_RANK}; }

GZ_INLINE GzVec gzLimitSpeed(const GzBodyOptions *options, GzVec velocity) {
  double square = gzDot(velocity, velocity), most = options->maxSpeed;
  return most != GZ_UNSET && square > most * most ? gzScale(velocity, most / sqrt(square))
                                                  : velocity;
}

#endif
