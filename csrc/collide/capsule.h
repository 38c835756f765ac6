// Points and paths against a capsule: a straight core grown by the sum of two radii. Signs are
// exact.
#ifndef GZ_CAPSULE_H
#define GZ_CAPSULE_H

#include "../exact/radius.h"
#include "solve.h"

// Where a path or a moving shape comes onto something.
typedef struct {
  GzVec point, normal;
  double t;
  uint16_t part, ownPart; // of what was hit and of what moved, from 1; 0 if it is no group
  bool corner;            // it may be at a corner, where other pieces' faces meet its own
} GzHit;

GZ_INLINE GzHit gzHit(GzVec point, GzVec normal, double t) {
  return (GzHit){point, normal, t, 0, 0, false};
}

// How far a ray's hit can be from where it should be, short of the most grazing angles.
GZ_INLINE double gzHitError(GzVec point, GzVec start) {
  return GZ_SUPPORT_ERROR * gzMaxAbs(gzSub(point, start)) + GZ_BOX_ERROR * gzMaxAbs(point) +
         GZ_SMALLEST;
}

// The nearest points of two things, and how far apart they are.
typedef struct {
  double distance; // below zero if they overlap
  GzVec onA, onB;
} GzNearest;

GZ_INLINE GzNearest gzFlipNearest(GzNearest nearest) {
  return (GzNearest){nearest.distance, nearest.onB, nearest.onA};
}

GZ_INLINE bool gzHasTwoEnds(const GzStraight *core) {
  return core->extent == GZ_SEGMENT && !gzIsPoint(core);
}

// A number that is negative, zero or positive as the point is inside, on or outside the capsule.
double gzCapsuleSide(const GzStraight *core, GzRadii radii, GzVec point);

bool gzCapsulesMeet(const GzStraight *a, const GzStraight *b, GzRadii radii);

// The nearest points of two cores, and the separation between the capsules around them.
GzNearest gzCapsulesNearest(const GzStraight *a, const GzStraight *b, GzRadii radii);

// Whether point + shift, moving along `heading`, is getting strictly nearer to the core, and
// whether it is outside the capsule.
bool gzNearsCapsule(const GzStraight *core, GzRadii radii, GzVec point, GzVec shift, GzSpan heading,
                    bool *outside);

// Where the unbounded line of a path enters a capsule that it is known to meet. The radii are not
// both 0.
GzHit gzEnterCapsule(const GzStraight *path, const GzStraight *core, GzRadii radii);

// The unit normal of a straight core on the side that a path comes from. End on, it faces the path.
GZ_INLINE GzVec gzFacing(const GzStraight *core, const GzStraight *path) {
  double turn = gzTurn(core->direction, path->direction);
  GzVec across = gzPerp(gzHeading(core));
  return gzUnit(turn < 0 ? across : gzNegate(turn > 0 ? across : gzHeading(path)));
}

#endif
