// The items that block a navigator, grown by its radius.
#ifndef GZ_OBSTACLES_H
#define GZ_OBSTACLES_H

#include "../polygon/edges.h"
#include "navigator.h"

// How far its outline may be outside its AABB.
double gzReachOfObstacle(const GzNavigator *nav, const GzItem *item);

// Adds the room as the first operand, and the obstacles near a box as the second. Edges that are
// wholly to the left or right of the box are left out.
void gzAddObstacles(GzNavigator *nav, GzBox box, GzEdges *edges);

// Whether the circle can go straight from one place to another, by the shapes rather than by the
// mesh.
bool gzHasRoom(const GzNavigator *nav, GzVec from, GzVec to);

#endif
