// Steps out by doubling distances until an exact test agrees.
#include "outside.h"

GzVec gzOutsideStraight(const GzHit *hit, const GzStraight *core, double radius) {
  GzVec point = gzFlushVec(hit->point);
  double outward = gzFloatCross(gzHeading(core), hit->normal),
         step = GZ_PRODUCT_ERROR / 2 * (gzMaxAbs(point) + radius) + GZ_SMALLEST;
  for (int doublings = 0; doublings < DBL_MANT_DIG; doublings++, step *= 2) {
    double height = radius > 0 ? gzCapsuleSide(core, (GzRadii){radius, 0}, point)
                               : outward * gzSide(core, point);
    if (height >= 0) return point;
    point = gzFlushVec(gzAlong(hit->point, hit->normal, step));
  }
  return hit->point;
}
