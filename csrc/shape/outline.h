// A bounded shape as it is drawn.
#ifndef GZ_OUTLINE_H
#define GZ_OUTLINE_H

#include "shape.h"

// Curves are drawn as chords that stray from them by at most 0.13% of the radius.
enum { GZ_CURVE_CHORDS = 64 };

// The points of a ring: 0 is the outline, and the rest are holes. Straight shapes need no `curve`.
typedef struct {
  const GzVec *points;
  uint32_t count;
  GzVec curve[GZ_CURVE_CHORDS + 2];
} GzOutline;

// The ring that starts at point `first`: 0 for the outline itself.
void gzTraceOutline(const GzShape *shape, uint32_t first, GzOutline *outline);

// The centre of mass, or the first point of an unbounded shape. For a group, see gzMass.
GzVec gzCenter(const GzShape *shape);

#endif
