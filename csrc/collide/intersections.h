// Where outlines meet. Both fill `points` with GzVecs in order of x, then y.
#ifndef GZ_INTERSECTIONS_H
#define GZ_INTERSECTIONS_H

#include "../base/memory.h"
#include "../shape/shape.h"

GzStatus gzIntersections(GzAllocator *allocator, const GzShape *a, const GzShape *b,
                         GzPoints *points);

// Leaves out the joints of neighbouring edges. `spare` is working memory.
GzStatus gzSelfIntersections(GzAllocator *allocator, const GzShape *chain, GzKeys *spare,
                             GzPoints *points);

#endif
