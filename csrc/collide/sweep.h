// The first contact as one shape moves, from any start.
#ifndef GZ_SWEEP_H
#define GZ_SWEEP_H

#include "entry.h"

// `spare` is as for gzPenetration.
bool gzSweep(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit);

// One of the shapes is bounded.
bool gzSweepTurning(const GzShape *a, const GzShape *b, const GzTurningMotion *path, GzShape *spare,
                    GzHit *hit);

// The hit, at t = 0, of shapes that intersect.
void gzHitAtStart(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit);

// A rule for which entries count, as of a one-way shape. `shift` and `hit` are a's at the entry.
typedef struct GzEntryRule {
  bool (*stops)(const struct GzEntryRule *rule, const GzConvexPiece *a, const GzConvexPiece *b,
                GzVec shift, const GzEntry *entry);
} GzEntryRule;

// The first place where a would go deeper than `depth` into b, which it does not start in. With
// `touches`, one that it reaches just as it stops counts too. `rule` may be NULL.
bool gzSweepInto(const GzShape *a, const GzShape *b, const GzTurningMotion *path, double depth,
                 bool touches, const GzEntryRule *rule, GzHit *hit);

// All that a box passes over.
GzRegion gzTurningRegion(GzBox box, const GzTurningMotion *path);

#endif
