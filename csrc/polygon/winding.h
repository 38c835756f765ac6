// Finds the winding numbers in an arrangement, and so the edges that bound a region.
#ifndef GZ_WINDING_H
#define GZ_WINDING_H

#include "noder.h"

// Which places are inside. The first four are for one operand. In the rest, a place is in an
// operand that winds round it a positive number of times.
typedef enum {
  GZ_EVEN_ODD,
  GZ_NONZERO,
  GZ_POSITIVE,
  GZ_NEGATIVE,
  GZ_UNION,
  GZ_DIFFERENCE,
  GZ_INTERSECTION,
  GZ_XOR,
} GzRule;

bool gzIsInside(GzRule rule, GzWinding winding);

// It has the inside on its left.
typedef struct {
  uint32_t from, to;
  uint32_t face; // those that bound one connected piece are in one set
  bool divides;  // only edges of GZ_DIVIDER lie along it
} GzBoundaryEdge;

typedef struct {
  GZ_ARRAY(GzBoundaryEdge) edges;
  GzIds faces; // the parents of disjoint sets
} GzBoundary;
#define GZ_ARRAYS_OF_BOUNDARY(it) &(it).edges.raw, &(it).faces.raw

// The x from `min` to `max`.
typedef struct {
  double min, max;
} GzSlab;

typedef struct {
  GzRule rule;
  GzSlab slab;    // the fragments make closed outlines only here, so those wholly outside it are
                  // misjudged
  bool keepsThin; // a fragment with the inside on both sides is listed both ways
} GzWindingQuery;

// False if two fragments meet other than at their ends.
bool gzFindBoundary(GzJob *job, const GzArrangement *arrangement, GzWindingQuery query,
                    GzBoundary *boundary);

#endif
