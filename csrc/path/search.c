// Polyanya (Cui, Harabor and Grastien, 2017): A* over what a root can see through an edge. Here
// each side of a view is a ray through a vertex, rather than a rounded point, so every turn is an
// exact test.
#include "search.h"
#include "../shape/straight.h"
#include "open_list.h"

// A node is a view through `edge`, into its triangle, between the rays to the vertices `left` and
// `right`. AHEAD is for the ray that goes straight on. Other nodes have one of these for their
// edge.
#define AHEAD GZ_NONE
#define AT_ROOT GZ_NONE
#define AT_GOAL (GZ_NONE - 1)

typedef struct {
  GzNavigator *nav;
  const GzMesh *mesh;
  GzVec goal;
  uint32_t root; // that is being expanded
  GzVec eye;
  GzSpan ahead;
  double distance;
} Search;

static void push(Search *search, GzOpenNode node) {
  gzPushOpen(&search->nav->job, &search->nav->open, node);
}

GZ_INLINE GzSpan rayTo(const Search *search, uint32_t vertex) {
  return vertex == AHEAD ? search->ahead : gzSpan(search->eye, search->mesh->points.data[vertex]);
}

GZ_INLINE double sideOf(const Search *search, GzSpan ray, GzVec point) {
  return gzTurn(ray, gzSpan(search->eye, point));
}

GZ_INLINE bool holdsGoal(const Search *search, uint32_t edge) {
  const GzIds *goals = &search->nav->goals;
  for (size_t i = 0; i < goals->count; i++)
    if (goals->data[i] == edge / 3) return true;
  return false;
}

static void seeGoal(Search *search) {
  push(search, (GzOpenNode){search->distance + gzLength(gzSub(search->goal, search->eye)),
                            search->root, AT_GOAL, 0, 0});
}

// The vertex that a half-edge leaves becomes a root, if a taut path can go round it.
GZ_INLINE void seeCorner(Search *search, uint32_t edge) {
  GzNavigator *nav = search->nav;
  GzWedge wedge = nav->wedges.data[edge];
  if (wedge.first == GZ_NONE) return;
  GzVec point = gzOrigin(search->mesh, edge), first = gzHead(search->mesh, wedge.first),
        last = search->mesh->points.data[wedge.last];
  if (!gzEqual(first, search->eye) && !gzEqual(last, search->eye) &&
      gzOrient(point, search->eye, first) * gzOrient(point, search->eye, last) < 0)
    return;
  double distance = search->distance + gzLength(gzSub(point, search->eye));
  GzVisit *visit = &nav->visits.data[wedge.first];
  if ((visit->search == nav->searches && visit->distance <= distance) ||
      gzEqual(point, search->eye))
    return;
  *visit = (GzVisit){distance, nav->searches};
  if (GZ_ADD(&nav->job, &nav->roots, (GzRoot){point, distance, search->root, edge}))
    push(search, (GzOpenNode){distance + gzLength(gzSub(search->goal, point)),
                              (uint32_t)nav->roots.count - 1, AT_ROOT, 0, 0});
}

// The shortest way to the goal through the part of an edge that is in view. A goal on the near side
// is as far as its mirror image.
static double estimate(const Search *search, GzOpenNode view) {
  const GzHalfEdge *edges = search->mesh->edges.data;
  GzVec eye = search->eye, from = gzOrigin(search->mesh, view.edge),
        to = gzHead(search->mesh, view.edge), along = gzSub(to, from), goal = search->goal;
  double height = gzFloatCross(along, gzSub(goal, from));
  if (height < 0) goal = gzAlong(goal, gzPerp(along), -2 * height / gzDot(along, along));
  GzVec toGoal = gzSub(goal, eye), via;
  GzSpan left = rayTo(search, view.left), right = rayTo(search, view.right);
  bool pastLeft = gzFloatCross(gzSpanVec(left), toGoal) > 0,
       pastRight = gzFloatCross(gzSpanVec(right), toGoal) < 0;
  if (pastLeft == pastRight) return search->distance + gzLength(toGoal);
  if (pastLeft ? view.left == edges[view.edge].origin
               : view.right == edges[gzNextEdge(view.edge)].origin) {
    via = pastLeft ? from : to;
  } else {
    GzSpan ray = pastLeft ? left : right;
    double before = gzCross(ray, gzSpan(eye, from)), after = gzCross(ray, gzSpan(eye, to));
    via = gzAlong(from, along, before / (before - after));
  }
  return search->distance + gzLength(gzSub(via, eye)) + gzLength(gzSub(goal, via));
}

// `edge` is on the near side.
GZ_INLINE void lookThrough(Search *search, uint32_t edge, uint32_t left, uint32_t right) {
  GzHalfEdge half = search->mesh->edges.data[edge];
  if (half.wall) return;
  GzOpenNode view = {0, search->root, half.twin, left, right};
  view.estimate = estimate(search, view);
  push(search, view);
}

// A view goes on from triangle to triangle, and waits in the list only where it is split in two.
static void expandView(Search *search, GzOpenNode view) {
  const GzHalfEdge *edges = search->mesh->edges.data;
  for (;;) {
    GzSpan left = rayTo(search, view.left), right = rayTo(search, view.right);
    if (holdsGoal(search, view.edge) && sideOf(search, left, search->goal) <= 0 &&
        sideOf(search, right, search->goal) >= 0)
      seeGoal(search);
    uint32_t onRight = gzNextEdge(view.edge), onLeft = gzPreviousEdge(view.edge),
             apex = edges[onLeft].origin;
    GzVec point = search->mesh->points.data[apex];
    double fromLeft = sideOf(search, left, point), fromRight = sideOf(search, right, point);
    if (fromLeft <= 0 && fromRight >= 0) seeCorner(search, onLeft);
    bool goesLeft = fromLeft < 0 && !edges[onLeft].wall,
         goesRight = fromRight > 0 && !edges[onRight].wall;
    if (goesLeft == goesRight) {
      if (goesLeft) lookThrough(search, onLeft, view.left, apex);
      if (goesRight) lookThrough(search, onRight, apex, view.right);
      return;
    }
    view.edge = edges[goesLeft ? onLeft : onRight].twin;
    if (goesLeft && fromRight >= 0) view.right = apex;
    if (goesRight && fromLeft <= 0) view.left = apex;
  }
}

// Turns about a root, from the way that it came, to the left (1) or right. What lies past straight
// ahead, and before the wall, was hidden until now.
static void expandRoot(Search *search, uint32_t edge, int way) {
  const GzMesh *mesh = search->mesh;
  const GzHalfEdge *edges = mesh->edges.data;
  for (bool past = false;;) {
    uint32_t far = gzNextEdge(edge), back = gzPreviousEdge(edge), leading = way > 0 ? back : far,
             spoke = way > 0 ? back : edge;
    GzVec point = gzOrigin(mesh, leading);
    double side = past                                 ? 1
                  : gzEqual(point, search->ahead.from) ? -1
                                                       : way * sideOf(search, search->ahead, point);
    bool straight =
        side == 0 && gzBefore(search->ahead.from, search->eye) == gzBefore(search->eye, point);
    if (holdsGoal(search, edge)) seeGoal(search);
    if (side > 0 || straight) seeCorner(search, leading);
    if (side > 0)
      lookThrough(search, far, way > 0 || past ? edges[back].origin : AHEAD,
                  way < 0 || past ? edges[far].origin : AHEAD);
    past = side > 0 || straight;
    if (edges[spoke].wall) return;
    edge = way > 0 ? gzTurnLeft(mesh, edge) : gzTurnRight(mesh, edge);
  }
}

static bool takeRoot(Search *search, uint32_t index) {
  const GzNavigator *nav = search->nav;
  const GzRoot *root = &nav->roots.data[index];
  search->root = index;
  search->eye = root->point;
  search->distance = root->distance;
  if (root->parent == GZ_NONE) return true;
  search->ahead = gzSpan(nav->roots.data[root->parent].point, root->point);
  return nav->visits.data[nav->wedges.data[root->edge].first].distance == root->distance;
}

// The edges are taken in the order of their points, as their numbers depend on the mesh's history.
static void expandStart(Search *search) {
  const GzMesh *mesh = search->mesh;
  const GzIds *starts = &search->nav->starts;
  GzSpan done = {{-INFINITY, 0}, {0, 0}};
  for (size_t taken = 0; taken < 3 * starts->count; taken++) {
    uint32_t next = GZ_NONE;
    GzSpan least = {{INFINITY, 0}, {0, 0}};
    for (size_t i = 0; i < 3 * starts->count; i++) {
      uint32_t edge = 3 * starts->data[i / 3] + i % 3;
      GzSpan span = gzSpanOf(mesh, edge);
      if (gzSpanBefore(done, span) && gzSpanBefore(span, least)) least = span, next = edge;
    }
    done = least;
    if (holdsGoal(search, next)) seeGoal(search);
    seeCorner(search, next);
    if (gzOrient(done.from, done.to, search->eye) > 0)
      lookThrough(search, next, mesh->edges.data[gzNextEdge(next)].origin,
                  mesh->edges.data[next].origin);
  }
}

uint32_t gzSearchPath(GzNavigator *nav, GzVec start, GzVec goal) {
  Search search = {.nav = nav, .mesh = &nav->mesh, .goal = goal};
  nav->searches++;
  nav->roots.count = nav->open.count = 0;
  if (!GZ_ADD(&nav->job, &nav->roots, (GzRoot){start, 0, GZ_NONE, 0})) return GZ_NONE;
  takeRoot(&search, 0);
  expandStart(&search);
  while (nav->open.count > 0 && nav->job.status == GZ_OK) {
    GzOpenNode node = gzPopOpen(&nav->open);
    if (node.edge == AT_GOAL) return node.root;
    if (!takeRoot(&search, node.root)) continue;
    if (node.edge != AT_ROOT) expandView(&search, node);
    for (int way = 1; node.edge == AT_ROOT && way >= -1; way -= 2)
      expandRoot(&search, nav->roots.data[node.root].edge, way);
  }
  GZ_ASSERT(nav->job.status != GZ_OK);
  return GZ_NONE;
}
