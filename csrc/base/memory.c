// Allocation through the host, with a count of the bytes held.
#include "memory.h"

void *gzAllocate(GzAllocator *allocator, size_t size) {
  void *block = allocator->resize(allocator->host, NULL, 0, size);
  if (block) allocator->held += size;
  return block;
}

void gzFree(GzAllocator *allocator, void *block, size_t size) {
  if (!block) return;
  allocator->resize(allocator->host, block, size, 0);
  allocator->held -= size;
}

bool gzGrowArray(GzAllocator *allocator, GzArray *array, size_t bytes) {
  // A quarter at a time keeps appending linear and the unused tail small.
  size_t roomier = array->bytes + array->bytes / 4 + 256;
  if (bytes < roomier) bytes = roomier;
  void *data = allocator->resize(allocator->host, array->data, array->bytes, bytes);
  if (!data) return false;
  allocator->held += bytes - array->bytes;
  array->data = data;
  array->bytes = bytes;
  return true;
}

void gzFreeArray(GzAllocator *allocator, GzArray *array) {
  gzFree(allocator, array->data, array->bytes);
  *array = (GzArray){0};
}

void gzFreeArrays(GzAllocator *allocator, GzArray *const *arrays) {
  for (; *arrays; arrays++) gzFreeArray(allocator, *arrays);
}

bool gzFill(GzJob *job, GzArray *array, size_t count, size_t size, int byte) {
  if (!gzResize(job, array, count, size)) return false;
  if (count > 0) memset(array->data, byte, count * size);
  return true;
}
