// The calls that move an item which is no character.
#ifndef GZ_MOVE_H
#define GZ_MOVE_H

#include "mover.h"

// Plans a bounded item's move. `goal` becomes where it ends, and the results are GzCollisions.
GzStatus gzPlanMove(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec *goal);

// Plans a bounded item's push to a pose. The results are the plan's entries after the first.
GzStatus gzPlanPush(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec position,
                    double angle);

#endif
