// Recast and Detour behind C functions. Each box is marked as a place where no one can walk.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <cmath>

static dtNavMesh *mesh;
static dtNavMeshQuery *query;

static void load(const rcPolyMesh &polygons, float cell) {
  dtNavMeshCreateParams params = {};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.walkableHeight = params.walkableClimb = params.ch = 1;
  params.cs = cell;
  params.buildBvTree = true;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  unsigned char *data;
  int size;
  dtCreateNavMeshData(&params, &data, &size);
  dtFreeNavMesh(mesh);
  dtFreeNavMeshQuery(query);
  (mesh = dtAllocNavMesh())->init(data, size, DT_TILE_FREE_DATA);
  (query = dtAllocNavMeshQuery())->init(mesh, 8192);
}

// A box is its least and greatest corner. Watershed regions give Detour its best mesh, and monotone
// ones are quickest to build.
extern "C" void recastBuild(const double *boxes, int count, float side, bool watershed) {
  const float cell = 4, low[] = {0, -1, 0}, high[] = {side, 9, side};
  const float floor[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
  const int triangles[] = {0, 1, 2, 0, 2, 3}, cells = static_cast<int>(side / cell);
  const unsigned char areas[] = {RC_WALKABLE_AREA, RC_WALKABLE_AREA};
  rcContext context(false);
  rcHeightfield *field = rcAllocHeightfield();
  rcCompactHeightfield *compact = rcAllocCompactHeightfield();
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  rcCreateHeightfield(&context, *field, cells, cells, low, high, cell, 1);
  rcRasterizeTriangles(&context, floor, 4, triangles, areas, 2, *field);
  rcBuildCompactHeightfield(&context, 3, 1, *field, *compact);
  for (const double *box = boxes; box < boxes + 4 * count; box += 4) {
    const float from[] = {float(box[0]), -1, float(box[1])},
                to[] = {float(box[2]), 9, float(box[3])};
    rcMarkBoxArea(&context, from, to, RC_NULL_AREA, *compact);
  }
  if (watershed) {
    rcBuildDistanceField(&context, *compact);
    rcBuildRegions(&context, *compact, 0, 0, 400);
  } else {
    rcBuildRegionsMonotone(&context, *compact, 0, 0, 400);
  }
  rcBuildContours(&context, *compact, 1.3f, 0, *contours);
  rcBuildPolyMesh(&context, *contours, 6, *polygons);
  for (int i = 0; i < polygons->npolys; i++) polygons->flags[i] = 1;
  load(*polygons, cell);
  rcFreePolyMesh(polygons);
  rcFreeContourSet(contours);
  rcFreeCompactHeightfield(compact);
  rcFreeHeightField(field);
}

// Gives the length, or 0 if it does not get there. `visit` gets each leg, unless it is null.
extern "C" double detourPath(const double *ends, void (*visit)(const double *leg)) {
  enum { MOST = 1024 };
  const float near[] = {8, 4, 8}, from[] = {float(ends[0]), 0, float(ends[1])},
              to[] = {float(ends[2]), 0, float(ends[3])};
  dtQueryFilter filter;
  dtPolyRef first, last, corridor[MOST];
  float start[3], goal[3], corners[3 * MOST];
  int polygons = 0, count = 0;
  query->findNearestPoly(from, near, &filter, &first, start);
  query->findNearestPoly(to, near, &filter, &last, goal);
  query->findPath(first, last, start, goal, &filter, corridor, &polygons, MOST);
  if (polygons == 0 || corridor[polygons - 1] != last) return 0;
  query->findStraightPath(start, goal, corridor, polygons, corners, nullptr, nullptr, &count, MOST);
  double length = std::hypot(start[0] - from[0], start[2] - from[2]) +
                  std::hypot(goal[0] - to[0], goal[2] - to[2]);
  for (int i = 3; i < 3 * count; i += 3)
    length += std::hypot(corners[i] - corners[i - 3], corners[i + 2] - corners[i - 1]);
  for (int i = 3; visit && i < 3 * count; i += 3) {
    const double leg[] = {corners[i - 3], corners[i - 1], corners[i], corners[i + 2]};
    visit(leg);
  }
  return length;
}
