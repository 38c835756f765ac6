// The nearest open place is on a wall, which a best-first search over the triangles finds.
#include "place.h"
#include "../shape/straight.h"
#include "obstacles.h"
#include "regions.h"

static bool isWanted(const GzNavigator *nav, uint32_t triangle, const GzIdSet *within) {
  return gzIsIn(&nav->mesh, 3 * triangle) &&
         (!within || within->has.data[gzRegionOf(nav, triangle)]);
}

// The walk starts from the triangle that was last found in the point's cell of a grid.
static uint32_t locate(GzNavigator *nav, GzVec point) {
  GzMesh *mesh = &nav->mesh;
  if (nav->hints.count == 0) {
    nav->hintsAcross = (uint32_t)sqrt((double)mesh->states.count);
    if (!GZ_FILL(&nav->job, &nav->hints, (size_t)nav->hintsAcross * nav->hintsAcross, 0xff))
      return 0;
  }
  GzVec offset = gzSub(gzBoxClamp(nav->room, point), nav->room.min), size = gzBoxSize(nav->room);
  double cells = nav->hintsAcross - 0.5;
  uint32_t *hint = &nav->hints.data[(uint32_t)(offset.y / size.y * cells) * nav->hintsAcross +
                                    (uint32_t)(offset.x / size.x * cells)];
  if (*hint != GZ_NONE && mesh->edges.data[3 * (size_t)*hint].origin != GZ_NONE)
    mesh->recent = *hint;
  return *hint = gzLocateInMesh(mesh, point) / 3;
}

static bool startVisits(GzNavigator *nav) {
  return gzResetSet(&nav->job, &nav->visited, nav->mesh.states.count);
}

static bool listHolders(GzNavigator *nav, GzVec point, const GzIdSet *within, GzIds *triangles) {
  const GzMesh *mesh = &nav->mesh;
  const GzIds *holders = &nav->visited.members;
  triangles->count = 0;
  if (!gzEqual(gzBoxClamp(gzBoxGrow(nav->room, 4 * nav->pixel), point), point) || !startVisits(nav))
    return false;
  gzAddToSet(&nav->job, &nav->visited, locate(nav, point));
  for (size_t i = 0; i < holders->count; i++) {
    uint32_t triangle = holders->data[i];
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      if (gzOrient(gzOrigin(mesh, edge), gzHead(mesh, edge), point) == 0)
        gzAddToSet(&nav->job, &nav->visited, gzTwin(mesh, edge) / 3);
    if (isWanted(nav, triangle, within)) (void)GZ_ADD(&nav->job, triangles, triangle);
  }
  return triangles->count > 0 && nav->job.status == GZ_OK;
}

static GzVec nearestOnEdge(const GzMesh *mesh, uint32_t edge, GzVec point) {
  GzVec from = gzOrigin(mesh, edge), to = gzHead(mesh, edge);
  GzStraight line = gzBefore(from, to) ? gzSegment(from, to) : gzSegment(to, from);
  GzVec nearest = gzPointAt(&line, gzClampT(&line, gzProject(&line, point)));
  // On a wall along an axis, the other coordinate stays exact.
  return gzFlushVec(from.x == to.x || from.y == to.y ? gzBoxClamp(gzBoxAround(from, to), point)
                                                     : nearest);
}

// Or GZ_NONE. Ties go by place, as the triangles' numbers depend on their history.
static uint32_t findNearestWall(GzNavigator *nav, GzVec point, const GzIdSet *within) {
  GzMesh *mesh = &nav->mesh;
  GzVec inRoom = gzBoxClamp(nav->room, point), beyond = gzSub(point, inRoom);
  uint32_t best = GZ_NONE, first = 3 * locate(nav, inRoom);
  double least = INFINITY, size = gzBoxMaxAbs(nav->room),
         slack = GZ_SUPPORT_ERROR * size * (gzMaxAbs(gzBoxSize(nav->room)) + gzMaxAbs(beyond));
  if (!startVisits(nav)) return GZ_NONE;
  nav->open.count = 0;
  gzPushOpen(&nav->job, &nav->open, (GzOpenNode){.edge = first});
  while (nav->open.count > 0 && nav->open.data[0].estimate <= least + slack) {
    uint32_t triangle = gzPopOpen(&nav->open).edge / 3;
    if (!gzAddToSet(&nav->job, &nav->visited, triangle)) continue;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      GzHalfEdge half = mesh->edges.data[edge];
      // The squared distance, less that to the room, which from far away would swamp it.
      GzVec offset = gzSub(nearestOnEdge(mesh, edge, point), inRoom);
      double distance = gzDot(offset, gzAlong(offset, beyond, -2));
      if (half.twin != GZ_NONE)
        gzPushOpen(&nav->job, &nav->open, (GzOpenNode){.estimate = distance, .edge = half.twin});
      if (!gzBlocksPaths(mesh, edge) || distance > least || !isWanted(nav, triangle, within) ||
          (distance == least && !gzSpanBefore(gzSpanOf(mesh, edge), gzSpanOf(mesh, best))))
        continue;
      least = distance;
      best = edge;
    }
  }
  return best;
}

static bool holds(const GzMesh *mesh, uint32_t edge, GzVec point) {
  GzVec a = gzOrigin(mesh, edge), b = gzHead(mesh, edge), c = gzApex(mesh, edge);
  return gzOrient(a, b, point) >= 0 && gzOrient(b, c, point) >= 0 && gzOrient(c, a, point) >= 0;
}

// A sliver may hold no double but its corners.
GzVec gzMoveInside(const GzMesh *mesh, uint32_t wall, GzVec point) {
  enum { DOUBLINGS = 40 };
  GzVec from = gzOrigin(mesh, wall), to = gzHead(mesh, wall), inside = point,
        inward = gzScale(gzSub(gzApex(mesh, wall), point), GZ_PRODUCT_ERROR);
  for (int i = 0; i < DOUBLINGS; i++, inward = gzScale(inward, 2)) {
    if (holds(mesh, wall, inside)) return inside;
    inside = gzFlushVec(gzAdd(point, inward));
  }
  return gzLength(gzSub(from, point)) < gzLength(gzSub(to, point)) ? from : to;
}

bool gzPlacePoint(GzNavigator *nav, GzVec *point, const GzIdSet *within, GzIds *triangles) {
  if (gzHasNoRoom(nav)) return false;
  if (listHolders(nav, *point, within, triangles)) return true;
  uint32_t wall = findNearestWall(nav, *point, within);
  if (wall == GZ_NONE) return false;
  *point = gzMoveInside(&nav->mesh, wall, nearestOnEdge(&nav->mesh, wall, *point));
  return listHolders(nav, *point, within, triangles);
}

bool gzFindRoom(GzNavigator *nav, GzVec *point) {
  GzVec given = *point;
  if (!gzPlacePoint(nav, point, NULL, &nav->found)) return false;
  if (gzIsSamePlace(nav, given, *point) || gzHasRoom(nav, given, given)) *point = given;
  return true;
}
