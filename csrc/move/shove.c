// A shoved item is a mover of its own, which must get past the face that pushes it. It does so as
// any body gets out of an overlap, and so slides along walls and shoves others in turn.
#include "shove.h"
#include "advance.h"
#include "escape.h"
#include "recover.h"
#include "ride.h"

// A body that slips along what it pushes looks again after this fraction of its size, as the
// contact may have turned or ended. A long move looks after a fraction of what is left, and one
// that is too long to follow after half.
enum { SLIP_STEPS_PER_SIZE = 8, MOST_SLIP_STEPS = 64, LONGEST_SLIP = 4096, MOST_AT_ONCE = 1024 };
// An item that is still first in the way after this many shoves is kept there by rounding.
enum { MOST_IN_A_ROW = 8 };

static bool isRider(const GzMover *mover, uint32_t id) {
  const GzCharacter *other = gzCharacterOf(gzItem(mover->world, id));
  return mover->character && other && gzStandsOn(other, gzRank(mover->world, mover->id));
}

// Whatever their filters say, a character lifts another that stands on it, or that it is carried or
// squeezed up into. It also makes room among others where the game has put it.
static bool makesWay(const GzMover *mover, uint32_t id, GzVec normal) {
  const GzCharacter *self = mover->character, *other = gzCharacterOf(gzItem(mover->world, id));
  if (!self || !other || other->since == 0) return false;
  if (isRider(mover, id) && gzDot(normal, self->up) < 0) return true;
  if (mover->exitCount > 0 && !gzIsSqueezed(mover)) return true;
  return (mover->floor != GZ_NO_ITEM || mover->exitCount > 0) && gzIsCeiling(self, normal);
}

bool gzIsShovable(const GzMover *mover, const GzNeighbour *neighbour, GzVec normal) {
  const GzItem *item = gzItem(mover->world, neighbour->id);
  if (!(neighbour->response == GZ_SHOVE &&
        !(mover->role == GZ_WALKER && gzIsWalkable(mover->character, normal))) &&
      !makesWay(mover, neighbour->id, normal))
    return false;
  return gzIsLoose(item) && !gzIsInChain(mover, neighbour->id) && mover->depth < GZ_MAX_CHAIN &&
         gzMayShove(mover->plan);
}

bool gzAddTarget(GzMover *mover, uint32_t id) {
  GzTarget target = {gzPlannedPose(mover->plan, id).to, gzRank(mover->world, id), id};
  return gzCheckMemory(mover->plan,
                       GZ_PUSH(&mover->world->allocator, &mover->work->targets, target));
}

static int byPlace(const void *first, const void *second) {
  const GzTarget *a = first, *b = second;
  int order = gzCompare(a->position, b->position);
  return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

void gzSortTargets(GzWork *work) {
  if (work->targets.count > 1)
    qsort(work->targets.data, work->targets.count, sizeof(GzTarget), byPlace);
}

bool gzStartShove(GzMover *shoved, GzMover *pusher, uint32_t id, GzRole role) {
  GzPlan *plan = pusher->plan;
  if (!gzMayShove(plan) || pusher->depth == GZ_MAX_CHAIN) return false;
  plan->shoves++;
  gzForgetNeighbours(pusher);
  GzPlanned *planned = gzChangePlan(plan, pusher->id);
  if (planned) planned->position = pusher->body.position;
  return planned && gzStartMover(shoved, plan, pusher, id, role);
}

void gzEndShove(GzMover *shoved) {
  GzPlanned *planned = gzPlanBody(shoved);
  if (planned && shoved->character &&
      gzStandsOn(shoved->character, gzRank(shoved->world, shoved->pusher->id)))
    planned->carried = gzAdd(planned->carried, gzSub(shoved->body.position, shoved->start));
}

// What to shove, and the edge of the half-plane that it must get into.
typedef struct {
  uint32_t id;
  GzVec direction, place;
  double t;
} Shove;

// One of about two dozen directions.
static uint64_t sectorOf(GzVec direction) {
  return (uint64_t)1 << ((int)(direction.x * 3 + 3.5) * 7 + (int)(direction.y * 3 + 3.5));
}

// Gives whether it got there. In a heap, many ways lead to one item, so it is not tried again in a
// direction in which it has stuck.
static GZ_NOINLINE bool shove(GzMover *mover, const Shove *what) {
  GzMover shoved;
  GzPlanned *planned = gzFindPlanned(mover->plan, what->id);
  if (planned && planned->jammed & sectorOf(what->direction)) return false;
  GzRole role = isRider(mover, what->id) || makesWay(mover, what->id, gzNegate(what->direction))
                    ? GZ_RIDER
                : mover->role == GZ_SHOVED ? GZ_SHOVED
                                           : GZ_MOVER;
  if ((mover->role == GZ_RIDER && role != GZ_RIDER) ||
      !gzStartShove(&shoved, mover, what->id, role))
    return false;
  gzRecover(&shoved);
  bool arrived = !shoved.crushed;
  if (arrived) {
    shoved.exits[shoved.exitCount++] =
        (GzExit){.at = {.normal = what->direction, .other = mover->id},
                 .place = what->place,
                 .piece = GZ_NO_ITEM,
                 .squeezes = mover->exitCount == 0 || gzIsSqueezed(mover)};
    arrived = gzTakeExits(&shoved, false);
    shoved.exitCount = 0;
  }
  gzEndShove(&shoved);
  planned = gzFindPlanned(mover->plan, what->id);
  if (planned && !arrived) planned->jammed |= sectorOf(what->direction);
  return arrived;
}

static bool isOpposed(const GzMover *mover, GzVec normal) {
  for (int i = 0; i < mover->exitCount; i++)
    if (gzDot(mover->exits[i].at.normal, normal) < -GZ_SMALL_ANGLE) return true;
  return false;
}

bool gzShoveOverlapped(GzMover *mover, bool stuck) {
  int before = mover->exitCount;
  for (int i = before; i-- > 0;) {
    GzExit *exit = &mover->exits[i];
    GzVec normal = exit->at.normal;
    GzNeighbour other = {.id = exit->at.other, .response = (int8_t)exit->at.response};
    if (!gzCanShove(mover, &other, normal) || !(stuck || isOpposed(mover, normal))) continue;
    GzVec place = gzAlong(gzPlannedPose(mover->plan, other.id).to, normal, -gzNeedOf(mover, exit));
    if (shove(mover, &(Shove){other.id, gzNegate(normal), place, 0}))
      memmove(exit, exit + 1, (size_t)(--mover->exitCount - i) * sizeof *exit);
  }
  return mover->exitCount < before;
}

// The first thing that a motion enters, if the body can shove that. It is recorded.
static bool findShove(GzMover *mover, GzVec motion, double duration, Shove *next) {
  GzCast cast;
  GzPair pair;
  if (!gzCastBody(mover, motion, true, &cast) || cast.piece == GZ_NO_ITEM) return false;
  gzLoadPair(mover, cast.piece, cast.obstacle, &pair);
  GzVec normal = cast.entry.normal;
  if (!gzCanShove(mover, pair.neighbour, normal)) return false;
  uint32_t id = pair.neighbour->id;
  *next =
      (Shove){id, gzNegate(normal),
              gzAlong(gzPlannedPose(mover->plan, id).to, normal,
                      gzPieceSeparationAlong(pair.a, pair.b, gzAdd(pair.shift, motion), normal)),
              cast.entry.t};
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

double gzClearWay(GzMover *mover, GzVec motion, double duration) {
  GzCheckpoint checkpoint = gzCheckpoint(mover);
  GzCast cast;
  Shove next, stuck = {.id = GZ_NO_ITEM};
  double part = 1, reach = gzCastBody(mover, motion, false, &cast) ? cast.entry.t : 1,
         most = gzBodySize(&mover->body) / SLIP_STEPS_PER_SIZE + GZ_NEAR_SLOPS * mover->body.slop;
  uint32_t last = GZ_NO_ITEM;
  for (int turn = 0, cleared = 0, inARow = 0, squirts = 0;
       turn < MOST_AT_ONCE && findShove(mover, gzScale(motion, reach), duration * reach, &next);
       turn++) {
    double slip = fabs(gzFloatCross(next.direction, motion));
    inARow = next.id == last ? inARow + 1 : 0;
    last = next.id;
    if (turn == 0 && slip > most) {
      part = gzMin(next.t * reach + stepFor(slip, most), 1);
      reach = gzMin(reach, part);
      gzRollBack(mover, checkpoint);
      continue;
    }
    if (next.id == stuck.id) break;
    if (gzCatchUp(mover, next.id, gzNegate(next.direction))) continue;
    GzVec before = gzPlannedPose(mover->plan, next.id).to;
    bool arrived = inARow < MOST_IN_A_ROW && shove(mover, &next);
    // Against a wall, it is the item that slips.
    slip =
        fabs(gzFloatCross(next.direction, gzSub(gzPlannedPose(mover->plan, next.id).to, before)));
    if (slip > most && squirts++ == 0) {
      reach *= next.t + (1 - next.t) * stepFor(slip, most / 2);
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
      shove(mover, &stuck);
    }
  }
  return part;
}
