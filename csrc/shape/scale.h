// A shape stretched along the world's axes.
#ifndef GZ_SCALE_H
#define GZ_SCALE_H

#include "definition.h"

// The bytes of `room` that gzDefineScaled needs.
size_t gzScalingSize(const GzShape *shape);

// Defines a shape that is no group, as now posed, scaled about a point. The definition refers to
// `room`. Gives why it cannot be done, or NULL.
const char *gzDefineScaled(GzAllocator *allocator, const GzShape *shape, GzVec origin, GzVec scale,
                           void *room, GzShapeDef *def);

#endif
