// Finds points in the open part of a navigator's mesh.
#ifndef GZ_PLACE_H
#define GZ_PLACE_H

#include "navigator.h"

// Whether a triangle is in the region of any of a list.
bool gzSharesRegion(const GzNavigator *nav, uint32_t triangle, const GzIds *others);

// Moves a point to the nearest open place, and lists the triangles that hold that. With `within`,
// it must be in the region of one of those. False if there is none.
bool gzPlacePoint(GzNavigator *nav, GzVec *point, const GzIds *within, GzIds *triangles);

#endif
