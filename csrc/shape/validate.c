// Checks a polygon with a sweep line (Shamos and Hoey), in n log n time however spiky it is.
// It is valid if no two edges cross and the rings wind round every place once or not at all.
#include "ring.h"

// Each corner handles all the edges through it. Only heaps of overlapping edges come near this.
enum { VISITS_PER_EDGE = 64 };

// The edges that the sweep line cuts are kept from below to above in a treap.
typedef struct Edge {
  GzVec low, high;
  struct Edge *below, *above;
  uint32_t priority, ring;
  int step, winding; // how the winding number changes across it, and its value above
  bool badWinding;   // the area above it has a winding number that is neither 0 nor 1
} Edge;

typedef struct {
  GzVec point;
  Edge *starting; // or NULL, where an edge only ends
} Event;

// Splits off the edges for which the point's side is at least `least`: those below it come first.
static void split(Edge *tree, GzVec point, int least, Edge **lower, Edge **upper) {
  while (tree) {
    if (gzSign(gzOrient(tree->low, tree->high, point)) >= least) {
      *lower = tree;
      tree = *(lower = &tree->above);
    } else {
      *upper = tree;
      tree = *(upper = &tree->below);
    }
  }
  *lower = *upper = NULL;
}

static Edge *join(Edge *lower, Edge *upper) {
  Edge *root, **link = &root;
  while (lower && upper) {
    if (lower->priority > upper->priority) {
      *link = lower;
      lower = *(link = &lower->above);
    } else {
      *link = upper;
      upper = *(link = &upper->below);
    }
  }
  *link = lower ? lower : upper;
  return root;
}

static Edge *outermost(Edge *tree, bool top) {
  while (tree && (top ? tree->above : tree->below)) tree = top ? tree->above : tree->below;
  return tree;
}

static double turnBetween(const Edge *a, const Edge *b) {
  return gzTurn(gzSpan(a->low, a->high), gzSpan(b->low, b->high));
}

static int byDirection(const void *first, const void *second) {
  const Edge *a = ((const Event *)first)->starting, *b = ((const Event *)second)->starting;
  double turn = turnBetween(a, b);
  return turn != 0 ? -gzSign(turn) : (a > b) - (a < b);
}

static int byPoint(const void *first, const void *second) {
  return gzCompare(((const Event *)first)->point, ((const Event *)second)->point);
}

static GzValidation findCrossing(const Edge *a, const Edge *b) {
  if (!a || !b) return (GzValidation){.kind = GZ_VALID};
  GzStraight first = gzSegment(a->low, a->high);
  double before = gzSide(&first, b->low), after = gzSide(&first, b->high);
  if (before * after >= 0 ||
      gzOrient(b->low, b->high, a->low) * gzOrient(b->low, b->high, a->high) >= 0)
    return (GzValidation){.kind = GZ_VALID};
  return (GzValidation){GZ_CROSSES, a->ring > b->ring ? a->ring : b->ring,
                        a->ring > b->ring ? b->ring : a->ring,
                        gzAlong(b->low, gzSub(b->high, b->low), before / (before - after))};
}

// Puts the edges that leave a point, in order, between the two halves of the tree.
static GzValidation insertFan(Edge **lower, Edge *upper, const Event *fan, size_t count) {
  const Edge *last = outermost(*lower, true);
  for (size_t i = 0; i < count; i++) {
    Edge *edge = fan[i].starting;
    GzValidation result = findCrossing(last, edge);
    if (result.kind != GZ_VALID) return result;
    edge->winding = (last ? last->winding : 0) + edge->step;
    bool bordersArea = i + 1 == count || turnBetween(edge, fan[i + 1].starting) != 0;
    edge->badWinding = bordersArea && edge->winding != 0 && edge->winding != 1;
    edge->below = edge->above = NULL;
    *lower = join(*lower, edge);
    last = edge;
  }
  return findCrossing(last, outermost(upper, false));
}

// The edges at one point, on both sides of the sweep line.
typedef struct {
  size_t count;
  uint32_t latestRing;
  bool badWinding;
} Corner;

static void addToCorner(Corner *corner, const Edge *edge) {
  corner->count++;
  corner->badWinding |= edge->badWinding;
  if (edge->ring > corner->latestRing) corner->latestRing = edge->ring;
}

static GzValidation sweep(const Event *events, size_t count, Event *fan, bool *simple) {
  *simple = true;
  Edge *tree = NULL;
  GzValidation firstBadWinding = {.kind = GZ_VALID};
  size_t visits = 0;
  for (const Event *event = events; event < events + count;) {
    GzVec point = event->point;
    Edge *lower, *through, *upper;
    split(tree, point, 1, &lower, &upper);
    split(upper, point, 0, &through, &upper);
    Corner corner = {0};
    size_t leaving = 0;
    for (; through; through = join(through->below, through->above), visits++) {
      addToCorner(&corner, through);
      if (!gzEqual(through->high, point)) fan[leaving++].starting = through;
    }
    if (visits > VISITS_PER_EDGE * count) return (GzValidation){GZ_TOO_MANY_OVERLAPS, 0, 0, point};
    for (; event < events + count && gzEqual(event->point, point); event++)
      if (event->starting) fan[leaving++] = *event;
    qsort(fan, leaving, sizeof *fan, byDirection);
    GzValidation result = insertFan(&lower, upper, fan, leaving);
    if (result.kind != GZ_VALID) return result;
    tree = join(lower, upper);

    // A crossing is the more useful place to name, also when it is at a corner.
    for (size_t i = 0; i < leaving; i++) addToCorner(&corner, fan[i].starting);
    result = (GzValidation){corner.latestRing > 0 ? GZ_STRAY_HOLE : GZ_CROSSES, corner.latestRing,
                            0, point};
    *simple &= corner.count == 2;
    if (corner.badWinding && corner.count > 2) return result;
    if (corner.badWinding && firstBadWinding.kind == GZ_VALID) firstBadWinding = result;
  }
  return firstBadWinding;
}

GzValidation gzValidatePolygon(GzAllocator *allocator, GzShapeDef *polygon) {
  size_t most = polygon->count, bytes = most * (sizeof(Edge) + 3 * sizeof(Event)), count = 0;
  Edge *edges = gzAllocate(allocator, bytes), *edge = edges;
  if (!edges) return (GzValidation){.kind = GZ_UNCHECKED};
  Event *events = (Event *)(edges + most);
  const GzVec *ring = polygon->many;
  uint32_t random = 1;
  for (uint32_t r = 0; r < polygon->rings; ring += polygon->ringSizes[r++]) {
    for (uint32_t i = 1; i < polygon->ringSizes[r]; i++, edge++) {
      bool onward = gzBefore(ring[i - 1], ring[i]);
      random = random * 1664525 + 1013904223;
      *edge = (Edge){
          ring[i - onward], ring[i - !onward], NULL, NULL, random, r, onward ? 1 : -1, 0, false};
      events[count++] = (Event){edge->low, edge};
      // Elsewhere the next edge's start stands for this one's end.
      if (onward && (i + 1 == polygon->ringSizes[r] || gzBefore(ring[i + 1], ring[i])))
        events[count++] = (Event){edge->high, NULL};
    }
  }
  qsort(events, count, sizeof *events, byPoint);
  GzValidation result = sweep(events, count, events + 2 * most, &polygon->simple);
  gzFree(allocator, edges, bytes);
  return result;
}
