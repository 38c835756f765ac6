#include "sweep.h"
#include "distance.h"
#include "gap.h"
#include "oval.h"
#include "overlap.h"
#include "penetration.h"

enum { MOST_STEPS = 100 };

typedef struct {
  const GzShape *a, *b;
  GzVec motion;
  GzHit *hit;
} Sweep;

// Where corners meet, several edges are hit at once. The best normal has the shapes on its two
// sides; failing that, it stands most against the motion.
static double meritOf(const Sweep *sweep, const GzHit *hit) {
  bool convex = sweep->a->convex && sweep->b->convex && sweep->a->form != GZ_ENDLESS &&
                sweep->b->form != GZ_ENDLESS;
  double against = -gzDot(hit->normal, gzUnit(sweep->motion));
  if (!convex) return against;
  GzHull a = gzHullOf(sweep->a), b = gzHullOf(sweep->b);
  double gap = gzGapAlong(&a, &b, gzScale(sweep->motion, hit->t), hit->normal);
  return gap < -0x1p-40 * gzBoxMagnitude(gzBoxUnion(gzCover(sweep->a), gzCover(sweep->b)))
             ? gap - 2
             : against;
}

static void offer(const Sweep *sweep, GzHit hit, bool endOn) {
  GzHit *best = sweep->hit;
  bool tied = fabs(hit.t - best->t) <= 0x1p-40 * hit.t;
  if (tied ? !endOn && meritOf(sweep, &hit) > meritOf(sweep, best) : hit.t < best->t) *best = hit;
}

// Casts one end of a part at another part. `sign` is -1 if it is the other that moves.
static void castEnd(const Sweep *sweep, GzVec end, double radius, const GzPart *target, double sign,
                    bool endOn) {
  GzVec motion = gzScale(sweep->motion, sign);
  GzStraight ray = gzRay(end, motion);
  GzRadii radii = {radius, target->radius};
  GzCrossing crossing;
  GzHit hit;
  if (radius + target->radius > 0) {
    if (endOn || !gzRodsMeet(&ray, &target->core, radii)) return;
    hit = gzEnterRod(&ray, &target->core, radii);
  } else {
    if (!gzSolve(&ray, &target->core, &crossing) || endOn != (crossing.kind == GZ_COLLINEAR))
      return;
    hit = (GzHit){crossing.point, gzFacing(&target->core, &ray), crossing.t};
  }
  // Near the end of the move, rounding in t must not decide.
  if (hit.t > 1 + 0x1p-10) return;
  bool outside;
  if (hit.t > 1 - 0x1p-10 &&
      gzNearsRod(&target->core, radii, end, motion, ray.direction, &outside) && outside)
    return;
  GzVec point = gzAlong(sign > 0 ? hit.point : end, hit.normal, -radius);
  offer(sweep, (GzHit){point, gzScale(hit.normal, sign), gzClamp(hit.t, 0, 1)}, endOn);
}

static void castEnds(const Sweep *sweep, const GzPart *part, const GzPart *target, double sign,
                     bool endOn) {
  castEnd(sweep, part->core.start, part->radius, target, sign, endOn);
  if (gzHasTwoEnds(&part->core))
    castEnd(sweep, part->core.direction.to, part->radius, target, sign, endOn);
}

// The gap is convex in t, so Newton's method closes it without ever passing the contact.
static void sweepOval(const Sweep *sweep, const GzPart *oval, const GzPart *other, double sign) {
  GzVec motion = gzScale(sweep->motion, sign), ends[2];
  GzHull moving = gzHullOf(oval->oval);
  double tolerance = gzPartsTolerance(oval, other), t = 0;
  GzHit hit = {.t = INFINITY};
  for (int step = 1; step <= MOST_STEPS; step++) {
    GzVec shift = gzScale(motion, t), center = gzAdd(oval->core.start, shift);
    GzHull still = gzPartHull(other, center, 4 * oval->radius, ends);
    GzGap gap = gzOvalGap(&moving, &still, shift);
    double closing = -gzDot(gap.normal, motion),
           next = closing > 0 ? gzMin(t + gap.width / closing, 1) : t;
    bool arrived = closing > 0 && t < 1 && next <= t;
    if (gap.width <= tolerance || arrived || step == MOST_STEPS) {
      GzVec point =
          gzAlong(gzOvalContact(&moving, &still, shift, gap.normal), shift, sign > 0 ? 0 : -1);
      hit = (GzHit){point, gzScale(gap.normal, sign), t};
    }
    if (next <= t || gap.width <= 0x1p-14 * tolerance) break;
    // Sliding along within the tolerance is touching already.
    if (gap.width <= tolerance && gap.width / closing * gzLength(motion) > 0x1p-12 * oval->radius)
      break;
    t = next;
  }
  if (hit.t <= 1) offer(sweep, hit, false);
}

bool gzSweepApart(const GzShape *a, const GzShape *b, GzVec motion, GzHit *hit) {
  Sweep sweep = {a, b, motion, hit};
  *hit = (GzHit){.t = INFINITY};
  if (gzIsZero(motion)) return false;
  // An end that runs into an edge end on has no normal of its own, so those come last.
  for (int endOn = 0; endOn <= (a->radius + b->radius == 0); endOn++) {
    GzPairWalk walk;
    for (gzStartPairWalk(&walk, a, b, motion); gzNextPair(&walk);) {
      if (walk.a.oval) {
        sweepOval(&sweep, &walk.a, &walk.b, 1);
      } else if (walk.b.oval) {
        sweepOval(&sweep, &walk.b, &walk.a, -1);
      } else {
        castEnds(&sweep, &walk.a, &walk.b, 1, endOn);
        castEnds(&sweep, &walk.b, &walk.a, -1, endOn);
      }
      if (hit->t < 0.99) walk.motion = gzScale(motion, hit->t * 1.01);
    }
    // Against a solid, a neighbouring edge always gives the same contact.
    if (a->solid || b->solid) break;
  }
  return hit->t <= 1;
}

bool gzSweep(const GzShape *a, const GzShape *b, GzVec motion, GzShape *spare, GzHit *hit) {
  GzGap overlap;
  if (!gzPenetration(a, b, spare, &overlap)) return gzSweepApart(a, b, motion, hit);
  if (gzIsZero(overlap.normal))
    overlap.normal = gzIsZero(motion) ? gzVec(0, -1) : gzUnit(gzNegate(motion));
  *hit = (GzHit){gzDistance(a, b).onA, overlap.normal, 0};
  return true;
}
