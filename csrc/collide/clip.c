#include "clip.h"
#include "contain.h"
#include "oval.h"
#include "overlap.h"
#include "ray_cast.h"

static double entryOf(GzStraight line, const GzPart *part) {
  if (!part->oval) return gzEnterRod(&line, &part->core, (GzRadii){part->radius, 0}).t;
  GzHit hit;
  gzEnterOval(&line, part->oval->points, gzTolerance(part->oval), &hit);
  return hit.t;
}

bool gzClipToPart(const GzStraight *path, const GzPart *part, GzStretch *stretch) {
  if (part->radius == 0) return gzSharedStretch(path, &part->core, stretch);
  if (!gzPartsMeet(&(GzPart){*path, 0, NULL}, part)) return false;
  double first = 0, last = 0;
  if (!gzIsPoint(path)) {
    bool startsIn = path->extent != GZ_LINE && gzLocateInPart(part, path->start) != GZ_OUTSIDE;
    GzPlace end =
        path->extent == GZ_SEGMENT ? gzLocateInPart(part, path->direction.to) : GZ_OUTSIDE;
    first = startsIn ? 0 : gzClampT(path, entryOf(gzRayFrom(path, false), part));
    last =
        end != GZ_OUTSIDE ? 1 : gzMax(first, gzClampT(path, -entryOf(gzRayFrom(path, true), part)));
  }
  *stretch = (GzStretch){gzPointAt(path, first), gzPointAt(path, last), first, last};
  return true;
}

// For a path that starts outside the shape.
static bool firstAhead(const GzStraight *path, const GzShape *shape, GzHit *hit) {
  hit->t = INFINITY;
  GzWalk walk;
  GzPart part;
  GzStretch shared;
  for (gzStartWalk(&walk, shape, gzProbePath(path)); gzNextPart(&walk, &part);) {
    if (!gzClipToPart(path, &part, &shared) || shared.firstT >= hit->t) continue;
    *hit = (GzHit){shared.first, {0, 0}, shared.firstT};
    gzShortenProbe(&walk.probe, path, hit->t);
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

void gzFollowEdges(const GzStraight *segment, const GzShape *shape, GzStretch *stretch) {
  for (double before = -1; stretch->lastT > before;) {
    before = stretch->lastT;
    GzWalk walk;
    GzPart part;
    GzStretch shared;
    for (gzStartWalk(&walk, shape, gzProbeBox((GzBox){stretch->last, stretch->last}));
         gzNextPart(&walk, &part);) {
      if (!gzSharedStretch(segment, &part.core, &shared) || shared.firstT > before ||
          shared.lastT <= stretch->lastT)
        continue;
      stretch->last = shared.last;
      stretch->lastT = shared.lastT;
    }
  }
}

bool gzClip(const GzStraight *segment, const GzShape *shape, GzStretch *stretch) {
  if (shape->form != GZ_EDGES && shape->type != GZ_HALF_PLANE) {
    GzPart part = gzWholePart(shape);
    return gzClipToPart(segment, &part, stretch);
  }
  GzHit entry, exit;
  if (!gzFirstShared(segment, shape, &entry)) return false;
  *stretch = (GzStretch){entry.point, entry.point, entry.t, entry.t};
  if (gzIsPoint(segment)) return true;
  if (!shape->solid) {
    gzFollowEdges(segment, shape, stretch);
    return true;
  }
  if (!gzLeaveSolid(segment, shape, &exit)) exit = (GzHit){segment->direction.to, {0, 0}, 1};
  if (exit.t > entry.t) {
    stretch->last = exit.point;
    stretch->lastT = exit.t;
  }
  return true;
}
