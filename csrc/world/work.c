// A linked stack of work, grown on demand, so that outer queries' memory never moves.
#include "work.h"

static GzWork *follow(GzAllocator *allocator, GzWork **link) {
  if (*link) return *link;
  *link = gzAllocate(allocator, sizeof **link);
  if (*link) **link = (GzWork){0};
  return *link;
}

GzWork *gzTakeWork(GzAllocator *allocator, GzWorkStack *stack) {
  GzWork *work = &stack->first;
  for (int depth = 0; work && depth < stack->depth; depth++) work = follow(allocator, &work->inner);
  return work;
}

GzWork *gzNestedWork(GzAllocator *allocator, GzWork *work) {
  return follow(allocator, &work->nested);
}

static void empty(GzAllocator *allocator, GzWork *work) {
  gzFreeArrays(allocator, work, offsetof(GzWork, inner));
  GzWork *links[] = {work->inner, work->nested};
  work->inner = work->nested = NULL;
  for (int i = 0; i < 2; i++) {
    if (links[i]) empty(allocator, links[i]);
    gzFree(allocator, links[i], sizeof *work);
  }
}

size_t gzBytesOfWork(const GzWork *work) {
  if (!work) return 0;
  size_t bytes = sizeof *work + gzBytesOfWork(work->inner) + gzBytesOfWork(work->nested);
  for (size_t i = 0; i < offsetof(GzWork, inner) / sizeof(GzArray); i++)
    bytes += ((const GzArray *)work)[i].bytes;
  return bytes;
}

void gzFreeWork(GzAllocator *allocator, GzWorkStack *stack) { empty(allocator, &stack->first); }

static int byTime(const void *first, const void *second) {
  const GzWorldHit *a = first, *b = second;
  return a->hit.t != b->hit.t ? gzSign(a->hit.t - b->hit.t)
                              : (a->rank > b->rank) - (a->rank < b->rank);
}

void gzSortHits(GzWork *work) {
  if (work->hits.count > 1) qsort(work->hits.data, work->hits.count, sizeof(GzWorldHit), byTime);
}
