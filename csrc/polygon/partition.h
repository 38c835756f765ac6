// Cuts polygons into triangles or convex pieces, with no new points.
#ifndef GZ_PARTITION_H
#define GZ_PARTITION_H

#include "rings.h"

// Three points for each triangle, which turns left.
void gzTriangulate(GzJob *job, const GzPolygons *polygons, GzPoints *triangles);

void gzDecompose(GzJob *job, const GzPolygons *polygons, uint32_t mostPoints, GzPolygons *result);

#endif
