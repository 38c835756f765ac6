// Regions are found by searching outward from all the changed triangles at once, until only one
// search is still going. So closing a door costs the smaller side of it (Even and Shiloach, 1981).
#include "regions.h"

enum { UNKNOWN = INT32_MAX };

static void findWedge(GzNavigator *nav, uint32_t edge) {
  const GzMesh *mesh = &nav->mesh;
  const GzHalfEdge *edges = mesh->edges.data;
  while (!edges[edge].wall) edge = gzTurnRight(mesh, edge);
  uint32_t last = edge;
  while (!edges[gzPreviousEdge(last)].wall) last = gzTurnLeft(mesh, last);
  bool wide = gzOrient(gzOrigin(mesh, edge), gzHead(mesh, edge), gzApex(mesh, last)) <= 0;
  GzWedge wedge = {wide ? edge : GZ_NONE, edges[gzPreviousEdge(last)].origin};
  for (; edge != last; edge = gzTurnLeft(mesh, edge)) nav->wedges.data[edge] = wedge;
  nav->wedges.data[last] = wedge;
}

void gzUpdateWedges(GzNavigator *nav) {
  const GzMesh *mesh = &nav->mesh;
  size_t known = nav->visits.count;
  if (!GZ_RESIZE(&nav->job, &nav->wedges, mesh->edges.count) ||
      !GZ_RESIZE(&nav->job, &nav->visits, mesh->edges.count))
    return;
  for (; known < nav->visits.count; known++) nav->visits.data[known].search = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (size_t i = 0; i < mesh->changed.count; i++) {
      for (uint32_t edge = 3 * mesh->changed.data[i], end = edge + 3;
           edge < end && gzIsIn(mesh, edge); edge++) {
        if (pass == 0)
          nav->wedges.data[edge].first = UNKNOWN;
        else if (nav->wedges.data[edge].first == UNKNOWN)
          findWedge(nav, edge);
      }
    }
  }
}

// Each new label is a search, which is open while it has triangles in the queue.
typedef struct {
  GzNavigator *nav;
  GzIds *queue;
  uint32_t firstLabel, open;
} Flood;

static void enqueue(Flood *flood, uint32_t triangle, uint32_t label) {
  GzNavigator *nav = flood->nav;
  nav->labels.data[triangle] = label;
  nav->queued.data[label - flood->firstLabel]++;
  (void)GZ_ADD(&nav->job, flood->queue, triangle);
}

static void spread(Flood *flood, uint32_t triangle) {
  GzNavigator *nav = flood->nav;
  uint32_t label = gzRegionOf(nav, triangle), *queued = nav->queued.data, first = flood->firstLabel;
  for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
    if (nav->mesh.edges.data[edge].wall) continue;
    uint32_t next = gzTwin(&nav->mesh, edge) / 3, other = gzRegionOf(nav, next);
    if (other < first) {
      enqueue(flood, next, label);
    } else if (other != label) {
      uint32_t waiting = queued[label - first] + queued[other - first];
      label = gzJoinSets(nav->regions.data, label, other);
      queued[label - first] = waiting;
      flood->open--;
    }
  }
  flood->open -= --queued[label - first] == 0;
}

// The labels of past repairs pile up, so now and then all are given anew.
static void changeAll(GzNavigator *nav) {
  GzIds *changed = &nav->mesh.changed;
  nav->regions.count = 0;
  if (!GZ_RESIZE(&nav->job, changed, nav->mesh.states.count)) return;
  for (uint32_t i = 0; i < changed->count; i++) changed->data[i] = i;
}

void gzUpdateRegions(GzNavigator *nav) {
  GzMesh *mesh = &nav->mesh;
  if (nav->regions.count > 2 * mesh->states.count) changeAll(nav);
  Flood flood = {nav, &mesh->stack, (uint32_t)nav->regions.count, 0};
  GZ_RESIZE(&nav->job, &nav->labels, mesh->states.count);
  if (!GZ_FILL(&nav->job, &nav->queued, mesh->changed.count, 0)) return;
  for (size_t i = 0; i < mesh->changed.count; i++) {
    uint32_t triangle = mesh->changed.data[i], label = flood.firstLabel + flood.open;
    if (!gzIsIn(mesh, 3 * triangle) || !GZ_ADD(&nav->job, &nav->regions, label)) continue;
    enqueue(&flood, triangle, label);
    flood.open++;
  }
  size_t next = 0;
  for (; flood.open > 1 && nav->job.status == GZ_OK; next++)
    spread(&flood, flood.queue->data[next]);
  // The last search is one region with all that it has yet to reach.
  for (; next < flood.queue->count && nav->job.status == GZ_OK; next++)
    for (uint32_t edge = 3 * flood.queue->data[next], end = edge + 3; edge < end; edge++)
      if (!mesh->edges.data[edge].wall)
        gzJoinSets(nav->regions.data, nav->labels.data[edge / 3],
                   nav->labels.data[gzTwin(mesh, edge) / 3]);
  flood.queue->count = 0;
}
