// A dead end is a branch of the mesh with one way in. A path never enters one unless its goal is
// there, and on a real map with a radius they are most of the triangles.
#ifndef GZ_DEAD_ENDS_H
#define GZ_DEAD_ENDS_H

#include "navigator.h"

// For the mesh's changed triangles.
void gzUpdateDeadEnds(GzNavigator *nav);

// Opens the dead ends that hold these triangles to a search, or shuts them again.
void gzOpenDeadEnds(GzNavigator *nav, const GzIds *triangles, bool open);

GZ_INLINE bool gzEntersDeadEnd(const GzNavigator *nav, uint32_t edge) {
  uint32_t twin = gzTwin(&nav->mesh, edge);
  return nav->waysOut.data[twin / 3] == twin % 3;
}

#endif
