// Where a moving body would enter an item.
//
// A body that slides along a floor is never exactly on it, so "enter" means going deeper than a
// slop of about a thousand units in the last place. The seam to the next tile is then no obstacle:
// the body is not that deep in the floor. The slop only picks the contact. The body stops at no
// depth.
#ifndef GZ_CONTACT_H
#define GZ_CONTACT_H

#include "../world/item.h"

typedef struct {
  GzItem item; // a copy, posed where the body is now
  GzVec position;
  GzBox core;    // the bounds, less the radius, with the position at the origin
  double radius; // of a capsule
  double slop;
  double skin; // 0 for a thick convex body
  bool axisAligned, convex, solid, thick;
} GzBody;

typedef struct {
  double entry;      // of a motion: the t at which it would go too deep, which orders contacts
  double separation; // of an overlap: minus its depth
  bool through;      // the way out of the overlap leads through the item
  double t;
  GzVec normal, point;
  double rest;       // for a normal along an axis, the exact coordinate to stop at; else NaN
  bool corner;       // of the body against one of the item
  GzVec otherNormal; // then, of the corner's other side
} GzItemContact;

// Gives a place that is at the contact its exact coordinate, if the contact has one.
GZ_INLINE GzVec gzRestAt(const GzItemContact *contact, GzVec place) {
  if (isnan(contact->rest)) return place;
  return contact->normal.x == 0 ? gzVec(place.x, contact->rest) : gzVec(contact->rest, place.y);
}

GZ_INLINE bool gzSameNormal(GzVec a, GzVec b) { return gzDot(a, b) > 1 - GZ_TIE; }

// A floor that is being dropped through. One-way shapes stop nothing at or above its line.
typedef struct {
  GzVec point, normal;
} GzDrop;

GZ_INLINE GzBox gzBodyAabb(const GzBody *body) {
  return gzBoxGrow(gzBoxShift(body->core, body->position), body->radius + body->skin);
}

// These replace `contact` if they find one that is earlier or deeper, and say so.

// `drop` may be NULL.
bool gzFindItemEntry(const GzBody *body, const GzItem *item, GzVec motion, const GzDrop *drop,
                     GzItemContact *contact);
// The deepest of the body's pieces in the item's. It cannot see one wholly inside a concave shape.
bool gzFindOverlap(const GzBody *body, const GzItem *item, GzItemContact *contact);

// Whether the shape is taken edge by edge. Edges can be cut down to the body's neighbourhood, so
// that also suits a shape whose far corners are rounded more coarsely than the slop.
GZ_INLINE bool gzIsManyPieces(const GzBody *body, const GzShape *shape) {
  return shape->form == GZ_FORM_EDGES &&
         !(shape->convex && shape->depth <= 1 &&
           GZ_SUPPORT_ERROR * gzBoxMaxAbs(gzAabb(shape)) <= body->slop);
}

// Two thin pieces have no depth to stop each other with, so they keep a few slops apart.
GZ_INLINE double gzSkinAgainst(const GzBody *body, const GzShape *shape) {
  return body->thick && shape->solid && !gzIsManyPieces(body, shape) ? 0 : body->skin;
}

#endif
