// Through the air: past walls and ceilings, round corners, and down onto a floor.
#include "walk.h"

// What is left of a motion after a wall or ceiling. A steep slope gives no lift, and takes none of
// a fall's speed: it only turns each step of it aside.
static GzVec deflect(const GzStep *step, GzVec motion, GzVec normal, bool isVelocity) {
  GzVec up = step->up;
  if (gzDot(motion, normal) >= 0) return motion;
  bool steep = gzDot(normal, up) > 0 && !gzIsWalkable(step->self, normal);
  if (steep && gzDot(motion, step->right) * gzDot(normal, step->right) < 0)
    motion = gzScale(up, gzDot(motion, up));
  return gzDot(motion, normal) >= 0 || (steep && isVelocity)
             ? motion
             : gzScale(gzPerp(normal), gzFloatCross(normal, motion));
}

// Goes aside by cornerCorrection, rises, and comes back as far as it can. Of the two sides, it
// takes the one that leaves it nearer. With no rise, the test is to be inside nothing.
static bool nudge(GzStep *step, double rise) {
  GzMover *mover = &step->mover;
  GzVec up = step->up, start = mover->body.position, best = start;
  double least = INFINITY;
  for (int side = -1; side <= 1; side += 2) {
    gzPlaceBody(mover, start);
    if (rise == 0) gzFindExits(mover, false, false);
    gzCreep(mover, gzAlong(start, step->right, side * step->self->options.cornerCorrection));
    GzVec above = gzAlong(mover->body.position, up, rise);
    gzCreep(mover, above);
    if (rise == 0 ? gzFindExits(mover, false, false) : !gzEqual(above, mover->body.position))
      continue;
    gzCreep(mover, gzAlong(start, up, rise));
    double aside = fabs(gzDot(gzSub(mover->body.position, start), step->right));
    if (aside >= least) continue;
    least = aside;
    best = mover->body.position;
  }
  gzPlaceBody(mover, best);
  return least < INFINITY;
}

// Under a slanted roof, every nudge would make room for a small rise. Only past a corner is there
// room for one of half the body.
static bool isUnderCorner(GzStep *step, GzVec normal, double rise) {
  GzVec before = step->mover.body.position;
  bool corner = gzSameNormal(gzNegate(normal), step->up) ||
                nudge(step, gzMax(rise, gzBodySize(&step->mover.body) / 2));
  gzPlaceBody(&step->mover, before);
  return corner;
}

void gzDodgeCorner(GzStep *step) {
  GzMover *mover = &step->mover;
  GzVec start = mover->body.position, above = {0, 0};
  gzFindExits(mover, true, false);
  for (const GzExit *exit = mover->exits; exit < mover->exits + mover->exitCount; exit++)
    if (exit->squeezes && gzIsCeiling(step->self, exit->at.normal)) above = exit->at.normal;
  if (gzIsZero(above) || !nudge(step, 0)) return;
  mover->exitCount = 0;
  if (isUnderCorner(step, above, 0))
    mover->start = mover->body.position;
  else
    gzPlaceBody(mover, start);
}

void gzFly(GzStep *step, GzVec motion) {
  GzCharacter *self = step->self;
  bool rising = gzDot(motion, step->up) > 0, nudges = rising && self->options.cornerCorrection > 0;
  GzMeetingPoint last = {0};
  for (int turn = 0; turn < GZ_MOST_TURNS; turn++) {
    GzBlock block;
    if (!gzAdvanceBy(step, motion, 1, &block)) break;
    GzVec normal = block.at.normal;
    motion = gzScale(motion, 1 - block.t);
    if (nudges && gzDot(normal, step->up) < -GZ_SMALL_ANGLE) {
      double rise = gzMax(gzDot(motion, step->up), gzNearness(&step->mover));
      nudges = false;
      if (isUnderCorner(step, normal, rise) && nudge(step, rise)) {
        motion = gzScale(step->right, gzDot(motion, step->right));
        continue;
      }
    }
    gzRecord(&step->mover, &block.at);
    if (!rising && gzLandOn(step, &block.at)) {
      gzWalk(step, gzDot(motion, step->right));
      return;
    }
    // A jump up a slope keeps its speed.
    if (!gzIsWalkable(self, normal)) {
      gzNoteSide(step, &block.at);
      step->velocity = deflect(step, step->velocity, normal, true);
    }
    motion = deflect(step, motion, normal, false);
    if (block.t == 0 && gzDot(motion, last.normal) < -GZ_TIE * gzMaxAbs(motion)) {
      // Caught between two steep sides, it stands on the flatter, or it could never jump out.
      step->velocity = gzVec(0, 0);
      if (!rising && gzDot(gzAdd(normal, last.normal), step->up) > 0)
        gzStand(step, gzDot(gzSub(normal, last.normal), step->up) < 0 ? &last : &block.at,
                step->up);
      return;
    }
    if (block.t == 0 && gzEqual(normal, last.normal)) break;
    last = block.at;
  }
  if (!rising) gzSnapDown(step, 0);
}
