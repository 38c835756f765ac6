// What a straight path shares with any shape.
#ifndef GZ_CLIP_H
#define GZ_CLIP_H

#include "../shape/pieces.h"
#include "capsule.h"

// All of the path that lies in a piece.
bool gzClipToPiece(const GzStraight *path, const GzPiece *piece, GzInterval *interval);

// The shared point with the least |t|. It has no normal.
bool gzFirstShared(const GzStraight *path, const GzShape *shape, GzHit *hit);

// The first interval of a segment that lies in the shape.
bool gzClip(const GzStraight *segment, const GzShape *shape, GzInterval *interval);

#endif
