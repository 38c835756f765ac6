// The connected regions of the mesh, kept up to date for its changed triangles.
#ifndef GZ_REGIONS_H
#define GZ_REGIONS_H

#include "../base/disjoint_sets.h"
#include "navigator.h"

void gzUpdateRegions(GzNavigator *nav);

// Of an open triangle. Two have the same just when a path with no link joins them.
GZ_INLINE uint32_t gzRegionOf(const GzNavigator *nav, uint32_t triangle) {
  return gzFindSet(nav->regions.data, nav->labels.data[triangle]);
}

GZ_INLINE void gzAddRegions(GzNavigator *nav, GzIdSet *regions, const GzIds *triangles) {
  for (size_t i = 0; i < triangles->count; i++)
    gzAddToSet(&nav->job, regions, gzRegionOf(nav, triangles->data[i]));
}

GZ_INLINE bool gzIsInRegions(const GzNavigator *nav, const GzIdSet *regions,
                             const GzIds *triangles) {
  for (size_t i = 0; i < triangles->count; i++)
    if (regions->has.data[gzRegionOf(nav, triangles->data[i])]) return true;
  return false;
}

#endif
