// The edges of two polygons or chains that meet, for when their trees of boxes do not help.
#ifndef GZ_EDGE_PAIRS_H
#define GZ_EDGE_PAIRS_H

#include "../shape/shape.h"
#include "all_pairs.h"

// Whether a walk over their pairs of pieces has just now tested too many. It says so only once.
GZ_INLINE bool gzTurnsFutile(const GzShape *a, const GzShape *b, size_t tested) {
  return a->form == GZ_FORM_EDGES && b->form == GZ_FORM_EDGES &&
         tested == GZ_MOST_IN_VAIN * ((size_t)a->count + b->count);
}

// Lists them as a's edge << 32 | b's. False if that is only some of them, as there was no memory or
// there were too many, those within one shape included.
bool gzSweepEdgePairs(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzKeys *pairs);

typedef enum { GZ_NONE_MEET, GZ_TWO_MEET, GZ_SWEEP_FAILED } GzEdgeVerdict;

// For a query with no allocator, so it takes its memory from libc. Gives two edges, if any meet.
GzEdgeVerdict gzFindMeetingEdges(const GzShape *a, const GzShape *b, GzIdPair *edges);

#endif
