// The motion nearest to a wish that keeps a point in front of some faces.
#ifndef GZ_PLANES_H
#define GZ_PLANES_H

#include "surface.h"

typedef struct {
  GzVec motion;
  const GzFace *on[2]; // the faces that hold it back, or NULL
} GzSolution;

// The faces of one owner stand together, and are the sides of a corner: it is enough to be in front
// of one. False if no motion will do.
bool gzSolvePlanes(const GzFace *faces, size_t count, GzVec wish, double slop,
                   GzSolution *solution);

#endif
