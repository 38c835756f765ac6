// A linked list with a treap over it (Aragon and Seidel, 1989). Only a search by point needs the
// tree.
#include "sweep_status.h"
#include "../base/sort.h"

uint32_t gzNodeBelow(const GzSweepStatus *status, GzVec point) {
  const GzSweepNode *nodes = status->nodes.data;
  uint32_t best = 0;
  for (uint32_t at = nodes[0].children[0]; at != 0;) {
    bool below = gzHeightOver(&nodes[at], point) > 0;
    best = below ? at : best;
    at = nodes[at].children[below];
  }
  return best;
}

static void adopt(GzSweepNode *nodes, uint32_t parent, int side, uint32_t child) {
  nodes[parent].children[side] = child;
  nodes[child].parent = parent;
}

static int sideOf(const GzSweepNode *nodes, uint32_t node) {
  return nodes[nodes[node].parent].children[1] == node;
}

static void rotateUp(GzSweepNode *nodes, uint32_t node) {
  uint32_t parent = nodes[node].parent;
  int side = sideOf(nodes, node);
  adopt(nodes, nodes[parent].parent, sideOf(nodes, parent), node);
  adopt(nodes, parent, side, nodes[node].children[!side]);
  adopt(nodes, node, !side, parent);
}

static uint32_t insertAbove(GzJob *job, GzSweepStatus *status, uint32_t below) {
  uint32_t node = status->unused ? status->unused : (uint32_t)status->nodes.count;
  if (!status->unused && !GZ_ADD(job, &status->nodes, (GzSweepNode){0})) return 0;
  GzSweepNode *nodes = status->nodes.data;
  uint32_t above = nodes[below].above;
  status->unused = nodes[node].above;
  nodes[node] = (GzSweepNode){.below = below, .above = above};
  nodes[below].above = nodes[above].below = node;
  bool onRight = below != 0 && nodes[below].children[1] == 0;
  adopt(nodes, onRight ? below : above, onRight, node);
  while (nodes[node].parent != 0 && gzScramble(node) > gzScramble(nodes[node].parent))
    rotateUp(nodes, node);
  return node;
}

static void removeNode(GzSweepStatus *status, uint32_t node) {
  GzSweepNode *nodes = status->nodes.data, *gone = &nodes[node];
  while (gone->children[0] && gone->children[1])
    rotateUp(nodes, gone->children[gzScramble(gone->children[1]) > gzScramble(gone->children[0])]);
  adopt(nodes, gone->parent, sideOf(nodes, node), gone->children[0] | gone->children[1]);
  nodes[gone->below].above = gone->above;
  nodes[gone->above].below = gone->below;
  gone->above = status->unused;
  status->unused = node;
}

bool gzReplaceNodes(GzJob *job, GzSweepStatus *status, uint32_t below, uint32_t above,
                    const GzFan *fan) {
  for (size_t i = 0; i < fan->count; i++) {
    uint32_t next = status->nodes.data[below].above;
    below = next != above ? next : insertAbove(job, status, below);
    if (below == 0) return false;
    status->nodes.data[below].edge = fan->data[i];
  }
  while (status->nodes.data[below].above != above)
    removeNode(status, status->nodes.data[below].above);
  return job->status == GZ_OK;
}

static int byDirection(const void *first, const void *second) {
  const GzSweepEdge *a = first, *b = second;
  int order = gzSign(gzTurn(b->span, a->span));
  return order ? order : (a->id > b->id) - (a->id < b->id);
}

void gzSortFan(GzFan *fan) {
  enum { FEW = 8 };
  GzSweepEdge *edges = fan->data;
  if (fan->count > FEW) qsort(edges, fan->count, sizeof *edges, byDirection);
  for (size_t i = 1; i < fan->count; i++) {
    GzSweepEdge next = edges[i];
    size_t at = i;
    for (; at > 0 && byDirection(&edges[at - 1], &next) > 0; at--) edges[at] = edges[at - 1];
    edges[at] = next;
  }
}
