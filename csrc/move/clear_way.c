// Shoves each thing that a motion meets, in turn, as far as the body can then follow.
#include "advance.h"

// A body that slips along what it shoves goes in legs, and looks again after each. A long move
// takes a fraction of what is left as a leg, and one that is too long to follow takes half.
enum { MOST_SLIP_STEPS = 64, LONGEST_SLIP = 4096, MOST_AT_ONCE = 1024 };

// The first thing that a motion enters, if the body can shove that. It is recorded.
static bool findShove(GzMover *mover, GzVec motion, double duration, GzShove *next, double *t) {
  GzCast cast;
  GzPair pair;
  if (!gzCastBody(mover, motion, true, &cast) || cast.piece == GZ_NO_ITEM) return false;
  gzLoadPair(mover, cast.piece, cast.obstacle, &pair);
  GzVec normal = cast.entry.normal;
  if (!gzCanShove(mover, pair.neighbour, normal)) return false;
  uint32_t id = pair.neighbour->id;
  *next =
      (GzShove){id, gzNegate(normal),
                gzAlong(gzPlannedPose(mover->plan, id).to, normal,
                        gzPieceSeparationAlong(pair.a, pair.b, gzAdd(pair.shift, motion), normal)),
                motion};
  *t = cast.entry.t;
  if (pair.neighbour->response == GZ_SHOVE)
    gzRecordEntry(mover, &pair, motion, &cast.entry, duration);
  return true;
}

// How much of a motion is left before the body meets an item that has stuck.
static double reachBefore(GzMover *mover, GzVec motion, uint32_t id) {
  double reach = 1;
  GzPair pair;
  GzEntry entry;
  for (GzPiecePairs it = gzIteratePiecePairs(mover, motion, 0); gzNextPiecePair(mover, &it, &pair);)
    if (pair.neighbour->id == id &&
        gzFindEntry(pair.a, pair.b, pair.shift, motion, pair.slop, 1, &entry))
      reach = gzMin(reach, entry.t);
  return reach;
}

// How much of a motion to go on for, when the body and an item slip this far past each other in it.
static double stepFor(double slip, double most) {
  return slip > LONGEST_SLIP * most ? 0.5 : gzMax(most / slip, 1.0 / MOST_SLIP_STEPS);
}

static double shoveAll(GzMover *mover, GzVec motion, double duration) {
  GzCheckpoint checkpoint = gzCheckpoint(mover);
  GzCast cast;
  GzShove next, stuck = {.id = GZ_NO_ITEM};
  double t, part = 1, reach = gzCastBody(mover, motion, false, &cast) ? cast.entry.t : 1,
            most = gzBodySize(&mover->body) / GZ_LEGS_A_SIZE + gzNearness(mover);
  for (int turn = 0, cleared = 0, squirts = 0;
       turn < MOST_AT_ONCE && findShove(mover, gzScale(motion, reach), duration * reach, &next, &t);
       turn++) {
    double slip = fabs(gzFloatCross(next.direction, motion));
    if (turn == 0 && slip > most) {
      part = gzMin(t * reach + stepFor(slip, most), 1);
      reach = gzMin(reach, part);
      gzRollBack(mover, checkpoint);
      continue;
    }
    if (next.id == stuck.id) break;
    GzVec before = gzPlannedPose(mover->plan, next.id).to;
    bool arrived = mover->plan->others->shove(mover, &next);
    // Against a wall, it is the item that slips.
    slip =
        fabs(gzFloatCross(next.direction, gzSub(gzPlannedPose(mover->plan, next.id).to, before)));
    if (slip > most && squirts++ == 0) {
      reach *= t + (1 - t) * stepFor(slip, most / 2);
      part = reach;
      cleared = 0;
      stuck.id = GZ_NO_ITEM;
      gzRollBack(mover, checkpoint);
    } else if (arrived) {
      cleared++;
    } else {
      stuck = next;
      reach *= reachBefore(mover, gzScale(motion, reach), stuck.id);
      // The others must go only as far as the body now can.
      if (cleared == 0) continue;
      cleared = 0;
      gzRollBack(mover, checkpoint);
      mover->plan->others->shove(mover, &stuck);
    }
  }
  return part;
}

// What is shoved goes first, and may slide into a hook of the body's, which then cannot follow.
static bool endsHooked(GzMover *mover, GzVec motion) {
  GzVec start = mover->body.position;
  GzPair pair;
  bool hooked = false;
  gzCreep(mover, gzAdd(start, motion));
  for (GzPiecePairs it = gzIteratePiecePairs(mover, gzVec(0, 0), 0);
       gzNextPiecePair(mover, &it, &pair);)
    hooked |=
        gzMayHook(mover, pair.neighbour) && !gzIsInRow(mover, pair.neighbour->id) &&
        gzPieceSeparation(pair.a, pair.b, pair.shift).distance < -GZ_INSIDE_SLOPS * pair.slop &&
        gzIsBarrier(mover, pair.neighbour);
  gzPlaceBody(mover, start);
  return hooked;
}

double gzClearWay(GzMover *mover, GzVec motion, double duration) {
  GzCheckpoint checkpoint = gzCheckpoint(mover);
  double part = shoveAll(mover, motion, duration);
  if (mover->crushed || !mover->plan->hooks || !endsHooked(mover, gzScale(motion, part)))
    return part;
  gzRollBack(mover, checkpoint);
  return 1;
}
