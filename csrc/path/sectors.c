// No border runs through a triangle, so it costs what its centroid does.
#include "sectors.h"
#include "../collide/overlap.h"

typedef struct {
  GzSearch search;
  const GzNavigator *nav;
  const GzShape *point;
  double dearest;
} CostProbe;

static bool tryArea(GzSearch *search, uint32_t id) {
  CostProbe *probe = (CostProbe *)search;
  const GzItem *item = gzItem(probe->nav->world, id);
  double cost = probe->nav->prices.of[item->leaf.layer];
  GzSmallShape small;
  if (cost <= probe->dearest) return true;
  const GzShape *shape = gzItemShape(item, &small);
  if (shape->solid && gzIntersects(probe->point, shape)) probe->dearest = cost;
  return true;
}

static double findCost(const GzNavigator *nav, uint32_t triangle) {
  const GzMesh *mesh = &nav->mesh;
  uint32_t edge = gzLeastEdgeOf(mesh, triangle);
  GzVec centroid = gzFlushVec(
      gzScale(gzAdd(gzAdd(gzOrigin(mesh, edge), gzHead(mesh, edge)), gzApex(mesh, edge)), 1.0 / 3));
  GzSmallShape small;
  CostProbe probe = {
      {tryArea, nav->prices.areas, 1}, nav, gzSmallCapsule(&small, centroid, centroid, 0), 0};
  gzSearchBox(nav->world, (GzBox){centroid, centroid}, &probe.search);
  return probe.dearest > 0 ? probe.dearest : 1;
}

void gzUpdateCosts(GzNavigator *nav) {
  const GzMesh *mesh = &nav->mesh;
  if (!nav->prices.areas || !GZ_RESIZE(&nav->job, &nav->costs, mesh->states.count)) return;
  for (size_t i = 0; i < mesh->changed.count; i++) {
    uint32_t triangle = mesh->changed.data[i];
    if (gzIsIn(mesh, 3 * triangle)) nav->costs.data[triangle] = findCost(nav, triangle);
  }
}

// Gives the first half-edge of the next sector to the left, or GZ_NONE at a wall.
static uint32_t fillSector(GzNavigator *nav, uint32_t first) {
  const GzMesh *mesh = &nav->mesh;
  uint32_t last = first;
  while (!gzEndsView(nav, gzPreviousEdge(last)) && gzTurnLeft(mesh, last) != first)
    last = gzTurnLeft(mesh, last);
  bool ends = gzEndsView(nav, first), blocked = gzBlocksPaths(mesh, gzPreviousEdge(last));
  GzSector sector = {
      .first = first,
      .last = mesh->edges.data[gzPreviousEdge(last)].origin,
      .wide = ends && gzOrient(gzOrigin(mesh, first), gzHead(mesh, first), gzApex(mesh, last)) <= 0,
      .crosses = ends && !(blocked && gzBlocksPaths(mesh, first))};
  for (; first != last; first = gzTurnLeft(mesh, first)) nav->sectors.data[first] = sector;
  nav->sectors.data[last] = sector;
  return blocked ? GZ_NONE : gzTurnLeft(mesh, last);
}

// Fills every sector that can be reached round a half-edge's vertex, as a change of cost in one can
// part or join its neighbours.
static void fillFan(GzNavigator *nav, uint32_t edge) {
  uint32_t start = edge, at = edge;
  do {
    if (gzEndsView(nav, at)) start = at;
  } while (!gzBlocksPaths(&nav->mesh, at) && (at = gzTurnRight(&nav->mesh, at)) != edge);
  for (at = fillSector(nav, start); at != GZ_NONE && at != start;) at = fillSector(nav, at);
}

void gzUpdateSectors(GzNavigator *nav) {
  const GzMesh *mesh = &nav->mesh;
  if (!GZ_RESIZE(&nav->job, &nav->sectors, mesh->edges.count)) return;
  for (int pass = 0; pass < 2; pass++) {
    for (size_t i = 0; i < mesh->changed.count; i++) {
      for (uint32_t edge = 3 * mesh->changed.data[i], end = edge + 3;
           edge < end && gzIsIn(mesh, edge); edge++) {
        if (pass == 0)
          nav->sectors.data[edge].first = GZ_NONE;
        else if (nav->sectors.data[edge].first == GZ_NONE)
          fillFan(nav, edge);
      }
    }
  }
}
