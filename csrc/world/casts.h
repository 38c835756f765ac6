// Rays and sweeps through a world. They pass through sensors, and one-way shapes from behind.
#ifndef GZ_CASTS_H
#define GZ_CASTS_H

#include "../collide/capsule.h"
#include "world.h"

#define GZ_MAX_BOUNCES 1000000

typedef struct GzWorldHit {
  GzHit hit;
  uint64_t rank; // ends in the item's id
} GzWorldHit;

// These give an item, or GZ_NO_ITEM. With no `hit` to fill, any item in the way will do.
uint32_t gzCastRay(const GzWorld *world, GzFilter *filter, GzVec from, GzVec to, GzHit *hit);
GzStatus gzCastShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                     GzVec motion, uint32_t *id, GzHit *hit);

// Fills work->hits, by t.
GzStatus gzCastRayAll(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec to);

// Fills work->points with the path.
GzStatus gzBounceRay(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec direction,
                     double distance, uint32_t bounces);

#endif
