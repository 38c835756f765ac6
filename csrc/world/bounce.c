// A ray that reflects. A hit point is rounded, and may lie just beyond its wall. So each leg
// starts from a point just short of the hit that an exact cast has shown to be reachable. A corner
// is then two walls a rounding apart, and reflects as they do.
#include "../collide/contain.h"
#include "casts.h"

// So many reflections in one corner count as one bounce.
enum { MOST_IN_A_CORNER = 32 };

static bool isVertex(const GzShape *shape, GzVec point) {
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(&it, shape, gzBoxRegion((GzBox){point, point})); gzNextPiece(&it, &piece);)
    if (gzEqual(piece.core.start, point) || gzEqual(piece.core.direction.to, point)) return true;
  return false;
}

// A hit on a vertex may have the normal of a side that is buried in a neighbour. If rays just to
// either hand agree on a normal, the vertex is only a seam in that surface.
static GzVec surfaceAt(const GzWorld *world, GzFilter *filter, GzVec heading, const GzHit *hit,
                       double margin) {
  GzHit beside[2];
  for (int i = 0; i < 2; i++) {
    GzVec through = gzAlong(hit->point, gzPerp(heading), (i ? 64 : -64) * margin),
          reach = gzScale(heading, GZ_PROBE_MARGINS * margin);
    if (gzCastRay(world, filter, gzFlushVec(gzSub(through, reach)),
                  gzFlushVec(gzAdd(through, reach)), &beside[i]) == GZ_NO_ITEM)
      return hit->normal;
  }
  return gzDot(beside[0].normal, beside[1].normal) > 1 - GZ_NORMAL_ERROR ? beside[0].normal
                                                                         : hit->normal;
}

// Sets `margin` to how far short it had to stop.
static GzVec stopShort(const GzWorld *world, GzFilter *filter, GzVec from, GzVec heading,
                       const GzHit *hit, double *margin) {
  for (double room = gzLength(gzSub(hit->point, from)); *margin < room; *margin *= 4) {
    // Off the wall serves a grazing ray, and straight back a sharp corner.
    GzVec ways[] = {gzSub(hit->normal, heading), gzNegate(heading)};
    for (int i = 0; i < 2; i++) {
      GzVec point = gzFlushVec(gzAlong(hit->point, ways[i], *margin));
      if (gzCastRay(world, filter, from, point, NULL) == GZ_NO_ITEM) return point;
    }
  }
  return from;
}

GzStatus gzBounceRay(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec direction,
                     double distance, uint32_t bounces) {
  GzVec heading = gzUnit(direction), shown = from;
  double scale = gzMaxAbs(from);
  work->points.count = 0;
  for (bool ended = false;;) {
    GzVec *slot = gzAppend(&world->allocator, &work->points.raw, sizeof *slot);
    if (!slot) return GZ_NO_MEMORY;
    *slot = shown;
    if (ended || work->points.count > (size_t)bounces + 1) return GZ_OK;

    for (int inCorner = 0;; inCorner++) {
      GzVec to = gzFlushVec(gzAlong(from, heading, distance));
      GzHit hit;
      uint32_t id = gzCastRay(world, filter, from, to, &hit);
      if (id == GZ_NO_ITEM) {
        shown = to;
        ended = true;
        break;
      }
      GzSmallShape small;
      const GzShape *wall = gzItemShape(gzItem(world, id), &small);
      scale = gzMax(scale, gzMaxAbs(hit.point));
      double margin = GZ_POINT_ERROR * scale + 2 * gzTolerance(wall) + GZ_SMALLEST;
      double length = gzLength(gzSub(hit.point, from));
      bool sameCorner =
          work->points.count > 1 && length <= 1024 * margin && inCorner < MOST_IN_A_CORNER;
      if (isVertex(wall, hit.point)) hit.normal = surfaceAt(world, filter, heading, &hit, margin);
      from = stopShort(world, filter, from, heading, &hit, &margin);
      distance = gzMax(distance - length, 0);

      heading = gzUnit(gzAlong(heading, hit.normal, -2 * gzDot(heading, hit.normal)));

      if (sameCorner) continue;
      shown =
          gzLocate(wall, gzFlushVec(hit.point)) == GZ_ON_BOUNDARY && wall->form != GZ_FORM_ELLIPSE
              ? hit.point
              : from;
      ended = hit.t == 1;
      break;
    }
  }
}
