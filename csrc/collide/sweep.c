// A sweep from any start: an overlap is a hit at t = 0, and the rest is the time of impact.
#include "sweep.h"
#include "distance.h"
#include "penetration.h"
#include "time_of_impact.h"

bool gzSweep(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit) {
  GzSeparation overlap;
  if (!gzPenetration(a, b, spare, &overlap)) return gzTimeOfImpact(a, b, motion, hit);
  if (gzIsZero(overlap.normal))
    overlap.normal = gzIsZero(motion) ? gzVec(0, -1) : gzUnit(gzNegate(motion));
  *hit = (GzHit){gzDistance(a, b).onA, overlap.normal, 0};
  return true;
}
