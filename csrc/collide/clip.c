// Clips a path to a shape: where it enters, then where it next leaves.
#include "clip.h"
#include "contain.h"
#include "ellipse.h"
#include "overlap.h"
#include "ray_cast.h"

static double entryOf(GzStraight line, const GzPiece *piece) {
  if (!piece->ellipse) return gzEnterCapsule(&line, &piece->core, (GzRadii){piece->radius, 0}).t;
  GzHit hit;
  gzEnterEllipse(&line, piece->ellipse->points, gzTolerance(piece->ellipse), &hit);
  return hit.t;
}

bool gzClipToPiece(const GzStraight *path, const GzPiece *piece, GzInterval *interval) {
  if (piece->radius == 0) return gzSharedInterval(path, &piece->core, interval);
  if (!gzPiecesMeet(&(GzPiece){*path, 0, NULL}, piece)) return false;
  double first = 0, last = 0;
  if (!gzIsPoint(path)) {
    bool startsIn = path->extent != GZ_LINE && gzLocateInPiece(piece, path->start) != GZ_OUTSIDE;
    GzLocation end =
        path->extent == GZ_SEGMENT ? gzLocateInPiece(piece, path->direction.to) : GZ_OUTSIDE;
    first = startsIn ? 0 : gzClampT(path, entryOf(gzRayFrom(path, false), piece));
    last = end != GZ_OUTSIDE ? 1
                             : gzMax(first, gzClampT(path, -entryOf(gzRayFrom(path, true), piece)));
  }
  *interval = (GzInterval){gzPointAt(path, first), gzPointAt(path, last), first, last};
  return true;
}

// For a path that starts outside the shape.
static bool firstAhead(const GzStraight *path, const GzShape *shape, GzHit *hit) {
  hit->t = INFINITY;
  GzPieceIterator it;
  GzPiece piece;
  GzInterval shared;
  for (gzIteratePieces(&it, shape, gzPathRegion(path)); gzNextPiece(&it, &piece);) {
    if (!gzClipToPiece(path, &piece, &shared) || shared.firstT >= hit->t) continue;
    *hit = (GzHit){shared.first, {0, 0}, shared.firstT};
    gzShortenRegion(&it.region, path, hit->t);
  }
  return hit->t < INFINITY;
}

bool gzFirstShared(const GzStraight *path, const GzShape *shape, GzHit *hit) {
  *hit = (GzHit){path->start, {0, 0}, 0};
  if (gzLocate(shape, path->start) != GZ_OUTSIDE) return true;
  if (path->extent != GZ_LINE) return firstAhead(path, shape, hit);
  GzStraight forward = gzRayFrom(path, false), backward = gzRayFrom(path, true);
  GzHit behind;
  bool found = firstAhead(&forward, shape, hit);
  if (!firstAhead(&backward, shape, &behind) || behind.t >= hit->t) return found;
  *hit = (GzHit){behind.point, {0, 0}, -behind.t};
  return true;
}

bool gzClip(const GzStraight *segment, const GzShape *shape, GzInterval *interval) {
  if (shape->form != GZ_FORM_EDGES && shape->type != GZ_HALF_PLANE) {
    GzPiece piece = gzWholePiece(shape);
    return gzClipToPiece(segment, &piece, interval);
  }
  GzHit entry, exit;
  if (!gzFirstShared(segment, shape, &entry)) return false;
  *interval = (GzInterval){entry.point, entry.point, entry.t, entry.t};
  if (gzIsPoint(segment)) return true;
  if (!shape->solid) {
    gzFollowEdges(segment, shape, interval);
    return true;
  }
  if (!gzLeaveSolid(segment, shape, &exit)) exit = (GzHit){segment->direction.to, {0, 0}, 1};
  if (exit.t > entry.t) {
    interval->last = exit.point;
    interval->lastT = exit.t;
  }
  return true;
}
