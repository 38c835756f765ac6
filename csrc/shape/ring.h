// Lists of points, from how users write them to how shapes keep them.
#ifndef GZ_RING_H
#define GZ_RING_H

#include "definition.h"

// Drops repeated points and those that the path runs straight through. Gives the new count.
uint32_t gzSimplifyPath(GzVec *points, uint32_t count);
// The same for a ring, which then ends with its first point. That takes one more place.
uint32_t gzSimplifyRing(GzVec *points, uint32_t count);

// Whether one line holds all the points, and if so the outermost two.
bool gzIsFlat(const GzVec *points, uint32_t count, GzSpan *ends);

void gzReverse(GzVec *points, size_t count);
// Reverses a ring if its area lacks this sign. Gives the exact sign that the area had.
int gzWind(GzVec *ring, uint32_t count, int sign);

// Whether a ring goes round once, turning left at every corner.
bool gzIsConvex(const GzVec *ring, uint32_t corners);

// Checks that no edges cross and that no hole strays. Rings may touch themselves and each other,
// and it notes whether they do.
GzValidation gzValidatePolygon(GzAllocator *allocator, GzShapeDef *polygon);

#endif
