// Whether two shapes share a point.
#ifndef GZ_OVERLAP_H
#define GZ_OVERLAP_H

#include "../shape/pieces.h"

bool gzIntersects(const GzShape *a, const GzShape *b);
bool gzPiecesMeet(const GzPiece *a, const GzPiece *b);

// A walk over the pairs of pieces that may meet as `a` moves by `motion`.
typedef struct {
  GzPieceIterator outer, inner;
  GzPiece a, b;
  GzVec motion; // may be shortened on the way
  bool swapped; // the outer walk is over the shape with fewer pieces
} GzPairIterator;

void gzIteratePairs(GzPairIterator *it, const GzShape *a, const GzShape *b, GzVec motion);
bool gzNextPair(GzPairIterator *it);

// Leaves two pieces that meet in the iterator, if there are any. Neither shape is a group.
bool gzFindMeetingPieces(const GzShape *a, const GzShape *b, GzPairIterator *it);

// Whether b's first point is in a. If no pieces of two shapes meet, then one holds all or none of
// the other.
bool gzHoldsFirstPoint(const GzShape *a, const GzShape *b);

#endif
