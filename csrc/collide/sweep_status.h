// The edges that a sweep line cuts, from below to above. The line meets points in order of x and
// then y, so an upright edge is like any other, and "above" an edge is on its left.
#ifndef GZ_SWEEP_STATUS_H
#define GZ_SWEEP_STATUS_H

#include "../base/memory.h"
#include "../exact/cross.h"

typedef struct {
  GzSpan span; // in the order of the sweep
  uint32_t id;
} GzSweepEdge;

typedef GZ_ARRAY(GzSweepEdge) GzFan;

typedef struct {
  GzSweepEdge edge;
  uint32_t below, above, parent, children[2];
} GzSweepNode;

// Node 0 has no edge. It closes the list at both ends, and its first child is the root.
typedef struct {
  GZ_ARRAY(GzSweepNode) nodes;
  uint32_t unused;
} GzSweepStatus;

GZ_INLINE bool gzStartStatus(GzJob *job, GzSweepStatus *status) {
  status->unused = 0;
  return GZ_FILL(job, &status->nodes, 1, 0);
}

// Positive if a point is above a node's edge.
GZ_INLINE double gzHeightOver(const GzSweepNode *node, GzVec point) {
  GzSpan span = node->edge.span;
  return gzEqual(span.to, point) ? 0 : gzOrient(span.from, span.to, point);
}

// The highest node that is strictly below a point, or 0.
uint32_t gzNodeBelow(const GzSweepStatus *status, GzVec point);

// Replaces all between two nodes by a fan's edges.
bool gzReplaceNodes(GzJob *job, GzSweepStatus *status, uint32_t below, uint32_t above,
                    const GzFan *fan);

// Orders edges that leave one point, from below to above.
void gzSortFan(GzFan *fan);

#endif
