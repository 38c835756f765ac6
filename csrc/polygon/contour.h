// A bounded shape's outline as edges, moved outward or inward, with its curves made of straight
// pieces.
#ifndef GZ_CONTOUR_H
#define GZ_CONTOUR_H

#include "edges.h"

typedef enum { GZ_ROUND_JOIN, GZ_MITER_JOIN, GZ_BEVEL_JOIN } GzJoin;

// A square cap is a miter with a limit of 1, and a flat one is a bevel.
typedef struct {
  GzJoin join;
  double miterLimit;
} GzCornerStyle;

typedef struct {
  double distance;  // outward
  double tolerance; // 0 for GZ_FLATNESS of each radius
  // If not 0, a circle is this many tangents, which lie outside it, rather than chords.
  uint32_t tangents;
  GzCornerStyle corners, caps; // the latter for the ends of thin shapes. A curved shape stays round
} GzContourStyle;

// The edges may cross. Their winding number is positive just where the moved shape is, and is never
// negative unless the distance is. The shape is no group, and a thin one goes there and back.
void gzAddContour(GzJob *job, GzEdges *edges, int operand, const GzShape *shape,
                  GzContourStyle style);

// The same for one ring, with the solid on its left. It does not repeat its first point.
void gzAddOffsetRing(GzJob *job, GzEdges *edges, int operand, const GzVec *points, size_t count,
                     GzContourStyle style);

// Whether a ring is too narrow to be moved this far inward. Leaving it out spares the many
// crossings of its curve.
bool gzShrinksAway(const GzVec *points, size_t count, double distance);

#endif
