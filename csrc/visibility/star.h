// Mends an outline whose points have been rounded out of their order round an eye.
#ifndef GZ_STAR_H
#define GZ_STAR_H

#include "../base/memory.h"

// Afterwards no edge turns backward about the eye, by an exact test, so the outline cannot cross
// itself. It is `narrow` if it spans less than half a turn. Its first point stays. False if there
// is no memory.
bool gzMakeStarShaped(GzAllocator *allocator, GzVec eye, bool narrow, GzPoints *outline);

#endif
