// Rays through a world. They pass through sensors, and one-way shapes from behind.
#ifndef GZ_RAYS_H
#define GZ_RAYS_H

#include "world.h"

#define GZ_MAX_BOUNCES 1000000

// Gives an item, or GZ_NO_ITEM. With no `hit` to fill, any item in the way will do.
uint32_t gzCastRay(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to, GzHit *hit);

// Fills work->hits, by t.
GzStatus gzCastRayAll(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec to);

// Fills work->points with the path.
GzStatus gzBounceRay(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec direction,
                     double distance, uint32_t bounces);

#endif
