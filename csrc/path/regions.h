// What a search needs to know of the mesh, kept up to date for its changed triangles.
#ifndef GZ_REGIONS_H
#define GZ_REGIONS_H

#include "../base/disjoint_sets.h"
#include "navigator.h"

void gzUpdateWedges(GzNavigator *nav);
void gzUpdateRegions(GzNavigator *nav);

// Of an open triangle. Two have the same just when a path joins them.
GZ_INLINE uint32_t gzRegionOf(const GzNavigator *nav, uint32_t triangle) {
  return gzFindSet(nav->regions.data, nav->labels.data[triangle]);
}

#endif
