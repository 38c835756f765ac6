// Where two straight shapes meet, by determinants. docs/solver.md has the derivation.
#ifndef GZ_SOLVE_H
#define GZ_SOLVE_H

#include "../base/duo.h"
#include "../shape/straight.h"

typedef enum { GZ_HIT, GZ_OUT_OF_RANGE, GZ_PARALLEL, GZ_COLLINEAR } GzKind;

typedef struct {
  GzVec point;
  double t, s; // along the first shape and along the second
  GzKind kind;
} GzCrossing;

// An interval of a straight shape, in its direction. Where it has no end, t is infinite and the
// point means nothing.
typedef struct {
  GzVec first, last;
  double firstT, lastT;
} GzInterval;

// Whether a and b share a point. Always sets the kind; on a yes, sets the point with the least |t|.
bool gzSolve(const GzStraight *a, const GzStraight *b, GzCrossing *crossing);

// All that a and b share, as an interval of a.
bool gzSharedInterval(const GzStraight *a, const GzStraight *b, GzInterval *interval);

bool gzSegmentsMeetPrecisely(const GzVec a[2], const GzVec b[2]);

// gzOrient's first stage, for `first` against (vx, vy) in one lane and `second` in the other.
GZ_INLINE GzDuo gzTwoSides(GzDuo vx, GzDuo vy, GzDuo first, GzDuo second, int *unsure) {
  GzDuo left = gzDuoMul(vx, gzDuoSeconds(first, second));
  GzDuo right = gzDuoMul(vy, gzDuoFirsts(first, second)), sides = gzDuoSub(left, right);
  // Products of opposite signs cannot cancel, so |left + right| serves for |left| + |right|.
  GzDuo bound = gzDuoMul(gzDuoAbs(gzDuoAdd(left, right)), gzDuoBoth(GZ_SIGN_IS_SURE));
  *unsure |= gzDuoLess(gzDuoAbs(sides), bound);
  return sides;
}

// Two segments meet just when their boxes do and neither lies wholly on one side of the other.
// No branch depends on the answer, which a processor could not predict.
GZ_INLINE bool gzSegmentsMeet(const GzVec a[2], const GzVec b[2]) {
  GzDuo a0 = gzDuoLoad(a), a1 = gzDuoLoad(a + 1), b0 = gzDuoLoad(b), b1 = gzDuoLoad(b + 1);
  int unsure = 0, apart = gzDuoLess(gzDuoMin(gzDuoMax(a0, a1), gzDuoMax(b0, b1)),
                                    gzDuoMax(gzDuoMin(a0, a1), gzDuoMin(b0, b1)));
  GzDuo va = gzDuoSub(a1, a0), vb = gzDuoSub(b1, b0);
  GzDuo vx = gzDuoFirsts(va, vb), vy = gzDuoSeconds(va, vb);
  GzDuo starts = gzTwoSides(vx, vy, gzDuoSub(b0, a0), gzDuoSub(a0, b0), &unsure);
  GzDuo ends = gzTwoSides(vx, vy, gzDuoSub(b1, a0), gzDuoSub(a1, b0), &unsure);
  if (unsure) return !apart && gzSegmentsMeetPrecisely(a, b);
  return !(apart | gzDuoLess(gzDuoBoth(0), gzDuoMul(starts, ends)));
}

#endif
