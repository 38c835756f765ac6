// Joins a boundary's edges into rings, and those into polygons with holes.
#ifndef GZ_RINGS_H
#define GZ_RINGS_H

#include "../shape/definition.h"
#include "winding.h"

typedef struct {
  uint32_t firstPoint, points, firstRing, rings;
  bool simple; // no two of its rings touch
} GzPolygon;

// Polygons, and the holes of each, are in the order of their least points, where their rings start.
// A ring has the solid on its left, and ends with its first point again.
typedef struct {
  GzPoints points;
  GzIds ringSizes;
  GZ_ARRAY(GzPolygon) polygons;
} GzPolygons;
#define GZ_ARRAYS_OF_POLYGONS(it) &(it).points.raw, &(it).ringSizes.raw, &(it).polygons.raw

// It refers to the polygons' memory.
GzShapeDef gzDefineResult(const GzPolygons *polygons, size_t index);

// A stretch of a ring that the operation leaves alone.
typedef struct {
  const GzVec *ring;
  uint32_t corners;      // of the ring
  uint32_t first, count; // of its own corners, which may wrap round
  // The ends of the edges before and after it, by their indices in GzEdges. For a whole ring, they
  // are GZ_NONE.
  uint32_t from, to;
  bool strays; // it is a whole hole, of a polygon that is being cut. Otherwise a hole follows its
               // outline
} GzStretch;

typedef GZ_ARRAY(GzStretch) GzStretches;

// False if it would take too long to tell whose the stray holes are.
bool gzBuildPolygons(GzJob *job, const GzArrangement *arrangement, GzBoundary *boundary,
                     const GzStretches *stretches, GzPolygons *result);

#endif
