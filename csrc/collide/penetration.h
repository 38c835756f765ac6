// How to piece two shapes.
#ifndef GZ_PENETRATION_H
#define GZ_PENETRATION_H

#include "separation.h"

// The bytes of `spare` that gzPenetration needs: none for a convex pair.
size_t gzSpareSize(const GzShape *a, const GzShape *b);

// Whether they intersect, and if so a separation of minus the depth.
bool gzPenetration(const GzShape *a, const GzShape *b, GzShape *spare, GzSeparation *separation);

#endif
