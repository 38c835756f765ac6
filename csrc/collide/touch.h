// Whether shapes overlap, or only touch, by the mover's measure.
#ifndef GZ_TOUCH_H
#define GZ_TOUCH_H

#include "../shape/shape.h"

// How deep a shape at these coordinates may be in another, and still only touch it.
GZ_INLINE double gzTouchDepth(const GzShape *a, const GzShape *b) {
  double scale = gzBoxMaxAbs(gzAabb(a));
  if (isinf(scale))
    scale = b->form == GZ_FORM_UNBOUNDED ? gzMaxAbs(a->points[0]) : gzBoxMaxAbs(gzAabb(b));
  return GZ_TOUCH_SLOPS * GZ_SLOP * gzMax(scale, GZ_LEAST_SCALE);
}

// Whether they are deeper than that in each other. Thin shapes overlap where they cross.
bool gzOverlaps(const GzShape *a, const GzShape *b, double depth);

#endif
