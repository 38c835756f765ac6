// The true surface where items meet.
#ifndef GZ_SEAMS_H
#define GZ_SEAMS_H

#include "../collide/surface.h"
#include "world.h"

// Adds the faces of all that stops a cast and touches a shape, moved by `shift`. Gives how many
// items that is.
uint32_t gzGatherSurface(const GzWorld *world, GzFilter *filter, const GzShape *shape, GzVec shift,
                         GzSurface *surface);

// Gives a ray's hit the true normal. False if it is on no surface. With `keepsExposed`, a normal is
// replaced only if it is buried.
bool gzResolveRayHit(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to,
                     bool keepsExposed, GzHit *hit);

#endif
