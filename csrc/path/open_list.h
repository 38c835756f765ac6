// A binary heap of nodes, by least estimate.
#ifndef GZ_OPEN_LIST_H
#define GZ_OPEN_LIST_H

#include "../base/memory.h"

// A part of a search that waits its turn.
typedef struct {
  double estimate;
  uint32_t root, edge, left, right;
} GzOpenNode;

typedef GZ_ARRAY(GzOpenNode) GzOpenList;

GZ_INLINE void gzPushOpen(GzJob *job, GzOpenList *open, GzOpenNode node) {
  size_t at = open->count;
  if (!GZ_RESIZE(job, open, at + 1)) return;
  for (; at > 0 && node.estimate < open->data[(at - 1) / 2].estimate; at = (at - 1) / 2)
    open->data[at] = open->data[(at - 1) / 2];
  open->data[at] = node;
}

GZ_INLINE GzOpenNode gzPopOpen(GzOpenList *open) {
  GzOpenNode *nodes = open->data, least = nodes[0], last = nodes[--open->count];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < open->count; at = child) {
    child += nodes[child + 1].estimate < nodes[child].estimate;
    if (last.estimate <= nodes[child].estimate) break;
    nodes[at] = nodes[child];
  }
  nodes[at] = last;
  return least;
}

#endif
