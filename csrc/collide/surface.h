// The true surface where pieces meet. Each piece offers its faces at a contact, some of which are
// buried in its neighbours, and gzTrueSurface is the one place that tells which.
//
// Faces are those of the Minkowski difference, so the same rule serves a ray and a body.
#ifndef GZ_SURFACE_H
#define GZ_SURFACE_H

#include "convex_pieces.h"

typedef struct {
  GzVec normal;
  double separation;      // along the normal, with a's skin
  double spread;          // of a curve: how far its normal turns within the tolerance. 0 if flat
  uint32_t owner;         // for the caller
  bool forward, backward; // whether it runs on from here along gzPerp(normal), and against that
  bool thin;              // there is nothing solid behind it
} GzFace;

// A flat face with no corner near.
GZ_INLINE GzFace gzPlane(GzVec normal, double separation, uint32_t owner) {
  return (GzFace){.normal = normal,
                  .separation = separation,
                  .owner = owner,
                  .forward = true,
                  .backward = true};
}

enum { GZ_PAIR_FACES = 4 };

// The faces of two pieces that are within `tolerance` of touching at this separation: one for a
// side or a curve, and two or more for a corner against a corner. `skin` is a part of a's radius
// that rounds no corner. Gives how many.
int gzFacesOf(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift, GzSeparation separation,
              double skin, double tolerance, GzFace faces[GZ_PAIR_FACES]);

// Whether a face is a corner that only looks like a curve, being level with a flat face.
bool gzIsGhost(const GzFace *face, const GzFace *faces, size_t count);

// The face that something arriving along a unit heading meets. NULL if all that stand against it
// are buried, as when it runs along a floor of tiles.
const GzFace *gzTrueSurface(const GzFace *faces, size_t count, GzVec heading);

// The faces at one contact, from any number of shapes.
enum { GZ_SURFACE_FACES = 32 };
typedef struct {
  GzVec heading;
  GzVec back; // to where a ray started, or zero
  double tolerance;
  uint32_t pieces; // that have added faces
  bool coarse; // the tolerance is too large for one of those, so a true hit could pass for a joint
  size_t count;
  GzFace faces[GZ_SURFACE_FACES + GZ_PAIR_FACES];
} GzSurface;

GZ_INLINE void gzStartSurface(GzSurface *surface, GzVec motion, double tolerance) {
  surface->heading = gzUnit(motion);
  surface->back = gzVec(0, 0);
  surface->tolerance = tolerance;
  surface->pieces = 0;
  surface->coarse = false;
  surface->count = 0;
}

GZ_INLINE void gzStartRaySurface(GzSurface *surface, const GzStraight *ray, const GzHit *hit) {
  gzStartSurface(surface, gzHeading(ray), 2 * gzHitError(hit->point, ray->start));
  surface->back = gzSub(ray->start, hit->point);
}

GZ_INLINE void gzStartSweepSurface(GzSurface *surface, const GzShape *shape, GzVec shift,
                                   GzVec heading) {
  double scale =
      shape->form == GZ_FORM_UNBOUNDED ? gzMaxAbs(shape->points[0]) : gzBoxMaxAbs(gzAabb(shape));
  gzStartSurface(surface, heading,
                 GZ_LENGTH_ERROR * scale + GZ_TIE * gzMaxAbs(shift) + GZ_SMALLEST);
}

// Adds the faces of b that a, moved by `shift`, touches. A `side` that is not zero is b's one way.
void gzAddFaces(GzSurface *surface, const GzShape *a, GzVec shift, const GzShape *b, GzVec side);

// Gives a hit the true normal, if more than one face is there. False if the hit is on no surface.
// With `keepsExposed`, a normal is replaced only if it is buried.
bool gzResolveSurface(const GzSurface *surface, bool keepsExposed, GzVec *normal);
// The same for a contact at rest, which has no heading.
void gzResolveRestingSurface(const GzSurface *surface, GzVec *normal);

#endif
