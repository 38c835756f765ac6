// Puts a path's ends in the mesh, searches, and takes it back out to the points that were given.
#include "path.h"
#include "../shape/ring.h"
#include "obstacles.h"
#include "place.h"
#include "search.h"

// The mesh's walls are rounded, so a point on an obstacle may be just behind one.
static bool isSamePlace(const GzNavigator *nav, GzVec a, GzVec b) {
  return gzMaxAbs(gzSub(a, b)) <= 2 * nav->pixel;
}

bool gzFindRoom(GzNavigator *nav, GzVec *point) {
  GzVec given = *point;
  if (!gzPlacePoint(nav, point, NULL, &nav->starts)) return false;
  if (isSamePlace(nav, given, *point) || gzHasRoom(nav, given, given)) *point = given;
  return true;
}

// A point between a curve and its tangents has room, though it is not in the mesh. The path has
// room for one more.
static void extendTo(const GzNavigator *nav, GzPoints *path, GzVec given) {
  GzVec *end = &path->data[path->count - 1];
  if (isSamePlace(nav, given, *end) ||
      (gzHasRoom(nav, given, given) && gzHasRoom(nav, given, end[-1])))
    *end = given;
  else if (gzHasRoom(nav, given, given) && gzHasRoom(nav, given, *end))
    path->data[path->count++] = given;
}

bool gzFindPath(GzNavigator *nav, GzVec start, GzVec goal, GzAllocator *allocator, GzPoints *path) {
  GzVec from = start, to = goal;
  path->count = 0;
  if (!gzPlacePoint(nav, &from, NULL, &nav->starts) || !gzPlacePoint(nav, &to, NULL, &nav->goals))
    return false;
  bool reached = false;
  for (size_t i = 0; i < nav->goals.count; i++)
    reached |= gzSharesRegion(nav, nav->goals.data[i], &nav->starts);
  if (!reached) to = goal;
  if (!reached && !gzPlacePoint(nav, &to, &nav->starts, &nav->goals)) return false;
  uint32_t root = gzSearchPath(nav, from, to);
  if (root == GZ_NONE ||
      !gzFailUnless(&nav->job, GZ_RESERVE(allocator, path, nav->roots.count + 3), GZ_NO_MEMORY))
    return false;
  for (path->data[path->count++] = to; root != GZ_NONE; root = nav->roots.data[root].parent)
    path->data[path->count++] = nav->roots.data[root].point;
  path->count = gzSimplifyPath(path->data, (uint32_t)path->count);
  if (path->count == 1) path->data[path->count++] = to;
  extendTo(nav, path, start);
  gzReverse(path->data, path->count);
  if (reached) extendTo(nav, path, goal);
  return reached;
}
