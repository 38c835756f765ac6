// Puts a path's ends in the mesh, searches, and takes it back out to the points that were given.
#include "path.h"
#include "../shape/ring.h"
#include "links.h"
#include "obstacles.h"
#include "place.h"
#include "regions.h"

void gzFreeRoute(GzRoute *route) {
  gzFreeWavefront(&route->front);
  gzFreeArray(&route->front.nav->allocator, &route->links.raw);
}

static double leastCostIn(const GzNavigator *nav, const GzIds *triangles) {
  double least = INFINITY;
  for (size_t i = 0; i < triangles->count; i++)
    least = gzMin(least, gzCostAt(nav, 3 * triangles->data[i]));
  return least;
}

// Lists the points from the goal back to the start. Each stretch between links is simplified alone.
static void traceBack(GzRoute *route, GzWay way, GzVec goal, GzPoints *path) {
  GzNavigator *nav = route->front.nav;
  size_t first = 0;
  path->data[path->count++] = goal;
  path->data[path->count++] = way.via;
  for (uint32_t index = way.root; index != GZ_NONE;) {
    const GzRoot *root = &route->front.roots.data[index];
    index = root->parent;
    path->data[path->count++] = root->point;
    if (!gzIsOrigin(root)) continue;
    first = path->count =
        first + gzSimplifyPath(path->data + first, (uint32_t)(path->count - first));
    if (root->kind == GZ_PAST_LINK)
      (void)GZ_ADD(&nav->job, &route->links,
                   (uint64_t)first << 32 | gzIdOf((uint32_t)nav->links.data[root->at / 2].rank));
  }
  if (path->count == 1) path->data[path->count++] = goal;
}

// A point between a curve and its tangents has room, though it is not in the mesh. It takes the
// place of the path's last point where it can, but not where a link leads there. Gives the length
// gained.
static double extendTo(const GzNavigator *nav, GzPoints *path, GzVec given, bool afterLink) {
  GzVec *end = &path->data[path->count - 1], placed = *end;
  bool same = gzIsSamePlace(nav, given, placed);
  if (!same && !gzHasRoom(nav, given, given)) return 0;
  if (same || (!afterLink && gzHasRoom(nav, given, end[-1]))) {
    *end = given;
    return afterLink ? 0 : gzLength(gzSub(given, end[-1])) - gzLength(gzSub(placed, end[-1]));
  }
  if (!gzHasRoom(nav, given, placed)) return 0;
  path->data[path->count++] = given;
  return gzLength(gzSub(given, placed));
}

// Whether a link leads to the last of the points, while they are still counted from the goal.
static bool startsWithLink(const GzRoute *route, const GzPoints *path) {
  return route->links.count > 0 &&
         route->links.data[route->links.count - 1] >> 32 == path->count - 1;
}

bool gzFindPath(GzRoute *route, GzVec start, GzVec goal, GzAllocator *allocator, GzPoints *path) {
  GzWavefront *front = &route->front;
  GzNavigator *nav = front->nav;
  GzVec from = start, to = goal;
  path->count = route->links.count = 0;
  route->cost = 0;
  if (!gzPlacePoint(nav, &from, NULL, &front->holders) || !gzStartWavefront(front)) return false;
  double costAtStart = leastCostIn(nav, &front->holders);
  gzAddSource(front, from, 0, &front->holders);
  if (!gzPlacePoint(nav, &to, NULL, &front->holders)) return false;
  if (!gzIsInRegions(nav, &front->regions, &front->holders))
    gzFollowLinks(nav, &front->regions, false);
  bool reached = gzIsInRegions(nav, &front->regions, &front->holders);
  if (!reached) to = goal;
  if (!reached && !gzPlacePoint(nav, &to, &front->regions, &front->holders)) return false;
  GzWay way = gzFindWay(front, to);
  GZ_ASSERT(way.root != GZ_NONE || nav->job.status != GZ_OK);
  // Besides the roots there are the goal, the place where it leaves a lane, and the two given
  // points.
  if (way.root == GZ_NONE ||
      !gzFailUnless(&nav->job, GZ_RESERVE(allocator, path, front->roots.count + 4), GZ_NO_MEMORY))
    return false;
  traceBack(route, way, to, path);
  route->cost =
      way.distance + costAtStart * extendTo(nav, path, start, startsWithLink(route, path));
  bool endsWithLink = route->links.count > 0 && route->links.data[0] >> 32 == 1;
  gzReverse(path->data, path->count);
  for (uint64_t *link = route->links.data, i = 0; i < route->links.count; i++)
    link[i] = (path->count - 1 - (link[i] >> 32)) << 32 | (uint32_t)link[i];
  if (reached)
    route->cost += leastCostIn(nav, &front->holders) * extendTo(nav, path, goal, endsWithLink);
  return reached;
}
