// The exits and the contacts are solved together, and the body goes there by casts, so it never
// crosses what it was not in.
#include "recover.h"

enum { MOST_LEGS = 64 };
// Faces that are within a degree of parallel crush a body, rather than shoot it out sideways.
enum { LONGEST_SQUIRT = 64 };

double gzGreatestNeed(const GzMover *mover) {
  double most = 0;
  for (int i = 0; i < mover->exitCount; i++) most = gzMax(most, gzNeedOf(mover, &mover->exits[i]));
  return most;
}

bool gzIsClear(GzMover *mover) {
  for (int i = 0; i < mover->exitCount; i++)
    if (mover->exits[i].depth <= 0) return false;
  GzMover trial = *mover;
  gzForgetNeighbours(mover);
  gzFindExits(&trial, false, true);
  return gzGreatestNeed(&trial) < GZ_TOUCH_SLOPS * mover->body.slop;
}

// The normal of the side that the body would meet on a way back in, or zero for a corner.
static GzVec sideBehind(GzMover *mover, GzVec back) {
  GzCast cast;
  GzPair pair;
  if (!gzCastBody(mover, back, true, &cast)) return gzVec(0, 0);
  gzLoadPair(mover, cast.piece, cast.obstacle, &pair);
  return gzPieceHasSide(pair.b, cast.entry.normal) ? cast.entry.normal : gzVec(0, 0);
}

// Whether the body has left by the end of a face that had closed in by less than the body needed.
// The gap was then too tight before, so this is no squeeze to be shot out of.
static bool leftByTightGap(const GzMover *mover, int exits, GzVec side) {
  for (const GzExit *exit = mover->exits; exit < mover->exits + exits; exit++) {
    GzVec shift = gzShiftAt(gzPlannedMotion(mover->plan, exit->at.other, mover->since),
                            gzBoxClamp(gzBodyAabb(&mover->body), exit->at.point));
    double closed = gzMax(gzDot(shift, exit->at.normal), 0);
    if (exit->squeezes && gzDot(side, exit->at.normal) <= GZ_SAME_SIDE &&
        gzNeedOf(mover, exit) > closed + gzNearness(mover))
      return true;
  }
  return false;
}

// A face ends, but its plane does not, so the body may have gone farther than it had to, and comes
// back. False if it has gone a long way along a gap that was too tight all along: then it is
// crushed where it was.
static bool comeBack(GzMover *mover, GzCheckpoint from, bool wedged) {
  int exits = mover->exitCount;
  mover->exitCount = 0;
  gzRaiseSlop(mover, 1);
  if (!mover->overlaps || !gzHasLeft(mover, from.position)) return true;
  gzCreep(mover, from.position);
  GzVec back = gzSub(from.position, mover->body.position);
  if (!wedged || gzLength(back) <= gzBodySize(&mover->body) ||
      !leftByTightGap(mover, exits, sideBehind(mover, back)))
    return true;
  mover->exitCount = exits;
  gzRollBack(mover, from);
  return false;
}

// Against a face along an axis, that coordinate is exact.
static GzVec targetOf(const GzMover *mover, GzVec motion) {
  GzVec target = gzAdd(mover->body.position, motion);
  for (const GzExit *exit = mover->exits; exit < mover->exits + mover->exitCount; exit++) {
    GzVec normal = exit->at.normal;
    if (fabs(gzDot(gzSub(target, exit->place), normal)) > mover->body.slop) continue;
    target =
        gzVec(normal.y == 0 ? exit->place.x : target.x, normal.x == 0 ? exit->place.y : target.y);
  }
  return target;
}

// Either face of a wedge may end long before its plane lets the body go, so there it takes only a
// part of the way. Gives whether it was blocked.
static bool takeLeg(GzMover *mover, const GzSolution *way, GzVec start, bool *whole,
                    GzBlock *block) {
  const GzBody *body = &mover->body;
  double longest = gzMax(gzBodySize(body) / 4, gzLength(gzSub(body->position, start)) / 2);
  *whole = !way->on[1] || gzLength(way->motion) <= longest || longest < GZ_NEAR_SLOPS * body->slop;
  GzVec target =
      *whole ? targetOf(mover, way->motion) : gzAlong(body->position, gzUnit(way->motion), longest);
  if (gzAdvance(mover, target, block)) return true;
  block->t = 1;
  return false;
}

bool gzTakeExits(GzMover *mover, bool comesBack) {
  GzCheckpoint from = gzCheckpoint(mover);
  GzVec start = from.position, heading = {0, 0};
  bool wedged = false;
  mover->work->faces.count = 0;
  for (int leg = 0, stalls = 0; leg < MOST_LEGS && stalls < 4; leg++) {
    double need = gzGreatestNeed(mover);
    if (need <= mover->body.slop / 4) return !comesBack || comeBack(mover, from, wedged);
    for (int i = 0; i < mover->exitCount; i++)
      gzAddPlane(mover, mover->exits[i].at.normal, -gzNeedOf(mover, &mover->exits[i]),
                 GZ_NO_OWNER - (uint32_t)i);
    GzSolution solution;
    if (!gzSolveContacts(mover, gzVec(0, 0), &solution) ||
        gzLength(solution.motion) > LONGEST_SQUIRT * need)
      return false;
    if (!wedged || !solution.on[1] || !gzSameNormal(gzUnit(solution.motion), heading))
      from = gzCheckpoint(mover);
    wedged = solution.on[1];
    heading = gzUnit(solution.motion);
    GzBlock block;
    bool whole, blocked = takeLeg(mover, &solution, start, &whole, &block);
    bool looks = wedged && block.t > 0;
    if ((whole && !blocked) || (looks && comesBack && gzIsClear(mover)))
      return !comesBack || comeBack(mover, from, wedged);
    if (looks) {
      gzCollectContacts(mover, solution.motion);
      gzKeepFirmFaces(mover, blocked ? block.at.other : GZ_NO_ITEM, false);
    }
    stalls = block.t > 0 ? 0 : stalls + 1;
  }
  return false;
}
