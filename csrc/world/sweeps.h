// Shapes swept through a world. They pass through sensors, and one-way shapes from behind.
#ifndef GZ_SWEEPS_H
#define GZ_SWEEPS_H

#include "world.h"

// The first hit. Sets `id` to its item, or GZ_NO_ITEM.
GzStatus gzCastShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                     GzVec motion, uint32_t *id, GzHit *hit);

// Fills work->hits, by t, with the first hit on each item that a bounded item would enter or begins
// in.
GzStatus gzCastItem(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec motion,
                    double turn);

#endif
