// Ovals against points, paths and other parts, to GZ_ELLIPSE_TOLERANCE.
#ifndef GZ_OVAL_H
#define GZ_OVAL_H

#include "../shape/parts.h"
#include "rod.h"

// How near two parts must be to touch.
GZ_INLINE double gzPartsTolerance(const GzPart *a, const GzPart *b) {
  return gzMax(a->oval ? gzTolerance(a->oval) : 0, b->oval ? gzTolerance(b->oval) : 0);
}

// A number that is negative, zero or positive as the point is inside, on or outside the oval.
double gzOvalSide(const GzShape *oval, GzVec point);

bool gzOvalMeets(const GzShape *oval, const GzPart *part);
GzNearest gzOvalNearest(const GzShape *oval, const GzPart *part);

// Where the endless line of a path enters the oval, or comes nearest to it. Gives whether it cuts
// deeper than the tolerance; if not, it is taken for a tangent.
bool gzEnterOval(const GzStraight *path, const GzVec *oval, double tolerance, GzHit *hit);

#endif
