// Growable arrays on the host's allocator.
#ifndef GZ_MEMORY_H
#define GZ_MEMORY_H

#include "vec.h"

typedef struct {
  void *(*resize)(void *host, void *block, size_t oldSize, size_t newSize); // as lua_Alloc
  void *host;
  size_t held; // bytes allocated and not yet freed
} GzAllocator;

// All zero is an empty array.
typedef struct {
  void *data;
  size_t count; // elements in use
  size_t bytes; // allocated
} GzArray;

// An array of one type.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define GZ_ARRAY(type)                                                                             \
  union {                                                                                          \
    GzArray raw;                                                                                   \
    struct {                                                                                       \
      type *data;                                                                                  \
      size_t count, bytes;                                                                         \
    };                                                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
// These give false, and leave the array as it was, when there is no memory.
#define GZ_RESERVE(allocator, array, count)                                                        \
  gzReserve(allocator, &(array)->raw, count, sizeof *(array)->data)
#define GZ_PUSH(allocator, array, ...)                                                             \
  (GZ_RESERVE(allocator, array, (array)->count + 1) &&                                             \
   ((array)->data[(array)->count++] = (__VA_ARGS__), true))

// Just past the last element. An empty array may have no memory, and C does not allow NULL + 0.
#define GZ_END(array) ((array).count > 0 ? (array).data + (array).count : (array).data)

typedef GZ_ARRAY(uint32_t) GzIds;
typedef GZ_ARRAY(uint64_t) GzKeys;
typedef GZ_ARRAY(GzVec) GzPoints;

// NULL when there is no memory.
void *gzAllocate(GzAllocator *allocator, size_t size);
void gzFree(GzAllocator *allocator, void *block, size_t size);

// Makes room for at least this many bytes. On failure the array is as it was.
bool gzGrowArray(GzAllocator *allocator, GzArray *array, size_t bytes);
void gzFreeArray(GzAllocator *allocator, GzArray *array);

GZ_INLINE bool gzReserve(GzAllocator *allocator, GzArray *array, size_t count, size_t size) {
  return count * size <= array->bytes || gzGrowArray(allocator, array, count * size);
}

// Takes any number of GzArray pointers. Each is named, so no other field can be freed by mistake.
#define GZ_FREE_ARRAYS(allocator, ...) gzFreeArrays(allocator, (GzArray *[]){__VA_ARGS__, NULL})
void gzFreeArrays(GzAllocator *allocator, GzArray *const *arrays);

// Work of many steps. It keeps its first failure, so that each step need not pass that on.
typedef struct {
  GzAllocator *allocator;
  GzStatus status;
} GzJob;

// Gives whether the job is still going.
GZ_INLINE bool gzFailUnless(GzJob *job, bool condition, GzStatus otherwise) {
  if (!condition && job->status == GZ_OK) job->status = otherwise;
  return job->status == GZ_OK;
}

// These give whether the job is still going too. A resized array's new elements are not set.
#define GZ_ADD(job, array, ...)                                                                    \
  gzFailUnless(job, GZ_PUSH((job)->allocator, array, __VA_ARGS__), GZ_NO_MEMORY)
#define GZ_RESIZE(job, array, count) gzResize(job, &(array)->raw, count, sizeof *(array)->data)
// Every byte of it is set, and so with 0xff every index to GZ_NONE.
#define GZ_FILL(job, array, count, byte)                                                           \
  gzFill(job, &(array)->raw, count, sizeof *(array)->data, byte)
#define GZ_NONE UINT32_MAX

GZ_INLINE bool gzResize(GzJob *job, GzArray *array, size_t count, size_t size) {
  if (job->status != GZ_OK ||
      !gzFailUnless(job, gzReserve(job->allocator, array, count, size), GZ_NO_MEMORY))
    return false;
  array->count = count;
  return true;
}

bool gzFill(GzJob *job, GzArray *array, size_t count, size_t size, int byte);

// The new last element, or NULL when there is no memory.
GZ_INLINE void *gzAppend(GzAllocator *allocator, GzArray *array, size_t size) {
  if (!gzReserve(allocator, array, array->count + 1, size)) return NULL;
  return (char *)array->data + size * array->count++;
}

#endif
