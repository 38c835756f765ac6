// The input of every polygon operation: directed edges that make closed outlines.
#ifndef GZ_EDGES_H
#define GZ_EDGES_H

#include "../base/memory.h"
#include "../shape/shape.h"

#define GZ_MAX_EDGES 16000000
// An edge that passes another's end, or a crossing, counts as one too.
#define GZ_MAX_CROSSINGS 8000000

// An edge raises its operand's winding number on its left. One of this operand changes none: it
// only divides the inside.
enum { GZ_DIVIDER = 2 };
typedef struct {
  GzPoints ends; // two for each edge
  GZ_ARRAY(uint8_t) operands;
} GzEdges;
#define GZ_ARRAYS_OF_EDGES(it) &(it).ends.raw, &(it).operands.raw

GZ_INLINE void gzAddEdge(GzJob *job, GzEdges *edges, int operand, GzVec from, GzVec to) {
  size_t count = edges->operands.count;
  if (gzEqual(from, to) || !gzFailUnless(job, count < GZ_MAX_EDGES, GZ_TOO_MANY_POINTS) ||
      !GZ_RESIZE(job, &edges->ends, 2 * count + 2) ||
      !GZ_ADD(job, &edges->operands, (uint8_t)operand))
    return;
  edges->ends.data[2 * count] = from;
  edges->ends.data[2 * count + 1] = to;
}

// The last point is joined to the first.
void gzAddRing(GzJob *job, GzEdges *edges, int operand, const GzVec *points, size_t count);

// A square that is, within a box, what lies on the left of a line.
void gzBoundHalfPlane(const GzStraight *line, GzBox box, GzVec corners[4]);

// Where a line crosses a circle round a box, in the line's direction. It is wholly outside the box
// beyond these two. For one that misses, they are a tangent on the same side.
GzSpan gzChordAcross(const GzStraight *line, GzBox box);

#endif
