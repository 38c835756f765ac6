// A shape in the stored format.
#ifndef GZ_STORED_SHAPES_H
#define GZ_STORED_SHAPES_H

#include "../world/work.h"
#include "stream.h"

// Both use the work's `trial`.
void gzWriteShape(GzStream *stream, GzAllocator *allocator, GzWork *work, const GzShape *shape);
// Gives a shape in the work's `body`, or NULL with a fault.
GzShape *gzReadShape(GzStream *stream, GzAllocator *allocator, GzWork *work);

#endif
