// Polygons with fewer points.
#ifndef GZ_SIMPLIFY_H
#define GZ_SIMPLIFY_H

#include "rings.h"

// In place. No outline moves by more than the tolerance, or past any other point.
void gzSimplifyPolygons(GzJob *job, GzPolygons *polygons, double tolerance);

#endif
