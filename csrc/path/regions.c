// Regions are found by searching outward from all the changed triangles at once, until only one
// search is still going. So closing a door costs the smaller side of it (Even and Shiloach, 1981).
#include "regions.h"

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
    if (gzBlocksPaths(&nav->mesh, edge)) continue;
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
      if (!gzBlocksPaths(mesh, edge))
        gzJoinSets(nav->regions.data, nav->labels.data[edge / 3],
                   nav->labels.data[gzTwin(mesh, edge) / 3]);
  flood.queue->count = 0;
}
