// Ellipses against points, paths and other pieces, to GZ_ELLIPSE_TOLERANCE.
#ifndef GZ_ELLIPSE_H
#define GZ_ELLIPSE_H

#include "../shape/pieces.h"
#include "capsule.h"

// How near two pieces must be to touch.
GZ_INLINE double gzPiecesTolerance(const GzPiece *a, const GzPiece *b) {
  return gzMax(a->ellipse ? gzTolerance(a->ellipse) : 0, b->ellipse ? gzTolerance(b->ellipse) : 0);
}

// A number that is negative, zero or positive as the point is inside, on or outside the ellipse.
double gzEllipseSide(const GzShape *ellipse, GzVec point);

bool gzEllipseMeets(const GzShape *ellipse, const GzPiece *piece);
GzNearest gzEllipseNearest(const GzShape *ellipse, const GzPiece *piece);

// Where the unbounded line of a path enters the ellipse, or comes nearest to it. Gives whether it
// cuts deeper than the tolerance; if not, it is taken for a tangent.
bool gzEnterEllipse(const GzStraight *path, const GzVec *ellipse, double tolerance, GzHit *hit);

#endif
