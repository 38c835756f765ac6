// Union-find with path halving, over an array that gives each element's parent.
#ifndef GZ_DISJOINT_SETS_H
#define GZ_DISJOINT_SETS_H

#include "platform.h"

GZ_INLINE uint32_t gzFindSet(uint32_t *parents, uint32_t element) {
  while (parents[element] != element) element = parents[element] = parents[parents[element]];
  return element;
}

// The lesser root becomes the root of both, and is given.
GZ_INLINE uint32_t gzJoinSets(uint32_t *parents, uint32_t a, uint32_t b) {
  a = gzFindSet(parents, a);
  b = gzFindSet(parents, b);
  return parents[a < b ? b : a] = a < b ? a : b;
}

#endif
