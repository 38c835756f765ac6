// The outlines of a navigator's items: obstacles grown by its radius, and the borders of areas.
#ifndef GZ_OBSTACLES_H
#define GZ_OBSTACLES_H

#include "navigator.h"

// How far its outline may be outside its AABB.
double gzReachOfOutline(const GzNavigator *nav, const GzShape *shape);

// Two points for each edge, in the navigator's memory. The shape is bounded.
GzPoints gzOutlineOfObstacle(GzNavigator *nav, const GzShape *shape);

// Adds the room as the first operand, the obstacles near a box as the second, and the borders near
// it as dividers. Edges that are wholly to the left or right of the box are left out.
void gzAddOutlines(GzNavigator *nav, GzBox box, GzEdges *edges);

// Whether the circle can go straight from one place to another, by the shapes rather than by the
// mesh.
bool gzHasRoom(const GzNavigator *nav, GzVec from, GzVec to);

#endif
