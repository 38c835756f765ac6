// The nearest open place is on a wall, which a best-first search over the triangles finds.
#include "place.h"
#include "../shape/straight.h"
#include "open_list.h"
#include "regions.h"

bool gzSharesRegion(const GzNavigator *nav, uint32_t triangle, const GzIds *others) {
  for (size_t i = 0; i < others->count; i++)
    if (gzRegionOf(nav, triangle) == gzRegionOf(nav, others->data[i])) return true;
  return false;
}

static bool isWanted(const GzNavigator *nav, uint32_t triangle, const GzIds *within) {
  return gzIsIn(&nav->mesh, 3 * triangle) && (!within || gzSharesRegion(nav, triangle, within));
}

static bool isFirstVisit(GzNavigator *nav, uint32_t triangle) {
  GzVisit *visit = &nav->visits.data[3 * (size_t)triangle];
  bool first = visit->search != nav->searches;
  visit->search = nav->searches;
  return first;
}

static bool listHolders(GzNavigator *nav, GzVec point, const GzIds *within, GzIds *triangles) {
  GzMesh *mesh = &nav->mesh;
  triangles->count = 0;
  GzBox near = gzBoxGrow(nav->room, 4 * nav->pixel);
  if (!gzEqual(gzBoxClamp(near, point), point) ||
      !GZ_ADD(&nav->job, triangles, gzLocateInMesh(mesh, point) / 3))
    return false;
  nav->searches++;
  isFirstVisit(nav, triangles->data[0]);
  for (size_t i = 0; i < triangles->count; i++)
    for (uint32_t edge = 3 * triangles->data[i], end = edge + 3; edge < end; edge++)
      if (gzOrient(gzOrigin(mesh, edge), gzHead(mesh, edge), point) == 0 &&
          isFirstVisit(nav, gzTwin(mesh, edge) / 3))
        (void)GZ_ADD(&nav->job, triangles, gzTwin(mesh, edge) / 3);
  size_t kept = 0;
  for (size_t i = 0; i < triangles->count; i++)
    if (isWanted(nav, triangles->data[i], within)) triangles->data[kept++] = triangles->data[i];
  return (triangles->count = kept) > 0;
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
static uint32_t findNearestWall(GzNavigator *nav, GzVec point, const GzIds *within) {
  GzMesh *mesh = &nav->mesh;
  GzVec inRoom = gzBoxClamp(nav->room, point), beyond = gzSub(point, inRoom);
  uint32_t best = GZ_NONE, first = gzLocateInMesh(mesh, inRoom);
  double least = INFINITY, size = gzBoxMaxAbs(nav->room),
         slack = GZ_SUPPORT_ERROR * size * (gzMaxAbs(gzBoxSize(nav->room)) + gzMaxAbs(beyond));
  nav->searches++;
  nav->open.count = 0;
  gzPushOpen(&nav->job, &nav->open, (GzOpenNode){.edge = first});
  while (nav->open.count > 0 && nav->open.data[0].estimate <= least + slack) {
    uint32_t triangle = gzPopOpen(&nav->open).edge / 3;
    if (!isFirstVisit(nav, triangle)) continue;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      GzHalfEdge half = mesh->edges.data[edge];
      // The squared distance, less that to the room, which from far away would swamp it.
      GzVec offset = gzSub(nearestOnEdge(mesh, edge, point), inRoom);
      double distance = gzDot(offset, gzAlong(offset, beyond, -2));
      if (half.twin != GZ_NONE)
        gzPushOpen(&nav->job, &nav->open, (GzOpenNode){.estimate = distance, .edge = half.twin});
      if (!half.wall || distance > least || !isWanted(nav, triangle, within) ||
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

// Rounding may have left a point behind its wall. A sliver may hold no double but its corners.
static GzVec moveInside(const GzMesh *mesh, uint32_t wall, GzVec point) {
  enum { DOUBLINGS = 40 };
  GzVec from = gzOrigin(mesh, wall), to = gzHead(mesh, wall), inside = point,
        inward = gzScale(gzSub(gzApex(mesh, wall), point), GZ_PRODUCT_ERROR);
  for (int i = 0; i < DOUBLINGS; i++, inward = gzScale(inward, 2)) {
    if (holds(mesh, wall, inside)) return inside;
    inside = gzFlushVec(gzAdd(point, inward));
  }
  return gzLength(gzSub(from, point)) < gzLength(gzSub(to, point)) ? from : to;
}

bool gzPlacePoint(GzNavigator *nav, GzVec *point, const GzIds *within, GzIds *triangles) {
  if (gzHasNoRoom(nav)) return false;
  if (listHolders(nav, *point, within, triangles)) return true;
  uint32_t wall = findNearestWall(nav, *point, within);
  if (wall == GZ_NONE) return false;
  *point = moveInside(&nav->mesh, wall, nearestOnEdge(&nav->mesh, wall, *point));
  return listHolders(nav, *point, within, triangles);
}
