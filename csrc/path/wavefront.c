// Polyanya (Cui, Harabor and Grastien, 2017): a best-first search over what a root can see through
// an edge. A view ends where the cost changes, and each vertex there passes its distance across.
//
// Asking only decides how far the search goes, never its order, and no view that is made later can
// win over a way that has been settled. So an answer does not depend on what was asked before.
#include "dead_ends.h"
#include "links.h"
#include "place.h"
#include "regions.h"
#include "view.h"

// In place of an open node's edge.
#define AT_ROOT GZ_NONE

typedef struct {
  GzWavefront *front;
  GzNavigator *nav;
  GzVec goal; // the point that is asked about
  GzWay best;
  // For a path's estimates: the least cost of any place, and the least that a way by a link costs.
  double leastCost, byLink;
  bool skipsDeadEnds; // as one may hold a link or a road, or be asked about later
} Search;

void gzFreeWavefront(GzWavefront *front) {
  GZ_FREE_ARRAYS(&front->nav->allocator, &front->roots.raw, &front->open.raw, &front->distances.raw,
                 &front->reached.raw, &front->views.raw, &front->latest.raw, &front->viewed.raw,
                 GZ_ARRAYS_OF_SET(front->regions), &front->holders.raw, &front->around.raw);
}

bool gzStartWavefront(GzWavefront *front) {
  GzNavigator *nav = front->nav;
  while (front->reached.count > 0)
    front->distances.data[front->reached.data[--front->reached.count]] = INFINITY;
  while (front->viewed.count > 0)
    front->latest.data[front->viewed.data[--front->viewed.count]] = GZ_NONE;
  front->roots.count = front->open.count = front->views.count = 0;
  front->clock = 0;
  size_t known = front->distances.count, needed = nav->mesh.edges.count + 2 * nav->links.count,
         triangles = nav->mesh.states.count;
  if (known < needed && GZ_RESIZE(&nav->job, &front->distances, needed))
    while (known < needed) front->distances.data[known++] = INFINITY;
  if (front->isField && front->latest.count < triangles)
    GZ_FILL(&nav->job, &front->latest, triangles, 0xff);
  return gzResetSet(&nav->job, &front->regions, nav->regions.count);
}

GZ_INLINE uint32_t slotOfEnd(const GzNavigator *nav, uint32_t end) {
  return (uint32_t)nav->mesh.edges.count + end;
}
GZ_INLINE double distanceOfSector(const GzWavefront *front, uint32_t edge) {
  return front->distances.data[front->nav->sectors.data[edge].first];
}

// Gives whether it is the least so far.
GZ_INLINE bool reach(GzWavefront *front, uint32_t slot, double distance) {
  double *least = &front->distances.data[slot];
  if (distance * (1 + GZ_PATH_TIE) >= *least ||
      (*least == INFINITY && !GZ_ADD(&front->nav->job, &front->reached, slot)))
    return false;
  *least = distance;
  return true;
}

static void addRoot(GzWavefront *front, GzRoot root, double estimate) {
  if (GZ_ADD(&front->nav->job, &front->roots, root))
    gzPushOpen(&front->nav->job, &front->open,
               (GzOpenNode){.estimate = estimate,
                            .root = (uint32_t)front->roots.count - 1,
                            .edge = AT_ROOT});
}

void gzAddSource(GzWavefront *front, GzVec point, uint32_t number, const GzIds *triangles) {
  addRoot(front, (GzRoot){.point = point, .parent = GZ_NONE, .at = number, .kind = GZ_AT_SOURCE},
          0);
  gzAddRegions(front->nav, &front->regions, triangles);
}

static void offerRoot(Search *search, GzRoot root) {
  double rest =
      search->front->isField
          ? 0
          : gzMin(search->leastCost * gzLength(gzSub(search->goal, root.point)), search->byLink);
  addRoot(search->front, root, root.distance + rest);
}

// Takes a view as the way to the goal, if it is the best so far. The earliest wins a tie.
GZ_INLINE void tryView(Search *search, const GzEye *eye, const GzTriangleView *view,
                       uint32_t number) {
  GzVec via = eye->point;
  double distance = view->left == GZ_LANE
                        ? gzCostByLane(search->nav, eye, view->right, search->goal, &via)
                        : gzCostTo(eye, search->goal),
         settledAt = gzMax(distance, view->clock);
  GzWay *best = &search->best;
  if ((settledAt < best->settledAt || (settledAt == best->settledAt && number < best->view)) &&
      (view->left == GZ_LANE || gzViewHolds(eye, view->left, view->right, search->goal)))
    *best = (GzWay){eye->root, via, distance, settledAt, number};
}

static void seeLinks(Search *search, const GzEye *eye, uint32_t triangle,
                     const GzTriangleView *view) {
  GzWavefront *front = search->front;
  GzNavigator *nav = search->nav;
  const GzKeys *ends = &nav->endsByTriangle;
  for (size_t i = gzFirstEndIn(ends, triangle); i < ends->count && ends->data[i] >> 32 == triangle;
       i++) {
    uint32_t end = (uint32_t)ends->data[i], entrance = (uint32_t)front->roots.count;
    const GzLink *link = &nav->links.data[end / 2];
    GzVec point = link->ends[end % 2];
    double distance = gzCostTo(eye, point);
    if (gzViewHolds(eye, view->left, view->right, point) &&
        reach(front, slotOfEnd(nav, end), distance) && gzLeadsOn(nav, end, front->isField) &&
        GZ_ADD(&nav->job, &front->roots, (GzRoot){point, distance, eye->root, end, GZ_BEFORE_LINK}))
      offerRoot(search, (GzRoot){link->ends[1 - end % 2], distance + link->price, entrance, end ^ 1,
                                 GZ_PAST_LINK});
  }
}

// To cross only at vertices costs a short way much of its length. So the borders that an origin
// sees close by can be crossed between their vertices too.
static void seeNearBorders(Search *search, const GzEye *eye, uint32_t triangle,
                           const GzTriangleView *view) {
  enum { PARTS = 8, NEAR = 3 }; // of a border, and in spacings
  for (uint32_t side = 0, edge = gzLeastEdgeOf(eye->mesh, triangle); side < 3;
       side++, edge = gzNextEdge(edge)) {
    if (gzBlocksPaths(eye->mesh, edge) || !gzEndsView(search->nav, edge)) continue;
    GzSpan border = gzSpanOf(eye->mesh, edge);
    uint32_t beyond = gzTwin(eye->mesh, edge);
    for (int part = 1; part < PARTS; part++) {
      GzVec point = gzFlushVec(gzAlong(border.from, gzSpanVec(border), (double)part / PARTS));
      if (gzLength(gzSub(point, eye->point)) > NEAR * search->nav->spacing ||
          !gzViewHolds(eye, view->left, view->right, point))
        continue;
      point = gzMoveInside(eye->mesh, beyond, point);
      offerRoot(search, (GzRoot){point, gzCostTo(eye, point), eye->root, beyond, GZ_ON_BORDER});
    }
  }
}

static void keepView(GzWavefront *front, uint32_t triangle, GzTriangleView view) {
  GzJob *job = &front->nav->job;
  view.next = front->latest.data[triangle];
  if (gzFailUnless(job, front->views.count < GZ_MAX_VIEWS, GZ_TOO_MANY_VIEWS) &&
      (view.next != GZ_NONE || GZ_ADD(job, &front->viewed, triangle)) &&
      GZ_ADD(job, &front->views, view))
    front->latest.data[triangle] = (uint32_t)front->views.count - 1;
}

// A point on a vertex is in every triangle round that, and they can be thousands.
enum { FEW_HOLDERS = 8 };

static int compareIds(const void *first, const void *second) {
  uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

GZ_INLINE bool isHolder(const GzIds *holders, uint32_t triangle) {
  if (holders->count > FEW_HOLDERS)
    return bsearch(&triangle, holders->data, holders->count, sizeof triangle, compareIds);
  for (size_t i = 0; i < holders->count; i++)
    if (holders->data[i] == triangle) return true;
  return false;
}

GZ_INLINE void seeTriangle(Search *search, const GzEye *eye, uint32_t triangle, uint32_t left,
                           uint32_t right) {
  GzWavefront *front = search->front;
  GzTriangleView view = {.root = eye->root, .left = left, .right = right, .clock = front->clock};
  if (isHolder(&front->holders, triangle))
    tryView(search, eye, &view, (uint32_t)front->views.count);
  if (front->isField) keepView(front, triangle, view);
  if (search->nav->prices.areas && gzIsOrigin(&front->roots.data[eye->root]))
    seeNearBorders(search, eye, triangle, &view);
  if (search->nav->links.count > 0 && search->nav->withEnds.has.data[triangle])
    seeLinks(search, eye, triangle, &view);
}

// Whether a taut way from a point can go on round the vertex of a sector.
GZ_INLINE bool canTurn(const GzMesh *mesh, GzSector sector, GzVec from) {
  if (!sector.wide) return false;
  GzVec point = gzOrigin(mesh, sector.first), first = gzHead(mesh, sector.first),
        last = mesh->points.data[sector.last];
  return gzEqual(first, from) || gzEqual(last, from) ||
         gzOrient(point, from, first) * gzOrient(point, from, last) >= 0;
}

// The vertex that a half-edge leaves becomes a root, if a way can go on from it. Otherwise its
// distance is kept only to beat others, and is raised so that it beats none that ties with it.
GZ_INLINE void seeCorner(Search *search, const GzEye *eye, uint32_t edge) {
  GzWavefront *front = search->front;
  GzSector sector = search->nav->sectors.data[edge];
  GzVec point = gzOrigin(eye->mesh, edge);
  double distance = gzCostTo(eye, point);
  if (distance >= front->distances.data[sector.first]) return;
  bool goesOn =
      !gzEqual(point, eye->point) && (sector.crosses || canTurn(eye->mesh, sector, eye->point));
  if (reach(front, sector.first, goesOn ? distance : distance * (1 + 3 * GZ_PATH_TIE)) && goesOn)
    offerRoot(search, (GzRoot){point, distance, eye->root, edge, GZ_AT_CORNER});
}

GZ_INLINE bool isBeaten(const Search *search, const GzEye *eye, const GzWindow *window,
                        uint32_t edge) {
  return gzIsBeaten(eye, window, distanceOfSector(search->front, edge),
                    distanceOfSector(search->front, gzNextEdge(edge)));
}

GZ_INLINE bool isShut(const Search *search, uint32_t edge) {
  if (search->skipsDeadEnds)
    return search->nav->mesh.edges.data[edge].wall || gzEntersDeadEnd(search->nav, edge);
  return gzEndsView(search->nav, edge);
}

// `edge` is on the near side.
static void lookThrough(Search *search, const GzEye *eye, uint32_t edge, uint32_t left,
                        uint32_t right) {
  if (isShut(search, edge)) return;
  GzOpenNode view = {
      .root = eye->root, .edge = gzTwin(eye->mesh, edge), .left = left, .right = right};
  GzWindow window = gzWindowOf(eye, view);
  if (isBeaten(search, eye, &window, view.edge)) return;
  bool isPlain = eye->cost == search->leastCost && search->byLink == INFINITY;
  double near = isPlain ? 0 : gzLengthToWindow(&window), rest = eye->cost * near;
  if (!search->front->isField) {
    double through = gzLengthThroughWindow(&window, gzSub(search->goal, eye->point));
    rest += gzMin(search->leastCost * (through - near), search->byLink);
  }
  view.estimate = eye->distance + rest;
  gzPushOpen(&search->nav->job, &search->front->open, view);
}

// A view goes on from triangle to triangle, and waits in the list only where it is split in two.
static void expandView(Search *search, GzOpenNode view) {
  enum { STEPS_PER_TEST = 6 }; // as asking whether it is beaten costs several steps
  const GzHalfEdge *edges = search->nav->mesh.edges.data;
  GzEye eye = gzEyeOf(search->front, view.root, gzCostAt(search->nav, view.edge));
  for (int steps = 1;; steps++) {
    seeTriangle(search, &eye, view.edge / 3, view.left, view.right);
    uint32_t onRight = gzNextEdge(view.edge), onLeft = gzPreviousEdge(view.edge),
             apex = edges[onLeft].origin;
    GZ_PREFETCH(&search->nav->sectors.data[onLeft]);
    GZ_PREFETCH(&edges[edges[onLeft].twin]);
    GZ_PREFETCH(&edges[edges[onRight].twin]);
    GzVec point = eye.mesh->points.data[apex];
    double fromLeft = gzSideOfRay(&eye, gzRayTo(&eye, view.left), point),
           fromRight = gzSideOfRay(&eye, gzRayTo(&eye, view.right), point);
    if (fromLeft <= 0 && fromRight >= 0) seeCorner(search, &eye, onLeft);
    bool goesLeft = fromLeft < 0 && !isShut(search, onLeft),
         goesRight = fromRight > 0 && !isShut(search, onRight);
    if (goesLeft == goesRight) {
      if (goesLeft) lookThrough(search, &eye, onLeft, view.left, apex);
      if (goesRight) lookThrough(search, &eye, onRight, apex, view.right);
      return;
    }
    view.edge = edges[goesLeft ? onLeft : onRight].twin;
    if (goesLeft && fromRight >= 0) view.right = apex;
    if (goesRight && fromLeft <= 0) view.left = apex;
    if (steps % STEPS_PER_TEST != 0) continue;
    GzWindow window = gzWindowOf(&eye, view);
    if (isBeaten(search, &eye, &window, view.edge)) return;
  }
}

// Turns about a root, from the way that it came, to the left (1) or right. What lies past straight
// ahead, and before the sector's end, was hidden until now.
static void turnAbout(Search *search, const GzEye *eye, uint32_t edge, int way) {
  const GzMesh *mesh = eye->mesh;
  const GzHalfEdge *edges = mesh->edges.data;
  for (bool past = false;;) {
    uint32_t far = gzNextEdge(edge), back = gzPreviousEdge(edge), leading = way > 0 ? back : far;
    GZ_PREFETCH(&search->nav->sectors.data[leading]);
    GZ_PREFETCH(&edges[edges[far].twin]);
    GZ_PREFETCH(&search->nav->sectors.data[edges[far].twin]);
    GZ_PREFETCH(&edges[edges[way > 0 ? back : edge].twin]);
    GzVec point = gzOrigin(mesh, leading);
    double side = past ? 1
                  : gzEqual(point, eye->parent)
                      ? -1
                      : way * gzSideOfRay(eye, gzRayTo(eye, GZ_AHEAD), point);
    bool straight = side == 0 && gzBefore(eye->parent, eye->point) == gzBefore(eye->point, point);
    if (side > 0 || straight) {
      seeTriangle(search, eye, edge / 3, GZ_WHOLE, GZ_WHOLE);
      seeCorner(search, eye, leading);
    }
    if (side > 0)
      lookThrough(search, eye, far, way > 0 || past ? edges[back].origin : GZ_AHEAD,
                  way < 0 || past ? edges[far].origin : GZ_AHEAD);
    past = side > 0 || straight;
    if (gzEndsView(search->nav, way > 0 ? back : edge)) return;
    edge = way > 0 ? gzTurnLeft(mesh, edge) : gzTurnRight(mesh, edge);
  }
}

// The eye is in or on a half-edge's triangle, and looks out through it.
static void lookOut(Search *search, const GzEye *eye, uint32_t edge) {
  const GzHalfEdge *edges = eye->mesh->edges.data;
  seeCorner(search, eye, edge);
  if (gzOrient(gzOrigin(eye->mesh, edge), gzHead(eye->mesh, edge), eye->point) > 0)
    lookThrough(search, eye, edge, edges[gzNextEdge(edge)].origin, edges[edge].origin);
}

// The eye is on a border, which is a lane if the other side of it is dearer.
static void seeLane(Search *search, const GzEye *eye, uint32_t edge) {
  uint32_t twin = gzTwin(eye->mesh, edge);
  GzEye across = *eye;
  across.cost = gzCostAt(search->nav, twin);
  if (across.cost > eye->cost) seeTriangle(search, &across, twin / 3, GZ_LANE, twin);
}

// `edge` bounds the root's sector. The sector beyond it is reached for nothing more.
static void crossBorder(Search *search, const GzEye *eye, uint32_t edge, bool leavesRoot) {
  if (gzBlocksPaths(eye->mesh, edge)) return;
  uint32_t twin = gzTwin(eye->mesh, edge), beyond = leavesRoot ? gzNextEdge(twin) : twin;
  seeLane(search, eye, edge);
  if (reach(search->front, search->nav->sectors.data[beyond].first, eye->distance))
    offerRoot(search, (GzRoot){eye->point, eye->distance, eye->root, beyond, GZ_PAST_BORDER});
}

static void expandVertex(Search *search, uint32_t index, GzRoot root) {
  const GzMesh *mesh = &search->nav->mesh;
  GzSector sector = search->nav->sectors.data[root.at];
  GzEye eye = gzEyeOf(search->front, index, gzCostAt(search->nav, root.at));
  if (root.kind == GZ_AT_CORNER && (!sector.crosses || canTurn(mesh, sector, eye.parent))) {
    turnAbout(search, &eye, root.at, 1);
    turnAbout(search, &eye, root.at, -1);
  }
  if (!sector.crosses) return;
  for (uint32_t edge = sector.first;; edge = gzTurnLeft(mesh, edge)) {
    uint32_t back = gzPreviousEdge(edge);
    if (root.kind == GZ_PAST_BORDER) {
      seeTriangle(search, &eye, edge / 3, GZ_WHOLE, GZ_WHOLE);
      seeCorner(search, &eye, back);
      lookOut(search, &eye, gzNextEdge(edge));
    }
    if (!gzEndsView(search->nav, back)) continue;
    crossBorder(search, &eye, sector.first, true);
    crossBorder(search, &eye, back, false);
    return;
  }
}

static void expandBorderPoint(Search *search, uint32_t index, uint32_t edge) {
  GzEye eye = gzEyeOf(search->front, index, gzCostAt(search->nav, edge));
  seeLane(search, &eye, edge);
  seeTriangle(search, &eye, edge / 3, GZ_WHOLE, GZ_WHOLE);
  seeCorner(search, &eye, edge);
  lookOut(search, &eye, gzNextEdge(edge));
  lookOut(search, &eye, gzPreviousEdge(edge));
}

static int bySpan(const void *first, const void *second) {
  const GzPlacedEdge *a = first, *b = second;
  return gzSpanBefore(b->span, a->span) - gzSpanBefore(a->span, b->span);
}

// A source, or the exit of a link. The edges are taken in the order of their points, as their
// numbers depend on the mesh's history.
static void expandPoint(Search *search, uint32_t index, GzVec point) {
  const GzMesh *mesh = &search->nav->mesh;
  GzIds *holders = &search->nav->found;
  gzPlacePoint(search->nav, &point, NULL, holders);
  size_t count = 3 * holders->count;
  if (count == 0 || !GZ_RESIZE(&search->nav->job, &search->front->around, count)) return;
  GzPlacedEdge *around = search->front->around.data;
  for (size_t i = 0; i < count; i++) {
    uint32_t edge = 3 * holders->data[i / 3] + i % 3;
    around[i] = (GzPlacedEdge){gzSpanOf(mesh, edge), edge};
  }
  qsort(around, count, sizeof *around, bySpan);
  for (size_t i = 0; i < count; i++) {
    uint32_t next = around[i].edge;
    GzEye eye = gzEyeOf(search->front, index, gzCostAt(search->nav, next));
    if (next == gzLeastEdgeOf(mesh, next / 3))
      seeTriangle(search, &eye, next / 3, GZ_WHOLE, GZ_WHOLE);
    if (gzOrient(around[i].span.from, around[i].span.to, point) == 0 && !gzBlocksPaths(mesh, next))
      seeLane(search, &eye, next);
    lookOut(search, &eye, next);
  }
}

// A root is passed over if a cheaper way has reached it since. A link must also beat walking to its
// exit, or two free links could lead an agent round in a ring.
static void expandRoot(Search *search, uint32_t index) {
  const GzWavefront *front = search->front;
  GzRoot root = front->roots.data[index];
  if (root.kind == GZ_AT_CORNER || root.kind == GZ_PAST_BORDER) {
    if (distanceOfSector(front, root.at) == root.distance) expandVertex(search, index, root);
  } else if (root.kind == GZ_ON_BORDER) {
    expandBorderPoint(search, index, root.at);
  } else if (root.kind == GZ_AT_SOURCE ||
             root.distance * (1 + GZ_PATH_TIE) <
                 front->distances.data[slotOfEnd(search->nav, root.at)]) {
    expandPoint(search, index, root.point);
  }
}

static void aim(Search *search) {
  const GzNavigator *nav = search->nav;
  search->leastCost = 1;
  for (uint64_t areas = nav->prices.areas, layer = 0; areas; areas >>= 1, layer++)
    if (areas & 1) search->leastCost = gzMin(search->leastCost, nav->prices.of[layer]);
  for (size_t i = 0; i < 2 * nav->links.count; i++) {
    const GzLink *link = &nav->links.data[i / 2];
    search->byLink =
        gzMin(search->byLink,
              link->price + search->leastCost * gzLength(gzSub(search->goal, link->ends[i % 2])));
  }
}

static void tryKeptViews(Search *search, uint32_t triangle) {
  const GzWavefront *front = search->front;
  for (uint32_t number = front->latest.data[triangle]; number != GZ_NONE;
       number = front->views.data[number].next) {
    const GzTriangleView *view = &front->views.data[number];
    GzEye eye = gzEyeOf(front, view->root, gzCostAt(search->nav, 3 * triangle));
    tryView(search, &eye, view, number);
  }
}

GzWay gzFindWay(GzWavefront *front, GzVec point) {
  GzNavigator *nav = front->nav;
  Search search = {.front = front,
                   .nav = nav,
                   .goal = point,
                   .best = {.root = GZ_NONE, .settledAt = INFINITY},
                   .byLink = INFINITY};
  if (front->holders.count > FEW_HOLDERS)
    qsort(front->holders.data, front->holders.count, sizeof(uint32_t), compareIds);
  if (!front->isField) aim(&search);
  for (size_t i = 0; front->isField && i < front->holders.count; i++)
    tryKeptViews(&search, front->holders.data[i]);
  if (search.best.root == GZ_NONE && !gzIsInRegions(nav, &front->regions, &front->holders))
    return search.best;
  search.skipsDeadEnds = !front->isField && !nav->prices.areas && nav->links.count == 0;
  if (search.skipsDeadEnds) gzOpenDeadEnds(nav, &front->holders, true);
  while (front->open.count > 0 && nav->job.status == GZ_OK) {
    double clock = gzMax(front->clock, front->open.data[0].estimate);
    if (clock >= search.best.settledAt || clock > front->range) break;
    front->clock = clock;
    GzOpenNode node = gzPopOpen(&front->open);
    node.edge == AT_ROOT ? expandRoot(&search, node.root) : expandView(&search, node);
  }
  if (search.skipsDeadEnds) gzOpenDeadEnds(nav, &front->holders, false);
  if (search.best.settledAt > front->range || nav->job.status != GZ_OK) search.best.root = GZ_NONE;
  return search.best;
}
