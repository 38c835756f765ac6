// Where a point lies with respect to a shape.
#ifndef GZ_CONTAIN_H
#define GZ_CONTAIN_H

#include "../shape/pieces.h"
#include "capsule.h"

typedef enum { GZ_INSIDE = -1, GZ_ON_BOUNDARY, GZ_OUTSIDE } GzLocation;

GzLocation gzLocate(const GzShape *shape, GzVec point);

// A half-plane's piece is only its boundary.
GzLocation gzLocateInPiece(const GzPiece *piece, GzVec point);

// Moves a hit's point out of a solid that rounding has left it just inside.
void gzStepOutside(const GzShape *shape, GzHit *hit);

#endif
