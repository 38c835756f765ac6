// Sorting of integer keys.
#ifndef GZ_SORT_H
#define GZ_SORT_H

#include "platform.h"

// Sorts keys by their bits from `lowestBit` up, in linear time. Keys equal in those bits end in an
// order that depends only on the input. `spare` has room for `count` keys.
void gzSortKeys(uint64_t *keys, uint64_t *spare, size_t count, int lowestBit);

#endif
