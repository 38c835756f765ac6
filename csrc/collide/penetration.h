// How to part two shapes.
#ifndef GZ_PENETRATION_H
#define GZ_PENETRATION_H

#include "gap.h"

// The bytes of `spare` that gzPenetration needs: none for a convex pair.
size_t gzSpareSize(const GzShape *a, const GzShape *b);

// Whether they intersect, and if so a gap of minus the depth.
bool gzPenetration(const GzShape *a, const GzShape *b, GzShape *spare, GzGap *gap);

#endif
