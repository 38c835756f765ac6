// A linked stack of work, grown on demand, so that outer queries' memory never moves.
#include "work.h"

#define ARRAYS_OF(work)                                                                            \
  &(work)->ids.raw, &(work)->places.raw, &(work)->keys.raw, &(work)->points.raw,                   \
      &(work)->pairs.raw, &(work)->sortedPairs.raw, &(work)->hits.raw, &(work)->meetings.raw,      \
      &(work)->contacts.raw, &(work)->walls.raw, &(work)->envelope.raw, &(work)->collisions.raw,   \
      &(work)->neighbours.raw, &(work)->unclear.raw, &(work)->obstacles.raw, &(work)->pieces.raw,  \
      &(work)->faces.raw, &(work)->exits.raw, &(work)->targets.raw, &(work)->planned.raw,          \
      &(work)->changes.raw, &(work)->restorations.raw, &(work)->names.raw, &(work)->awake.raw,     \
      &(work)->particles.raw, &(work)->bodyPieces.raw, &(work)->bodyPairs.raw,                     \
      &(work)->constraints.raw, &(work)->contactKeys.raw, &(work)->approaches.raw,                 \
      &(work)->crushed.raw, &(work)->impacts.raw, &(work)->sleepers.raw, &(work)->tallies.raw,     \
      &(work)->operands.raw, &(work)->body.raw, &(work)->trial.raw,                                \
      GZ_ARRAYS_OF_EDGES((work)->edges), GZ_ARRAYS_OF_POLYGONS((work)->polygons[0]),               \
      GZ_ARRAYS_OF_POLYGONS((work)->polygons[1])

// A field before `inner` that the list lacks would never be freed.
GZ_STATIC_ASSERT(EveryArrayIsListed, sizeof((GzArray *[]){ARRAYS_OF((GzWork *)NULL)}) /
                                             sizeof(GzArray *) * sizeof(GzArray) ==
                                         offsetof(GzWork, inner));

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
  GZ_FREE_ARRAYS(allocator, ARRAYS_OF(work));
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
  const GzArray *arrays[] = {ARRAYS_OF(work), NULL};
  for (int i = 0; arrays[i]; i++) bytes += arrays[i]->bytes;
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
