// Finds points in the open part of a navigator's mesh.
#ifndef GZ_PLACE_H
#define GZ_PLACE_H

#include "navigator.h"

// Moves a point to the nearest open place, and lists the triangles that hold that. With `within`,
// it must be in one of those regions. False if there is none.
bool gzPlacePoint(GzNavigator *nav, GzVec *point, const GzIdSet *within, GzIds *triangles);

// Gives a point of a half-edge's triangle, for one on that edge which rounding may have left behind
// it.
GzVec gzMoveInside(const GzMesh *mesh, uint32_t wall, GzVec point);

// The mesh's walls are rounded, so a point on an obstacle may be just behind one.
GZ_INLINE bool gzIsSamePlace(const GzNavigator *nav, GzVec a, GzVec b) {
  return gzMaxAbs(gzSub(a, b)) <= 2 * nav->pixel;
}

// Moves a point to the nearest place with room, which may lie between a curve and its tangents.
// False if there is none.
bool gzFindRoom(GzNavigator *nav, GzVec *point);

#endif
