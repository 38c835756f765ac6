// Making shapes. A definition says what a shape will be, and so how much memory it needs.
#ifndef GZ_DEFINITION_H
#define GZ_DEFINITION_H

#include "../base/memory.h"
#include "shape.h"

typedef struct {
  GzType type;
  GzForm form;
  bool solid, convex, simple;
  double radius, angle;
  GzVec position, anchor;
  uint32_t count, rings;
  GzVec few[5];
  const GzVec *many;         // used instead of `few` unless NULL
  const uint32_t *ringSizes; // needed if there are several rings
} GzShapeDef;

// What is wrong with a polygon. Ring 0 is the outline, and the rest are holes.
typedef struct {
  enum { GZ_VALID, GZ_CROSSES, GZ_STRAY_HOLE, GZ_TOO_MANY_OVERLAPS, GZ_UNCHECKED } kind;
  uint32_t ring, otherRing;
  GzVec near;
} GzValidation;

// A capsule, or an unbounded shape with the two points that its form describes.
GzShapeDef gzDefinePair(GzType type, GzVec first, GzVec second, double radius);
GzShapeDef gzDefineEllipse(GzVec center, GzVec radii, double angle);
GzShapeDef gzDefineRectangle(GzVec corner, GzVec size, double angle);

// The start of a definition that refers to its points.
GzShapeDef gzDefineEdges(GzType type, const GzVec *points);

// These tidy the points in place, and the definition refers to them. After the points of each ring
// or chain comes one spare place, which its size counts.
GzShapeDef gzDefineChain(GzVec *points, uint32_t size, bool closed);
GzValidation gzDefinePolygon(GzAllocator *allocator, GzType type, GzVec *points,
                             uint32_t *ringSizes, uint32_t rings, GzShapeDef *def);

size_t gzDefinedSize(const GzShapeDef *def);
void gzBuildShape(const GzShapeDef *def, GzShape *shape);

// Why a pair's definition has no direction, or NULL.
const char *gzLacksDirection(const GzShapeDef *def);

#endif
