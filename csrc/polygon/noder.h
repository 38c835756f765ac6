// Cuts edges where they meet, so that they share nothing but ends.
#ifndef GZ_NODER_H
#define GZ_NODER_H

#include "edges.h"

// A winding number for each operand.
typedef struct {
  int32_t of[2];
} GzWinding;

typedef struct {
  uint32_t low, high; // its vertices, in their order
  GzWinding step;     // from below it to above
} GzFragment;

typedef struct {
  GzPoints vertices; // in order of x, then y
  GZ_ARRAY(GzFragment) fragments;
  GzIds ends; // the vertex of each end of the edges
  GzBox bent; // round the edges that were cut or moved
} GzArrangement;
#define GZ_ARRAYS_OF_ARRANGEMENT(it) &(it).vertices.raw, &(it).fragments.raw, &(it).ends.raw

// The side of a pixel, for coordinates up to this.
double gzPixelFor(double largest);

// All within one pixel becomes one vertex.
typedef enum {
  GZ_ROUND_IF_CROSSED, // if no edges cross, nothing moves at all. Otherwise it is as the next
  GZ_ROUND_TO_ENDS,    // an end or crossing stands for its pixel, which very rarely makes a new
                       // crossing
  GZ_ROUND_TO_CENTERS, // which never does
} GzRounding;

void gzNodeEdges(GzJob *job, GzEdges *edges, double pixel, GzRounding rounding,
                 GzArrangement *arrangement);

#endif
