// A sweep line. A fragment's winding number is that of the one below it, plus its own step. Two
// that cross would stay next to each other in the wrong order, which shows where the first one
// ends.
#include "winding.h"
#include "../base/disjoint_sets.h"
#include "../collide/sweep_status.h"

// A fragment also stands for the space just above it.
typedef struct {
  GzWinding step, above;
  uint32_t beneath; // the fragment under it
  uint32_t next;    // of those that start at one vertex. Once it is in the sweep, IN_USE
} State;

#define IN_USE (GZ_NONE - 1)

typedef struct {
  GZ_ARRAY(State) states;
  GzIds starting,
      ending; // for each vertex: its first fragment, and the node of any that ends there
  GzFan fan;
  GzSweepStatus status;
  GzJob *job;
  const GzArrangement *arrangement;
  GzWindingQuery query;
  uint32_t *faces;
} Sweep;

bool gzIsInside(GzRule rule, GzWinding winding) {
  bool first = winding.of[0] > 0, second = winding.of[1] > 0;
  switch (rule) {
  case GZ_EVEN_ODD: return winding.of[0] % 2 != 0;
  case GZ_NONZERO: return winding.of[0] != 0;
  case GZ_NEGATIVE: return winding.of[0] < 0;
  case GZ_DIFFERENCE: return first && !second;
  case GZ_INTERSECTION: return first && second;
  case GZ_XOR: return first != second;
  default: return first || second;
  }
}

static GzWinding combine(GzWinding a, int sign, GzWinding b) {
  return (GzWinding){{a.of[0] + sign * b.of[0], a.of[1] + sign * b.of[1]}};
}

static bool isZero(GzWinding step) { return step.of[0] == 0 && step.of[1] == 0; }

// Lists the fragments that start at a vertex, and makes one of those that are the same. That one is
// a divider only if they all are. False if two overlap.
static bool gatherFan(Sweep *sweep, uint32_t vertex) {
  const GzVec *vertices = sweep->arrangement->vertices.data;
  State *states = sweep->states.data;
  GzFan *fan = &sweep->fan;
  fan->count = 0;
  for (uint32_t id = sweep->starting.data[vertex]; id != GZ_NONE; id = states[id].next)
    (void)GZ_ADD(
        sweep->job, fan,
        (GzSweepEdge){{vertices[vertex], vertices[sweep->arrangement->fragments.data[id].high]},
                      id});
  if (fan->count > 1) gzSortFan(fan);
  size_t kept = 0;
  for (size_t i = 0; i < fan->count; i++) {
    GzSweepEdge edge = fan->data[i];
    GzWinding step = states[edge.id].step;
    for (; i + 1 < fan->count && gzEqual(fan->data[i + 1].span.to, edge.span.to); i++) {
      step = combine(step, 1, states[fan->data[i + 1].id].step);
      if (isZero(states[edge.id].step)) edge = fan->data[i + 1];
    }
    if (i + 1 < fan->count && gzTurn(edge.span, fan->data[i + 1].span) == 0) return false;
    if (isZero(step) && !sweep->query.keepsThin) continue;
    states[edge.id].step = step;
    states[edge.id].next = IN_USE;
    fan->data[kept++] = edge;
  }
  fan->count = kept;
  return true;
}

// Works upward from one node to another.
static void wind(Sweep *sweep, uint32_t below, uint32_t above) {
  const GzSweepNode *nodes = sweep->status.nodes.data;
  for (uint32_t node; (node = nodes[below].above) != above; below = node) {
    uint32_t id = nodes[node].edge.id, beneath = nodes[below].edge.id;
    State *state = &sweep->states.data[id];
    GzWinding under = sweep->states.data[beneath].above;
    state->above = combine(under, 1, state->step);
    state->beneath = beneath;
    if (gzIsInside(sweep->query.rule, under) == gzIsInside(sweep->query.rule, state->above))
      gzJoinSets(sweep->faces, id, beneath);
  }
}

static bool visit(Sweep *sweep, uint32_t vertex, bool inSlab) {
  GzVec point = sweep->arrangement->vertices.data[vertex];
  uint32_t below = sweep->ending.data[vertex];
  if (!gatherFan(sweep, vertex)) return false;
  if (below == 0 && sweep->fan.count == 0) return true;
  const GzSweepNode *nodes = sweep->status.nodes.data;
  if (below == 0) below = gzNodeBelow(&sweep->status, point);
  while (below != 0 && gzEqual(nodes[below].edge.span.to, point)) below = nodes[below].below;
  uint32_t above = nodes[below].above;
  while (above != 0 && gzEqual(nodes[above].edge.span.to, point)) above = nodes[above].above;
  if ((below != 0 && gzHeightOver(&nodes[below], point) <= 0) ||
      (above != 0 && gzHeightOver(&nodes[above], point) >= 0))
    return false;
  uint32_t topBefore = nodes[nodes[above].below].edge.id;
  if (!gzReplaceNodes(sweep->job, &sweep->status, below, above, &sweep->fan)) return true;
  nodes = sweep->status.nodes.data;
  for (uint32_t node = nodes[below].above; node != above; node = nodes[node].above)
    sweep->ending.data[sweep->arrangement->fragments.data[nodes[node].edge.id].high] = node;
  if (!inSlab) return true;
  wind(sweep, below, above);
  gzJoinSets(sweep->faces, topBefore, nodes[nodes[above].below].edge.id);
  return true;
}

static bool sweepAll(Sweep *sweep) {
  const GzPoints *vertices = &sweep->arrangement->vertices;
  GzSlab slab = sweep->query.slab;
  bool entered = false;
  for (uint32_t vertex = 0; vertex < vertices->count && sweep->job->status == GZ_OK; vertex++) {
    double x = vertices->data[vertex].x;
    if (!entered && x >= slab.min) wind(sweep, 0, 0);
    entered = x >= slab.min;
    if (!visit(sweep, vertex, entered && x <= slab.max)) return false;
  }
  return sweep->job->status != GZ_OK || sweep->status.nodes.data[0].above == 0;
}

static void listBoundary(const Sweep *sweep, GzBoundary *boundary) {
  for (uint32_t id = 0; id < sweep->arrangement->fragments.count; id++) {
    const State *state = &sweep->states.data[id];
    const GzFragment *fragment = &sweep->arrangement->fragments.data[id];
    if (state->next != IN_USE || state->beneath == GZ_NONE) continue;
    bool above = gzIsInside(sweep->query.rule, state->above),
         below = gzIsInside(sweep->query.rule, combine(state->above, -1, state->step));
    if (above && below && !sweep->query.keepsThin) continue;
    bool divides = isZero(fragment->step);
    if (above)
      (void)GZ_ADD(sweep->job, &boundary->edges,
                   (GzBoundaryEdge){fragment->low, fragment->high, id, divides});
    if (below)
      (void)GZ_ADD(sweep->job, &boundary->edges,
                   (GzBoundaryEdge){fragment->high, fragment->low, state->beneath, divides});
  }
}

bool gzFindBoundary(GzJob *job, const GzArrangement *arrangement, GzWindingQuery query,
                    GzBoundary *boundary) {
  Sweep sweep = {.job = job, .arrangement = arrangement, .query = query};
  uint32_t count = (uint32_t)arrangement->fragments.count;
  bool planar = true;
  boundary->edges.count = 0;
  // One more state is for the space below them all.
  GZ_FILL(job, &sweep.states, count + 1, 0);
  GZ_RESIZE(job, &boundary->faces, count + 1);
  GZ_FILL(job, &sweep.starting, arrangement->vertices.count, 0xff);
  GZ_FILL(job, &sweep.ending, arrangement->vertices.count, 0);
  if (gzStartStatus(job, &sweep.status)) {
    sweep.faces = boundary->faces.data;
    sweep.faces[count] = sweep.status.nodes.data[0].edge.id = count;
    for (uint32_t id = 0; id < count; id++) {
      const GzFragment *fragment = &arrangement->fragments.data[id];
      sweep.states.data[id] =
          (State){fragment->step, {{0, 0}}, GZ_NONE, sweep.starting.data[fragment->low]};
      sweep.faces[id] = sweep.starting.data[fragment->low] = id;
    }
    planar = sweepAll(&sweep);
    if (planar && job->status == GZ_OK) listBoundary(&sweep, boundary);
  }
  GZ_FREE_ARRAYS(job->allocator, &sweep.states.raw, &sweep.starting.raw, &sweep.ending.raw,
                 &sweep.fan.raw, &sweep.status.nodes.raw);
  return planar;
}
