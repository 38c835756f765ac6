// Making shapes. A draft says what a shape will be, and so how much memory it needs.
#ifndef GZ_DRAFT_H
#define GZ_DRAFT_H

#include "../base/memory.h"
#include "shape.h"

typedef struct {
  GzType type;
  GzForm form;
  bool solid, convex;
  double radius, angle;
  GzVec position, anchor;
  uint32_t count, rings;
  GzVec few[5];
  const GzVec *many;         // used instead of `few` unless NULL
  const uint32_t *ringSizes; // needed if there are several rings
} GzDraft;

// What is wrong with a polygon. Ring 0 is the outline, and the rest are holes.
typedef struct {
  enum { GZ_SOUND, GZ_CROSSES, GZ_STRAYS, GZ_TANGLED, GZ_UNCHECKED } kind;
  uint32_t ring, otherRing;
  GzVec near;
} GzFlaw;

// A rod, or an endless shape with the two points that its form describes.
GzDraft gzDraftPair(GzType type, GzVec first, GzVec second, double radius);
GzDraft gzDraftEllipse(GzVec center, GzVec radii, double angle);
GzDraft gzDraftRectangle(GzVec corner, GzVec size, double angle);

// These tidy the points in place, and the draft refers to them. After the points of each ring or
// chain comes one spare place, which its size counts.
GzDraft gzDraftChain(GzVec *points, uint32_t size, bool closed);
GzFlaw gzDraftPolygon(GzAllocator *allocator, GzType type, GzVec *points, uint32_t *ringSizes,
                      uint32_t rings, GzDraft *draft);

size_t gzDraftSize(const GzDraft *draft);
void gzRealize(const GzDraft *draft, GzShape *shape);

// Why a pair's draft has no direction, or NULL.
const char *gzLacksDirection(const GzDraft *draft);

#endif
