// Where one convex piece would go into another.
//
// A body that slides along a floor is never exactly on it, so "into" means deeper than a slop. The
// seam to the next tile is then no obstacle, as the body is not that deep in the floor. The slop
// only picks the contact: the body stops at no depth.
#ifndef GZ_ENTRY_OF_PIECES_H
#define GZ_ENTRY_OF_PIECES_H

#include "convex_pieces.h"

typedef struct {
  double deep;  // the t at which it is too deep, which orders entries
  double t;     // at which it touches
  double start; // the separation at t = 0
  GzVec normal;
} GzEntry;

// Conservative advancement. The separation is convex in t, so Newton's method never oversteps.
// False unless the entry is at most at `limit`.
GZ_INLINE bool gzFindEntry(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift,
                           GzVec motion, double slop, double limit, GzEntry *entry) {
  enum { MOST_STEPS = 80 };
  GzSeparation separation = gzPieceSeparation(a, b, shift);
  double t = 0, closing;
  entry->start = separation.distance;
  for (int step = 1;; step++) {
    closing = -gzDot(separation.normal, motion);
    double room = gzMax(separation.distance + slop, 0);
    if (closing <= slop / 16 || room > closing * (limit - t)) return false;
    entry->deep = t + room / closing;
    if (room <= slop / 16 || step == MOST_STEPS || entry->deep == t) break;
    t = entry->deep;
    separation = gzPieceSeparation(a, b, gzAlong(shift, motion, t));
  }
  entry->normal = separation.normal;
  entry->t = t + separation.distance / closing;
  if (entry->t * closing <= slop / 4) entry->t = 0;
  return true;
}

// A motion that also turns about a pivot, which moves with it.
#define GZ_MAX_TURNS 1024
typedef struct {
  GzVec pivot, motion;
  double turn;
} GzTurningMotion;

// A piece as it is at some t of such a motion, about the pivot. `points` holds its points.
GzConvexPiece gzTurnedPiece(const GzConvexPiece *piece, const GzTurningMotion *path, double t,
                            GzVec points[GZ_MOST_CORNERS]);

// The first t, up to `limit`, at which their separation is within `tolerance` above `level`.
bool gzFindTurningEntry(const GzConvexPiece *a, const GzConvexPiece *b, const GzTurningMotion *path,
                        double level, double tolerance, double limit, GzEntry *entry);

GZ_INLINE bool gzSameNormal(GzVec a, GzVec b) { return gzDot(a, b) > 1 - GZ_TIE; }

#endif
