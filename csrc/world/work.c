// A linked stack of work, grown on demand, so that outer queries' memory never moves.
#include "work.h"

GzWork *gzTakeWork(GzAllocator *allocator, GzWorkStack *stack) {
  GzWork *work = &stack->first;
  for (int depth = 0; depth < stack->depth; depth++, work = work->inner) {
    if (work->inner) continue;
    work->inner = gzAllocate(allocator, sizeof *work);
    if (!work->inner) return NULL;
    *work->inner = (GzWork){0};
  }
  return work;
}

void gzFreeWork(GzAllocator *allocator, GzWorkStack *stack) {
  for (GzWork *work = &stack->first, *inner; work; work = inner) {
    for (size_t i = 0; i < offsetof(GzWork, inner) / sizeof(GzArray); i++)
      gzFreeArray(allocator, (GzArray *)work + i);
    inner = work->inner;
    work->inner = NULL;
    if (work != &stack->first) gzFree(allocator, work, sizeof *work);
  }
}

static int byTime(const void *first, const void *second) {
  const GzWorldHit *a = first, *b = second;
  return a->hit.t != b->hit.t ? gzSign(a->hit.t - b->hit.t)
                              : (a->rank > b->rank) - (a->rank < b->rank);
}

void gzSortHits(GzWork *work) {
  if (work->hits.count > 1) qsort(work->hits.data, work->hits.count, sizeof(GzWorldHit), byTime);
}
