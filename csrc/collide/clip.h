// What a straight path shares with any shape.
#ifndef GZ_CLIP_H
#define GZ_CLIP_H

#include "../shape/parts.h"
#include "rod.h"

// All of the path that lies in a part.
bool gzClipToPart(const GzStraight *path, const GzPart *part, GzStretch *stretch);

// The shared point with the least |t|. It has no normal.
bool gzFirstShared(const GzStraight *path, const GzShape *shape, GzHit *hit);

// The first stretch of a segment that lies in the shape.
bool gzClip(const GzStraight *segment, const GzShape *shape, GzStretch *stretch);

// Lengthens a stretch of a segment for as far as it runs along a thin shape's edges.
void gzFollowEdges(const GzStraight *segment, const GzShape *shape, GzStretch *stretch);

#endif
