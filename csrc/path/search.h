// The shortest path at any angle.
#ifndef GZ_SEARCH_H
#define GZ_SEARCH_H

#include "navigator.h"

// A corner that a path turns at, or its start.
typedef struct GzRoot {
  GzVec point;
  double distance; // from the start
  uint32_t parent; // or GZ_NONE
  uint32_t edge;   // from its vertex, in the triangle that the path came through
} GzRoot;

// Between points in the navigator's `starts` and `goals`, which share a region. Gives the last
// root, or GZ_NONE if there was no memory.
uint32_t gzSearchPath(GzNavigator *nav, GzVec start, GzVec goal);

#endif
