// A least-significant-digit radix sort that skips the bits in which all keys agree.
#include "sort.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW_KEYS = 48 };

static void insertionSort(uint64_t *keys, size_t count) {
  for (size_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    size_t place = i;
    for (; place > 0 && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

void gzSortKeys(uint64_t *keys, uint64_t *spare, size_t count, int lowestBit) {
  if (count <= FEW_KEYS) {
    insertionSort(keys, count);
    return;
  }
  uint64_t varying = 0;
  for (size_t i = 1; i < count; i++) varying |= keys[i] ^ keys[0];

  uint64_t *from = keys, *to = spare;
  for (int shift = lowestBit; shift < 64 && varying >> shift; shift += DIGIT_BITS) {
    while (!(varying >> shift & 1)) shift++;
    uint32_t starts[DIGITS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) starts[from[i] >> shift & (DIGITS - 1)]++;
    for (int digit = 0; digit < DIGITS; digit++) {
      uint32_t size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & (DIGITS - 1)]++] = from[i];
    uint64_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != keys) memcpy(keys, from, count * sizeof *keys);
}
