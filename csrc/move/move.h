// Move and slide.
#ifndef GZ_MOVE_H
#define GZ_MOVE_H

#include "mover.h"

// Goes toward a goal, and responds to what is in the way.
void gzSlide(GzMover *mover, GzVec goal);

// Works out a bounded item's move without making it. `goal` becomes where it ends, and the results
// are GzCollisions.
GzStatus gzPlanMove(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec *goal);

#endif
