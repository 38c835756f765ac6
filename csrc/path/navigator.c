// Builds the mesh, or repairs it: the walls that meet a damaged box are taken out and made anew.
#include "navigator.h"
#include "../polygon/walls.h"
#include "damage.h"
#include "dead_ends.h"
#include "links.h"
#include "obstacles.h"
#include "regions.h"
#include "sectors.h"

// Past this many boxes, and one more for every five items, a new mesh is quicker.
enum { LITTLE_DAMAGE = 16 };

void gzInitNavigator(GzNavigator *nav, GzWorld *world, GzNavigatorOptions options) {
  double radius = options.radius * (1 - GZ_PATH_GIVE);
  GzBox room = gzBoxGrow(options.bounds, -radius);
  *nav = (GzNavigator){
      .mesh.job = &nav->job,
      .observer = {.allocator = &nav->allocator, .next = world->observers, .lost = true},
      .allocator = {world->allocator.resize, world->allocator.host, 0},
      .job = {&nav->allocator, GZ_OK},
      .world = world,
      .bounds = options.bounds,
      .room = {gzFlushVec(room.min), gzFlushVec(room.max)},
      .radius = radius,
      .tolerance = options.tolerance,
      .spacing = options.spacing,
      .pixel = gzPixelFor(gzBoxMaxAbs(options.bounds))};
  if (!(nav->room.min.x < nav->room.max.x && nav->room.min.y < nav->room.max.y))
    nav->room = gzNowhere();
  world->observers = &nav->observer;
}

void gzDiscardMesh(GzNavigator *nav) {
  nav->observer.lost = true;
  gzForgetItems(nav);
  GZ_FREE_ARRAYS(&nav->allocator, &nav->items.raw, &nav->damage.raw, &nav->sectors.raw,
                 &nav->costs.raw, &nav->waysOut.raw, &nav->labels.raw, &nav->regions.raw,
                 &nav->queued.raw, &nav->hints.raw, &nav->links.raw, &nav->endsByTriangle.raw,
                 &nav->endsByRegion.raw, GZ_ARRAYS_OF_SET(nav->withEnds),
                 GZ_ARRAYS_OF_SET(nav->visited), &nav->open.raw, &nav->found.raw,
                 GZ_ARRAYS_OF_MESH(nav->mesh));
}

void gzSetPrices(GzNavigator *nav, const GzPrices *prices) {
  nav->observer.lost |= prices->areas != nav->prices.areas || prices->links != nav->prices.links;
  for (int layer = 0; layer < GZ_MAX_LAYERS; layer++)
    nav->observer.lost |= prices->of[layer] != nav->prices.of[layer];
  nav->prices = *prices;
}

void gzFreeNavigator(GzNavigator *nav) {
  gzStopObserving(&nav->world->observers, &nav->observer);
  gzDiscardMesh(nav);
}

static bool edgeMeets(GzVec a, GzVec b, GzBox box) {
  GzStraight edge = gzBefore(a, b) ? gzSegment(a, b) : gzSegment(b, a);
  GzRegion region = gzPathRegion(&edge);
  return gzRegionMeets(&region, box);
}

// Inserts the walls that meet a box. All of them are within `around`. False if rounding has failed.
static bool makeWalls(GzNavigator *nav, GzBox box, GzBox around, GzRounding rounding) {
  GzEdges edges = {0};
  GzArrangement arrangement = {0};
  GzBoundary boundary = {0};
  gzAddOutlines(nav, around, &edges);
  gzNodeEdges(&nav->job, &edges, nav->pixel, rounding, &arrangement);
  GZ_FREE_ARRAYS(&nav->allocator, GZ_ARRAYS_OF_EDGES(edges));
  bool planar = gzFindBoundary(&nav->job, &arrangement,
                               (GzWindingQuery){GZ_DIFFERENCE, {around.min.x, around.max.x}, true},
                               &boundary);
  const GzVec *points = arrangement.vertices.data;
  GzBoundaryEdge *walls = boundary.edges.data;
  size_t kept = 0;
  for (size_t i = 0; i < boundary.edges.count; i++)
    if (edgeMeets(points[walls[i].from], points[walls[i].to], box)) walls[kept++] = walls[i];
  gzInsertWalls(&nav->mesh, points, arrangement.vertices.count, walls, kept);
  GZ_FREE_ARRAYS(&nav->allocator, GZ_ARRAYS_OF_ARRANGEMENT(arrangement),
                 GZ_ARRAYS_OF_BOUNDARY(boundary));
  return planar;
}

static void finishChanges(GzNavigator *nav) {
  gzClassifyTriangles(&nav->mesh);
  gzUpdateCosts(nav);
  gzUpdateSectors(nav);
  gzUpdateDeadEnds(nav);
  gzUpdateRegions(nav);
  nav->mesh.changed.count = 0;
}

static void rebuild(GzNavigator *nav) {
  GzBox all = gzBoxGrow(nav->room, 4 * nav->pixel);
  nav->regions.count = nav->labels.count = nav->costs.count = nav->hints.count = 0;
  if (!gzStartMesh(&nav->mesh, all)) return;
  nav->centered = !makeWalls(nav, all, all, GZ_ROUND_TO_ENDS);
  if (nav->centered) makeWalls(nav, all, all, GZ_ROUND_TO_CENTERS);
  finishChanges(nav);
}

// Marks the triangles that meet a box as changed. Gives a box round it and the walls that meet it.
static GzBox markTriangles(GzMesh *mesh, GzBox box) {
  GzBox around = box;
  gzMarkChanged(mesh, gzLocateInMesh(mesh, gzBoxCenter(box)) / 3);
  for (size_t i = 0; i < mesh->changed.count; i++) {
    for (uint32_t edge = 3 * mesh->changed.data[i], end = edge + 3; edge < end; edge++) {
      GzVec from = gzOrigin(mesh, edge), to = gzHead(mesh, edge);
      if (gzTwin(mesh, edge) == GZ_NONE || !edgeMeets(from, to, box)) continue;
      gzMarkChanged(mesh, gzTwin(mesh, edge) / 3);
      if (mesh->edges.data[edge].wall) around = gzBoxWith(around, from);
    }
  }
  return around;
}

// The walls round a box must be right beyond it, so it takes in any other damage that they reach.
static bool absorbDamage(GzNavigator *nav, GzBox *box, GzBox around) {
  size_t count = nav->damage.count;
  for (size_t i = count; i-- > 0;) {
    if (!gzBoxesMeet(nav->damage.data[i], around)) continue;
    *box = gzBoxUnion(*box, nav->damage.data[i]);
    nav->damage.data[i] = nav->damage.data[--nav->damage.count];
  }
  return nav->damage.count < count;
}

static bool hasWall(const GzMesh *mesh, uint32_t vertex) {
  uint32_t first = mesh->leaving.data[vertex], edge = first;
  while (!mesh->edges.data[edge].wall && (edge = gzTurnLeft(mesh, edge)) != first) continue;
  return mesh->edges.data[edge].wall;
}

static void removeWalls(GzNavigator *nav, GzBox box) {
  GzMesh *mesh = &nav->mesh;
  GzIds *ends = &nav->found;
  ends->count = 0;
  for (size_t i = 0; i < mesh->changed.count; i++) {
    for (uint32_t edge = 3 * mesh->changed.data[i], end = edge + 3; edge < end; edge++) {
      GzHalfEdge *half = &mesh->edges.data[edge];
      if (!half->wall || half->twin == GZ_NONE ||
          !edgeMeets(gzOrigin(mesh, edge), gzHead(mesh, edge), box))
        continue;
      half->wall = half->facesIn = false;
      (void)GZ_ADD(&nav->job, ends, half->origin);
      (void)GZ_ADD(&nav->job, &mesh->stack, edge);
    }
  }
  gzRestoreDelaunay(mesh);
  for (size_t i = 0; i < ends->count && nav->job.status == GZ_OK; i++)
    if (mesh->leaving.data[ends->data[i]] != GZ_NONE && !hasWall(mesh, ends->data[i]))
      gzRemoveVertex(mesh, ends->data[i]);
}

// False if it needs a new mesh after all.
static bool repair(GzNavigator *nav) {
  size_t boxes = nav->damage.count;
  if (boxes > 0 &&
      (nav->centered || boxes > GZ_MOST_DAMAGE || boxes > LITTLE_DAMAGE + nav->items.count / 5))
    return false;
  while (nav->damage.count > 0 && nav->job.status == GZ_OK) {
    GzBox box = nav->damage.data[--nav->damage.count], around;
    do around = gzBoxGrow(markTriangles(&nav->mesh, box), 4 * nav->pixel);
    while (absorbDamage(nav, &box, around));
    if (4 * nav->mesh.changed.count > nav->mesh.states.count) return false;
    removeWalls(nav, box);
    if (!makeWalls(nav, box, around, GZ_ROUND_TO_ENDS)) return false;
    finishChanges(nav);
  }
  return true;
}

GzStatus gzFollowWorld(GzNavigator *nav, GzFilter *filter) {
  GzObserver *observer = &nav->observer;
  uint64_t layers = filter->layers | nav->prices.areas | nav->prices.links;
  bool anew = observer->lost || layers != observer->layers || filter->ignored != nav->ignored;
  nav->job.status = GZ_OK;
  if ((!anew && observer->changed.count == 0) || gzHasNoRoom(nav)) return GZ_OK;
  if (anew) gzForgetItems(nav);
  observer->layers = layers;
  nav->ignored = filter->ignored;
  bool changed = anew;
  nav->asking = true;
  for (uint32_t i = 0; i < (anew ? nav->world->items.count : observer->changed.count); i++)
    changed |= gzLearnItem(nav, filter, anew ? i : observer->changed.data[i]);
  nav->asking = false;
  gzForgetChanges(observer);
  if (anew || !repair(nav)) rebuild(nav);
  nav->damage.count = 0;
  if (changed) gzUpdateLinks(nav);
  nav->version += changed;
  observer->lost = nav->job.status != GZ_OK;
  return nav->job.status;
}

static int byFirstEdge(const void *first, const void *second) {
  const GzVec *a = first, *b = second;
  return gzEqual(a[0], b[0]) ? gzCompare(a[1], b[1]) : gzCompare(a[0], b[0]);
}

bool gzListTriangles(const GzNavigator *nav, GzAllocator *allocator, GzPoints *triangles) {
  const GzMesh *mesh = &nav->mesh;
  triangles->count = 0;
  for (uint32_t triangle = 0; triangle < mesh->states.count; triangle++) {
    if (!gzIsIn(mesh, 3 * triangle)) continue;
    for (uint32_t side = 0, edge = gzLeastEdgeOf(mesh, triangle); side < 3;
         side++, edge = gzNextEdge(edge))
      if (!GZ_PUSH(allocator, triangles, gzOrigin(mesh, edge))) return false;
  }
  if (triangles->count > 0)
    qsort(triangles->data, triangles->count / 3, 3 * sizeof(GzVec), byFirstEdge);
  return true;
}
