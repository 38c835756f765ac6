// A navigator's answers, for any points.
#ifndef GZ_PATH_H
#define GZ_PATH_H

#include "navigator.h"

// Gives whether it reaches the goal. The path is in the caller's memory, and is empty if there is
// no room anywhere. A failure is left in the navigator's job.
bool gzFindPath(GzNavigator *nav, GzVec start, GzVec goal, GzAllocator *allocator, GzPoints *path);

// Moves a point to the nearest place with room. False if there is none.
bool gzFindRoom(GzNavigator *nav, GzVec *point);

#endif
