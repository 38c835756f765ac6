// Whether two shapes share a point.
#ifndef GZ_OVERLAP_H
#define GZ_OVERLAP_H

#include "../shape/shape.h"

bool gzIntersects(const GzShape *a, const GzShape *b);

#endif
