// Sorting of integer keys, and of points by way of them.
#ifndef GZ_SORT_H
#define GZ_SORT_H

#include "memory.h"

// Sorts keys by their bits from `lowestBit` up, in linear time. Keys equal in those bits end in an
// order that depends only on the input. `spare` has room for `count` keys.
void gzSortKeys(uint64_t *keys, uint64_t *spare, size_t count, int lowestBit);

// For qsort and bsearch.
int gzCompareKeys(const void *first, const void *second);

// Gives the indices of the points, ordered by x and then y, in the low 32 bits of the keys.
bool gzOrderPoints(GzJob *job, const GzVec *points, size_t count, GzKeys *order);

// The place of a cell, of 16 bits each way, along the Z-order curve.
GZ_INLINE uint32_t gzMortonCode(uint32_t x, uint32_t y) {
  uint64_t bits = (uint64_t)y << 32 | x;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  bits = (bits | bits << 1) & 0x5555555555555555;
  return (uint32_t)(bits | bits >> 31);
}

// Bits that look random, and are the same on every run.
GZ_INLINE uint32_t gzScramble(uint64_t bits) {
  bits *= 0x9e3779b97f4a7c15u;
  return (uint32_t)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15u >> 32);
}

#endif
