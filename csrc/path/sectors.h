// The cost of each triangle, and the sectors round each vertex, kept up to date for the mesh's
// changed triangles.
#ifndef GZ_SECTORS_H
#define GZ_SECTORS_H

#include "navigator.h"

void gzUpdateCosts(GzNavigator *nav);
void gzUpdateSectors(GzNavigator *nav);

#endif
