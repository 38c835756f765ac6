// The links between places of a navigator. They need no change to its mesh.
#ifndef GZ_LINKS_H
#define GZ_LINKS_H

#include "navigator.h"

// Lists the links anew, and finds their ends in the mesh.
void gzUpdateLinks(GzNavigator *nav);

// Whether a search can take a link from this end. One that runs backward starts from the goals.
GZ_INLINE bool gzLeadsOn(const GzNavigator *nav, uint32_t end, bool backward) {
  return !nav->links.data[end / 2].oneWay || end % 2 == backward;
}

// The place of the first of the sorted keys whose upper half is at least `id`.
size_t gzFirstEndIn(const GzKeys *ends, uint32_t id);

// Adds to a set of regions all that links lead to from them.
void gzFollowLinks(GzNavigator *nav, GzIdSet *regions, bool backward);

#endif
