// Finds where the changes of items have put a navigator's mesh out of date.
#ifndef GZ_DAMAGE_H
#define GZ_DAMAGE_H

#include "navigator.h"

// Past this many boxes a new mesh is quicker, so no more are listed.
enum { GZ_MOST_DAMAGE = 2048 };

// Takes in an item that has been added, changed or removed. False if it plays no part, and played
// none.
bool gzLearnItem(GzNavigator *nav, GzFilter *filter, uint32_t id);
void gzForgetItems(GzNavigator *nav);

#endif
