// A search meets the ends of links by triangle, and the question of what it can reach by region.
#include "links.h"
#include "../base/sort.h"
#include "place.h"
#include "regions.h"

typedef struct {
  GzSearch search;
  GzNavigator *nav;
} LinkSearch;

// A link with an end outside the bounds leads off the map, and is left out.
static bool addLink(GzSearch *search, uint32_t id) {
  GzNavigator *nav = ((LinkSearch *)search)->nav;
  const GzItem *item = gzItem(nav->world, id);
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  GzLink link = {.ends = {shape->points[0], shape->points[shape->count - 1]},
                 .price = nav->prices.of[item->leaf.layer],
                 .rank = gzRank(nav->world, id),
                 .oneWay = item->isOneWay};
  for (int i = 0; i < 2; i++)
    if (!gzEqual(gzBoxClamp(nav->bounds, link.ends[i]), link.ends[i]) ||
        !gzPlacePoint(nav, &link.ends[i], NULL, &nav->found))
      return true;
  return GZ_ADD(&nav->job, &nav->links, link);
}

// The order of links settles ties between ways, so it must not depend on the index's history.
static int byEnds(const void *first, const void *second) {
  const GzLink *a = first, *b = second;
  for (int i = 0; i < 2; i++)
    if (!gzEqual(a->ends[i], b->ends[i])) return gzCompare(a->ends[i], b->ends[i]);
  return a->rank < b->rank ? -1 : a->rank > b->rank;
}

void gzUpdateLinks(GzNavigator *nav) {
  nav->links.count = nav->endsByTriangle.count = nav->endsByRegion.count = 0;
  if (!nav->prices.links || !gzResetSet(&nav->job, &nav->withEnds, nav->mesh.states.count)) return;
  gzSearchBox(nav->world, nav->bounds, &(LinkSearch){{addLink, nav->prices.links, 1}, nav}.search);
  if (nav->links.count == 0) return;
  qsort(nav->links.data, nav->links.count, sizeof(GzLink), byEnds);
  for (uint32_t end = 0; end < 2 * nav->links.count; end++) {
    gzPlacePoint(nav, &nav->links.data[end / 2].ends[end % 2], NULL, &nav->found);
    for (size_t i = 0; i < nav->found.count; i++) {
      uint32_t triangle = nav->found.data[i];
      gzAddToSet(&nav->job, &nav->withEnds, triangle);
      (void)GZ_ADD(&nav->job, &nav->endsByTriangle, (uint64_t)triangle << 32 | end);
      (void)GZ_ADD(&nav->job, &nav->endsByRegion, (uint64_t)gzRegionOf(nav, triangle) << 32 | end);
    }
  }
  if (nav->job.status != GZ_OK) return;
  qsort(nav->endsByTriangle.data, nav->endsByTriangle.count, sizeof(uint64_t), gzCompareKeys);
  qsort(nav->endsByRegion.data, nav->endsByRegion.count, sizeof(uint64_t), gzCompareKeys);
}

size_t gzFirstEndIn(const GzKeys *ends, uint32_t id) {
  size_t low = 0;
  for (size_t high = ends->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (ends->data[middle] >> 32 < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void gzFollowLinks(GzNavigator *nav, GzIdSet *regions, bool backward) {
  const GzKeys *ends = &nav->endsByRegion;
  for (size_t i = 0; i < regions->members.count; i++) {
    uint32_t region = regions->members.data[i];
    for (size_t k = gzFirstEndIn(ends, region); k < ends->count && ends->data[k] >> 32 == region;
         k++) {
      uint32_t end = (uint32_t)ends->data[k];
      if (!gzLeadsOn(nav, end, backward)) continue;
      GzVec exit = nav->links.data[end / 2].ends[1 - end % 2];
      gzPlacePoint(nav, &exit, NULL, &nav->found);
      gzAddRegions(nav, regions, &nav->found);
    }
  }
}
