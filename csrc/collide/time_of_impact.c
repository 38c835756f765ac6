// The convex kernel, piece by piece. Where that meets a tie, each corner is cast exactly at the
// other piece's edges. Ellipses use conservative advancement.
#include "time_of_impact.h"
#include "convex_cast.h"
#include "convex_pieces.h"
#include "ellipse.h"
#include "ellipse_separation.h"
#include "overlap.h"

enum { MOST_STEPS = 100 };

typedef struct {
  const GzShape *a, *b;
  GzVec motion;
  GzHit *hit;
} Sweep;

// Where corners meet, several edges are hit at once. The best normal has the shapes on its two
// sides; failing that, it stands most against the motion.
static double meritOf(const Sweep *sweep, const GzHit *hit) {
  bool convex = sweep->a->convex && sweep->b->convex && sweep->a->form != GZ_FORM_UNBOUNDED &&
                sweep->b->form != GZ_FORM_UNBOUNDED;
  double against = -gzDot(hit->normal, gzUnit(sweep->motion));
  if (!convex) return against;
  GzConvex a = gzConvexOf(sweep->a), b = gzConvexOf(sweep->b);
  double separation = gzSeparationAlong(&a, &b, gzScale(sweep->motion, hit->t), hit->normal);
  return separation < -GZ_TIE * gzBoxMaxAbs(gzBoxUnion(gzAabb(sweep->a), gzAabb(sweep->b)))
             ? separation - 2
             : against;
}

static void offer(const Sweep *sweep, GzHit hit, bool endOn) {
  GzHit *best = sweep->hit;
  bool tied = fabs(hit.t - best->t) <= GZ_TIE * hit.t;
  if (tied ? !endOn && meritOf(sweep, &hit) > meritOf(sweep, best) : hit.t < best->t) *best = hit;
}

// Casts one end of a piece at another piece. `sign` is -1 if it is the other that moves.
static void castEnd(const Sweep *sweep, GzVec end, double radius, const GzPiece *target,
                    double sign, bool endOn) {
  GzVec motion = gzScale(sweep->motion, sign);
  GzStraight ray = gzRay(end, motion);
  GzRadii radii = {radius, target->radius};
  GzCrossing crossing;
  GzHit hit;
  if (radius + target->radius > 0) {
    if (endOn || !gzCapsulesMeet(&ray, &target->core, radii)) return;
    hit = gzEnterCapsule(&ray, &target->core, radii);
  } else {
    if (!gzSolve(&ray, &target->core, &crossing) || endOn != (crossing.kind == GZ_COLLINEAR))
      return;
    hit = gzHit(crossing.point, gzFacing(&target->core, &ray), crossing.t);
  }
  // Near the end of the move, rounding in t must not decide.
  if (hit.t > 1 + GZ_TIME_IS_SURE) return;
  bool outside;
  if (hit.t > 1 - GZ_TIME_IS_SURE &&
      gzNearsCapsule(&target->core, radii, end, motion, ray.direction, &outside) && outside)
    return;
  GzVec point = gzAlong(sign > 0 ? hit.point : end, hit.normal, -radius);
  offer(sweep, gzHit(point, gzScale(hit.normal, sign), gzClamp(hit.t, 0, 1)), endOn);
}

static void castEnds(const Sweep *sweep, const GzPiece *piece, const GzPiece *target, double sign,
                     bool endOn) {
  castEnd(sweep, piece->core.start, piece->radius, target, sign, endOn);
  if (gzHasTwoEnds(&piece->core))
    castEnd(sweep, piece->core.direction.to, piece->radius, target, sign, endOn);
}

// The separation is convex in t, so Newton's method closes it without ever passing the contact.
static void sweepEllipse(const Sweep *sweep, const GzPiece *ellipse, const GzPiece *other,
                         double sign) {
  GzVec motion = gzScale(sweep->motion, sign), ends[2], before = {0, 0};
  GzConvex moving = gzConvexOf(ellipse->ellipse);
  double tolerance = gzPiecesTolerance(ellipse, other), t = 0;
  GzHit hit = {.t = INFINITY};
  for (int step = 1; step <= MOST_STEPS; step++) {
    GzVec shift = gzScale(motion, t), center = gzAdd(ellipse->core.start, shift);
    GzConvex still = gzClipPiece(other, center, 4 * ellipse->radius, ends);
    GzSeparation separation = gzEllipseSeparation(&moving, &still, shift);
    // From very far away, the rounding of t can land it deep inside, where the normal says nothing.
    if (step > 1 && separation.distance < -tolerance) separation = (GzSeparation){0, before};
    before = separation.normal;
    double closing = -gzDot(separation.normal, motion),
           next = closing > 0 ? gzMin(t + separation.distance / closing, 1) : t;
    bool arrived = closing > 0 && t < 1 && next <= t;
    if (separation.distance <= tolerance || arrived || step == MOST_STEPS) {
      GzVec point = gzAlong(gzEllipseContact(&moving, &still, shift, separation.normal), shift,
                            sign > 0 ? 0 : -1);
      hit = gzHit(point, gzScale(separation.normal, sign), t);
    }
    if (next <= t || separation.distance <= GZ_ELLIPSE_CONVERGENCE * tolerance) break;
    // Sliding along within the tolerance is touching already.
    if (separation.distance <= tolerance &&
        separation.distance / closing * gzLength(motion) > GZ_ELLIPSE_GRAZE * ellipse->radius)
      break;
    t = next;
  }
  if (hit.t <= 1) offer(sweep, hit, false);
}

static bool castExactly(const GzShape *a, const GzShape *b, GzVec motion, GzHit *hit) {
  Sweep sweep = {a, b, motion, hit};
  *hit = (GzHit){.t = INFINITY};
  // An end that runs into an edge end on has no normal of its own, so those come last.
  for (int endOn = 0; endOn <= (a->radius + b->radius == 0); endOn++) {
    GzPairIterator it;
    for (gzIteratePairs(&it, a, b, motion); gzNextPair(&it);) {
      if (it.a.ellipse) {
        sweepEllipse(&sweep, &it.a, &it.b, 1);
      } else if (it.b.ellipse) {
        sweepEllipse(&sweep, &it.b, &it.a, -1);
      } else {
        castEnds(&sweep, &it.a, &it.b, 1, endOn);
        castEnds(&sweep, &it.b, &it.a, -1, endOn);
      }
      if (hit->t < 0.99) it.motion = gzScale(motion, hit->t * 1.01);
    }
    // Against a solid, a neighbouring edge always gives the same contact.
    if (a->solid || b->solid) break;
  }
  hit->corner = true;
  return hit->t <= 1;
}

// Ties go to the earlier part, and tell the caller that several pieces meet there.
static void keepFirst(GzHit *best, GzHit hit, uint32_t ownPart, uint32_t part) {
  hit.ownPart = (uint16_t)ownPart;
  hit.part = (uint16_t)part;
  bool tied = fabs(hit.t - best->t) <= GZ_TIE * hit.t;
  if (tied ? (part != best->part ? part < best->part : ownPart < best->ownPart) : hit.t < best->t)
    *best = hit;
  best->corner |= tied;
}

static const GzShape *shapeOf(const GzConvexIterator *it, const GzConvexPiece *piece,
                              GzSmallShape *small) {
  return it->inEdges ? gzSmallCapsule(small, piece->ends[0], piece->ends[1], piece->radius)
                     : it->edges.shape;
}

static bool castPieces(const GzConvexPairs *it, GzVec motion, GzHit *hit) {
  GzVec corners[2][4];
  GzConvex a = gzConvexOfPiece(&it->a, corners[0]), b = gzConvexOfPiece(&it->b, corners[1]);
  GzCastOutcome outcome =
      a.ellipse || b.ellipse || a.rough || b.rough
          ? GZ_CAST_IS_TIED
          : gzCastConvex(&a, &b, motion,
                         gzKernelMargin(gzConvexPieceAabb(&it->a), gzConvexPieceAabb(&it->b)), hit);
  if (outcome != GZ_CAST_IS_TIED) return outcome == GZ_CAST_HITS;
  GzSmallShape small[2];
  return castExactly(shapeOf(&it->ofA, &it->a, &small[0]), shapeOf(&it->ofB, &it->b, &small[1]),
                     motion, hit);
}

bool gzTimeOfImpact(const GzShape *a, const GzShape *b, GzVec motion, GzHit *hit) {
  GzHit found;
  *hit = (GzHit){.t = INFINITY};
  if (gzIsZero(motion)) return false;
  if (a->form == GZ_FORM_UNBOUNDED || b->form == GZ_FORM_UNBOUNDED || (a->convex && b->convex)) {
    for (uint32_t i = 0; i < gzPartCount(a); i++)
      for (uint32_t j = 0; j < gzPartCount(b); j++)
        if (castExactly(gzPart(a, i), gzPart(b, j), motion, &found))
          keepFirst(hit, found, i + gzIsGroup(a), j + gzIsGroup(b));
    return hit->t <= 1;
  }
  GzConvexPairs it;
  for (gzIterateConvexPairs(&it, a, b, motion, 0, false); gzNextConvexPair(&it);) {
    if (castPieces(&it, motion, &found)) keepFirst(hit, found, it.a.part, it.b.part);
    if (hit->t < 0.99) it.motion = gzScale(motion, hit->t * 1.01);
  }
  return hit->t <= 1;
}
