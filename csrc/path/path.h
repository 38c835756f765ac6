// The cheapest path between any two points.
#ifndef GZ_PATH_H
#define GZ_PATH_H

#include "wavefront.h"

// The last path, but for its points. Its wavefront is only work memory.
typedef struct {
  GzWavefront front;
  GzKeys links; // for each that it takes: the index of the point that it leaves, then its item's id
  double cost;
} GzRoute;

GZ_INLINE GzRoute gzNewRoute(GzNavigator *nav) {
  return (GzRoute){.front = {.nav = nav, .range = INFINITY}};
}
void gzFreeRoute(GzRoute *route);

// Gives whether it reaches the goal. The path is in the caller's memory, and is empty if there is
// no room anywhere. A failure is left in the navigator's job.
bool gzFindPath(GzRoute *route, GzVec start, GzVec goal, GzAllocator *allocator, GzPoints *path);

#endif
