// Triangles with one open side are peeled off until none is left. Each keeps which side that was,
// as its way out.
#include "dead_ends.h"

// A way out is a side from 0 to 2, with OPENED added for the length of a search, or else
// NO_WAY_OUT.
enum { NO_WAY_OUT = 3, OPENED = 4 };

static uint32_t triangleBeyond(const GzMesh *mesh, uint32_t triangle, uint32_t side) {
  return gzTwin(mesh, 3 * triangle + side) / 3;
}

static void peelFrom(GzNavigator *nav, uint32_t triangle) {
  while (nav->waysOut.data[triangle] == NO_WAY_OUT) {
    uint8_t ways = 0, way = 0;
    for (uint8_t side = 0; side < 3; side++)
      if (!gzBlocksPaths(&nav->mesh, 3 * triangle + side) &&
          !gzEntersDeadEnd(nav, 3 * triangle + side))
        ways++, way = side;
    if (ways != 1) return;
    nav->waysOut.data[triangle] = way;
    triangle = triangleBeyond(&nav->mesh, triangle, way);
  }
}

// A change can open a dead end's far side, so all of it from there to its way in is peeled anew.
void gzUpdateDeadEnds(GzNavigator *nav) {
  const GzMesh *mesh = &nav->mesh;
  GzIds *unpeeled = &nav->found;
  unpeeled->count = 0;
  if (!GZ_RESIZE(&nav->job, &nav->waysOut, mesh->states.count)) return;
  uint8_t *waysOut = nav->waysOut.data;
  for (size_t i = 0; i < mesh->changed.count; i++) {
    waysOut[mesh->changed.data[i]] = NO_WAY_OUT;
    if (gzIsIn(mesh, 3 * mesh->changed.data[i]))
      (void)GZ_ADD(&nav->job, unpeeled, mesh->changed.data[i]);
  }
  for (size_t i = 0; i < unpeeled->count; i++) {
    for (uint32_t edge = 3 * unpeeled->data[i], end = edge + 3; edge < end; edge++) {
      uint32_t next = gzTwin(mesh, edge) / 3;
      if (gzBlocksPaths(mesh, edge) || waysOut[next] == NO_WAY_OUT || gzEntersDeadEnd(nav, edge))
        continue;
      waysOut[next] = NO_WAY_OUT;
      (void)GZ_ADD(&nav->job, unpeeled, next);
    }
  }
  for (size_t i = 0; i < unpeeled->count; i++) peelFrom(nav, unpeeled->data[i]);
}

void gzOpenDeadEnds(GzNavigator *nav, const GzIds *triangles, bool open) {
  uint8_t *waysOut = nav->waysOut.data;
  for (size_t i = 0; i < triangles->count; i++)
    for (uint32_t at = triangles->data[i]; open ? waysOut[at] < NO_WAY_OUT : waysOut[at] >= OPENED;
         at = triangleBeyond(&nav->mesh, at, waysOut[at] % OPENED))
      waysOut[at] ^= OPENED;
}
