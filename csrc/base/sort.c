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
  bool ordered = true;
  for (size_t i = 1; i < count; i++) {
    varying |= keys[i] ^ keys[0];
    ordered &= keys[i - 1] <= keys[i];
  }
  if (ordered) return;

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

// Sorts by bucket along x, or along y if x is the same for all, and then each bucket likewise.
static void orderRun(const GzVec *points, uint64_t *keys, uint64_t *spare, size_t count) {
  if (count <= FEW_KEYS / 2) {
    for (size_t i = 1; i < count; i++) {
      uint64_t key = keys[i];
      size_t place = i;
      for (; place > 0 && gzBefore(points[(uint32_t)key], points[(uint32_t)keys[place - 1]]);
           place--)
        keys[place] = keys[place - 1];
      keys[place] = key;
    }
    return;
  }
  GzBox box = gzNowhere();
  for (size_t i = 0; i < count; i++) box = gzBoxWith(box, points[(uint32_t)keys[i]]);
  if (gzEqual(box.min, box.max)) return;
  int axis = box.min.x == box.max.x, bits = count < 1 << 8 ? 8 : count < 1 << 16 ? 16 : 24;
  double scale = ((1 << bits) - 1) / gzCoordinate(gzBoxSize(box), axis);
  for (size_t i = 0; i < count; i++) {
    uint32_t index = (uint32_t)keys[i];
    keys[i] = (uint64_t)(uint32_t)(gzCoordinate(gzSub(points[index], box.min), axis) * scale)
                  << 32 |
              index;
  }
  gzSortKeys(keys, spare, count, 32);
  for (size_t first = 0, end = 1; end <= count; end++) {
    if (end < count && keys[end] >> 32 == keys[first] >> 32) continue;
    if (end - first > 1) orderRun(points, keys + first, spare, end - first);
    first = end;
  }
}

bool gzOrderPoints(GzJob *job, const GzVec *points, size_t count, GzKeys *order) {
  GzKeys spare = {0};
  if (GZ_RESIZE(job, order, count) && GZ_RESIZE(job, &spare, count)) {
    for (size_t i = 0; i < count; i++) order->data[i] = i;
    orderRun(points, order->data, spare.data, count);
  }
  gzFreeArray(job->allocator, &spare.raw);
  return job->status == GZ_OK;
}

int gzCompareKeys(const void *first, const void *second) {
  const uint64_t *a = first, *b = second;
  return *a < *b ? -1 : *a > *b;
}
