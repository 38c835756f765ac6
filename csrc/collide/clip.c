// Clips a path to a shape: where it enters, then where it next leaves.
#include "clip.h"
#include "../shape/group.h"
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
  GzPartIterator parts;
  GzPieceIterator it;
  GzPiece piece;
  GzInterval shared;
  gzIterateParts(&parts, shape, gzPathRegion(path));
  for (const GzShape *part; (part = gzNextPart(&parts));) {
    for (gzIteratePieces(&it, part, parts.region); gzNextPiece(&it, &piece);) {
      if (!gzClipToPiece(path, &piece, &shared) || shared.firstT >= hit->t) continue;
      *hit = gzHit(shared.first, gzVec(0, 0), shared.firstT);
      gzShortenRegion(&it.region, path, hit->t);
      parts.region = it.region;
    }
  }
  return hit->t < INFINITY;
}

bool gzFirstShared(const GzStraight *path, const GzShape *shape, GzHit *hit) {
  *hit = gzHit(path->start, gzVec(0, 0), 0);
  if (gzLocate(shape, path->start) != GZ_OUTSIDE) return true;
  if (path->extent != GZ_LINE) return firstAhead(path, shape, hit);
  GzStraight forward = gzRayFrom(path, false), backward = gzRayFrom(path, true);
  GzHit behind;
  bool found = firstAhead(&forward, shape, hit);
  if (!firstAhead(&backward, shape, &behind) || behind.t >= hit->t) return found;
  *hit = gzHit(behind.point, gzVec(0, 0), -behind.t);
  return true;
}

// Lengthens an interval through each part that holds its end. Two parts round the t of their seam
// differently, so a gap of that rounding is none.
static void followParts(const GzStraight *segment, const GzShape *group, GzInterval *interval) {
  double rounding = GZ_TIE * (gzMaxAbs(segment->start) + gzMaxAbs(segment->direction.to)),
         step = rounding / gzMaxAbs(gzHeading(segment));
  for (double before = -1; interval->lastT > before && interval->lastT < 1;) {
    before = interval->lastT;
    GzPartIterator it;
    gzIterateParts(&it, group,
                   gzBoxRegion(gzBoxGrow((GzBox){interval->last, interval->last}, rounding)));
    for (const GzShape *part; (part = gzNextPart(&it));) {
      GzInterval found;
      if (!gzClip(segment, part, &found) || found.firstT > before + step) continue;
      if (found.lastT < before && !part->convex) {
        double after = gzMin(before + step, 1);
        GzStraight rest = gzSegment(gzFlushVec(gzPointAt(segment, after)), segment->direction.to);
        if (!gzClip(&rest, part, &found) || found.firstT > step) continue;
        found.lastT = found.lastT == 1 ? 1 : after + (1 - after) * found.lastT;
      }
      if (found.lastT <= interval->lastT) continue;
      interval->last = found.last;
      interval->lastT = found.lastT;
    }
  }
}

bool gzClip(const GzStraight *segment, const GzShape *shape, GzInterval *interval) {
  if (shape->form < GZ_FORM_EDGES && shape->type != GZ_HALF_PLANE) {
    GzPiece piece = gzWholePiece(shape);
    return gzClipToPiece(segment, &piece, interval);
  }
  GzHit entry, exit;
  if (!gzFirstShared(segment, shape, &entry)) return false;
  *interval = (GzInterval){entry.point, entry.point, entry.t, entry.t};
  if (gzIsPoint(segment)) return true;
  if (!shape->solid || gzIsGroup(shape)) {
    (gzIsGroup(shape) ? followParts : gzFollowEdges)(segment, shape, interval);
    return true;
  }
  if (!gzLeaveSolid(segment, shape, &exit)) exit = gzHit(segment->direction.to, gzVec(0, 0), 1);
  if (exit.t > entry.t) {
    interval->last = exit.point;
    interval->lastT = exit.t;
  }
  return true;
}
