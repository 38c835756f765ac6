// A sweep from any start: an overlap is a hit at t = 0, and the rest is the first entry of any two
// pieces.
#include "sweep.h"
#include "../base/trig.h"
#include "contain.h"
#include "convex_cast.h"
#include "distance.h"
#include "manifold.h"
#include "outside.h"
#include "overlap.h"
#include "penetration.h"
#include "surface.h"
#include "time_of_impact.h"
#include "touch.h"

// The first part of a group that meets a shape, from 1, or 0 for no group.
static uint16_t firstPartMeeting(const GzShape *group, const GzShape *other) {
  uint32_t first = 0;
  GzPartIterator it;
  gzIterateParts(&it, group, gzBoxRegion(gzAabb(other)));
  for (const GzShape *part; gzIsGroup(group) && (part = gzNextPart(&it));)
    if ((first == 0 || it.number < first) && gzIntersects(part, other)) first = it.number;
  return (uint16_t)first;
}

static void describeStart(const GzShape *a, const GzShape *b, GzVec motion, GzSeparation overlap,
                          GzHit *hit) {
  if (gzIsZero(overlap.normal))
    overlap.normal = gzIsZero(motion) ? gzVec(0, -1) : gzUnit(gzNegate(motion));
  uint16_t part = firstPartMeeting(b, a);
  if (part) b = gzPart(b, part - 1u);
  *hit = gzHit(gzDistance(a, b).onA, overlap.normal, 0);
  hit->part = part;
  hit->ownPart = firstPartMeeting(a, b);
}

void gzHitAtStart(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit) {
  GzSeparation overlap = {0, {0, 0}};
  gzPenetration(a, b, spare, &overlap);
  describeStart(a, b, motion, overlap, hit);
}

// At a corner, one rule picks the face, however the shapes are cut into pieces.
static void resolveSeams(const GzShape *a, const GzShape *b, GzVec motion, GzHit *hit) {
  GzSurface surface;
  GzVec shift = gzScale(motion, hit->t);
  gzStartSweepSurface(&surface, a, shift, motion);
  gzAddFaces(&surface, a, shift, b, gzVec(0, 0));
  gzResolveSurface(&surface, false, &hit->normal);
}

// The separating axes of a moving box and a still one: x, y, and across the motion.
GZ_INLINE bool sweptBoxMeets(GzBox a, GzVec motion, GzBox b) {
  GzVec apart = gzAdd(gzSub(b.min, a.min), gzSub(b.max, a.max)),
        size = gzAdd(gzBoxSize(a), gzBoxSize(b));
  return (int)gzBoxesMeet(gzBoxUnion(a, gzBoxShift(a, motion)), b) &
         (fabs(gzFloatCross(motion, apart)) <= fabs(motion.x) * size.y + fabs(motion.y) * size.x);
}

static GZ_NOINLINE bool sweepAny(const GzShape *a, const GzShape *b, GzVec motion,
                                 bool missesIfApart, GzShape *spare, GzHit *hit) {
  GzSeparation overlap;
  if (gzPenetration(a, b, spare, &overlap)) return describeStart(a, b, motion, overlap, hit), true;
  if (missesIfApart || !gzTimeOfImpact(a, b, motion, hit)) return false;
  if (hit->corner) resolveSeams(a, b, motion, hit);
  gzStepOutside(b, hit);
  return true;
}

bool gzSweep(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit) {
  GzCastOutcome outcome = GZ_CAST_IS_TIED;
  if (gzIsPolytope(a) && gzIsPolytope(b) && gzAreAlike(a, b)) {
    GzBox boxA = gzAabb(a), boxB = gzAabb(b);
    double margin = gzKernelMargin(boxA, boxB) + GZ_BOX_ERROR * gzBoxMaxAbs(boxA);
    if (!sweptBoxMeets(gzBoxGrow(boxA, margin), motion, boxB)) return false;
    GzConvex first = gzConvexOf(a), second = gzConvexOf(b);
    outcome = gzCastConvex(&first, &second, motion, margin, hit);
    if (outcome <= GZ_CAST_HITS) return outcome;
  }
  return sweepAny(a, b, motion, outcome == GZ_CAST_IS_PAST, spare, hit);
}

GzRegion gzTurningRegion(GzBox box, const GzTurningMotion *path) {
  if (path->turn == 0 || isinf(gzBoxMaxAbs(box)))
    return path->turn == 0 ? gzSweptRegion(box, path->motion) : gzBoxRegion(gzEverywhere());
  GzVec low = gzSub(path->pivot, box.min), high = gzSub(box.max, path->pivot);
  double arm = gzLength(gzUpper(low, high)) * (1 + GZ_LENGTH_ERROR);
  GzBox disc = gzBoxGrow((GzBox){path->pivot, path->pivot}, arm),
        grown = gzBoxGrow(box, arm * fabs(path->turn));
  return gzSweptRegion((GzBox){gzUpper(disc.min, grown.min), gzLower(disc.max, grown.max)},
                       path->motion);
}

// A search for the first entry. A depth of 0 asks for the first touch.
typedef struct {
  const GzTurningMotion *path;
  double depth, tolerance, limit;
  const GzEntryRule *rule;
  GzHit *hit;
} Search;

static void tryPieces(Search *search, GzConvexPiece a, const GzConvexPiece *b) {
  const GzTurningMotion *path = search->path;
  GzVec zero = {0, 0}, shift, points[GZ_MOST_CORNERS];
  GzEntry entry;
  double depth = search->depth, skin = 0;
  // Thin pieces with no area between them have no depth to reach, so a skin stands in for it.
  if (gzIsThin(&a) && gzIsThin(b) &&
      (path->turn != 0 || fabs(gzFloatCross(gzUnit(gzSub(a.ends[1], a.ends[0])),
                                            gzSub(b->ends[1], b->ends[0]))) <= 4 * depth))
    a.radius = skin = 2 * depth;
  if (path->turn == 0) {
    if (!gzFindEntry(&a, b, zero, path->motion, depth, search->limit, &entry) ||
        (skin > 0 && entry.start <= -depth))
      return;
    a.radius -= skin;
    double closing = -gzDot(entry.normal, path->motion),
           room = gzPieceSeparationAlong(&a, b, zero, entry.normal);
    entry.t = room > depth / 4 ? room / closing : 0;
    shift = gzScale(path->motion, entry.t);
  } else {
    double start = depth > 0 ? gzPieceSeparation(&a, b, zero).distance : 0;
    if (!gzFindTurningEntry(&a, b, path, gzMin(start, 0) - depth, search->tolerance,
                            gzMin(search->limit, 1), &entry))
      return;
    a.radius -= skin;
    a = gzTurnedPiece(&a, path, entry.t, points);
    shift = gzAlong(path->pivot, path->motion, entry.t);
  }
  GzHit *hit = search->hit;
  bool tied =
      entry.t == hit->t && (b->part != hit->part ? b->part < hit->part : a.part < hit->ownPart);
  if (entry.t > 1 || !(entry.t < hit->t || tied) ||
      (search->rule && !search->rule->stops(search->rule, &a, b, shift, &entry)))
    return;
  GzManifold manifold =
      gzPieceManifold(&a, b, shift, (GzSeparation){0, entry.normal}, depth + search->tolerance);
  *hit = (GzHit){gzManifoldCenter(&manifold), entry.normal, entry.t, b->part, a.part, true};
  if (path->turn != 0) search->limit = entry.t;
}

static void tryAllPieces(const GzShape *a, const GzShape *b, Search *search) {
  const GzTurningMotion *path = search->path;
  GzConvexIterator ofA, ofB;
  GzConvexPiece first, second;
  // With a circle there is nothing to clip.
  if (a->convex && a->form != GZ_FORM_UNBOUNDED && a->count <= GZ_MOST_CORNERS && gzIsCircle(b)) {
    second = gzWholeConvexPiece(b);
    tryPieces(search, gzWholeConvexPiece(a), &second);
    return;
  }
  // What b passes over as seen from a is no larger than what a's pivot takes it round.
  GzBox other = gzBoxGrow(gzAabb(b), 2 * search->depth + search->tolerance),
        seen = gzSweptRegion(other, gzNegate(path->motion)).bounds;
  gzIterateConvex(&ofA, a,
                  gzTurningRegion(seen, &(GzTurningMotion){path->pivot, {0, 0}, path->turn}), true);
  while (gzNextConvex(&ofA, &first)) {
    GzBox own = gzBoxGrow(gzConvexPieceAabb(&first), 2 * search->depth + search->tolerance);
    for (gzIterateConvex(&ofB, b, gzTurningRegion(own, path), true); gzNextConvex(&ofB, &second);)
      tryPieces(search, first, &second);
  }
}

static bool findFirstEntry(const GzShape *a, const GzShape *b, Search *search) {
  search->hit->t = INFINITY;
  tryAllPieces(a, b, search);
  if (search->hit->t > 1) return false;
  if (gzIsCircle(b) && b->solid)
    search->hit->point = gzOutsideCircle(search->hit, b->points[0], b->radius);
  else
    gzStepOutside(b, search->hit);
  return true;
}

bool gzSweepTurning(const GzShape *a, const GzShape *b, const GzTurningMotion *path, GzShape *spare,
                    GzHit *hit) {
  if (path->turn == 0) return gzSweep(a, b, path->motion, spare, hit);
  if (gzIntersects(a, b)) return gzHitAtStart(a, b, path->motion, spare, hit), true;
  GzBox boxes[] = {gzAabb(a), gzAabb(b)};
  double sizes[] = {gzMaxAbs(gzBoxSize(boxes[0])), gzMaxAbs(gzBoxSize(boxes[1]))};
  double size = gzMin(sizes[0], sizes[1]) > 0 ? gzMin(sizes[0], sizes[1])
                : isinf(sizes[0] + sizes[1])  ? 0
                                              : sizes[0] + sizes[1];
  double rounding = GZ_SUPPORT_ERROR * (gzMin(gzBoxMaxAbs(boxes[0]), gzBoxMaxAbs(boxes[1])) +
                                        gzMaxAbs(path->pivot) + gzMaxAbs(path->motion));
  return findFirstEntry(
      a, b, &(Search){path, 0, GZ_TURNING_TOLERANCE * size + rounding + GZ_SMALLEST, 1, NULL, hit});
}

bool gzSweepInto(const GzShape *a, const GzShape *b, const GzTurningMotion *path, double depth,
                 bool touches, const GzEntryRule *rule, GzHit *hit) {
  return findFirstEntry(a, b, &(Search){path, depth, depth / 4, touches ? 2 : 1, rule, hit});
}
