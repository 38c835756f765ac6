// Puts outlines into a mesh, and finds which triangles they enclose.
#ifndef GZ_WALLS_H
#define GZ_WALLS_H

#include "mesh.h"
#include "winding.h"

// The edges join these points, cross no wall and none of each other, and have the inside on their
// left.
void gzInsertWalls(GzMesh *mesh, const GzVec *points, size_t pointCount,
                   const GzBoundaryEdge *edges, size_t count);

// Makes each changed triangle GZ_IN or GZ_OUT. They stay listed, for the caller to clear.
void gzClassifyTriangles(GzMesh *mesh);

#endif
