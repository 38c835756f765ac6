// What can be seen from a point.
#ifndef GZ_VISIBILITY_H
#define GZ_VISIBILITY_H

#include "../world/world.h"

typedef struct {
  GzVec eye;
  double radius;
  double angle, spread; // of a cone; a spread of a whole turn or more sees all round
} GzView;

// Fills work->points with the outline.
GzStatus gzVisibility(GzWorld *world, GzWork *work, GzFilter *filter, GzView view);

#endif
