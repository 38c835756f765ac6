// The exceptions to "a solid stops a body".
#include "response.h"
#include "../world/one_way.h"

bool gzIsRider(const GzMover *mover, uint32_t id) {
  const GzCharacter *other = gzCharacterOf(gzItem(mover->world, id));
  return mover->character && other && gzStandsOn(other, gzRank(mover->world, mover->id));
}

static GzResponse answerOfFilter(GzMover *mover, uint32_t id) {
  GzFilter *filter = mover->plan->filter;
  const GzItem *item = gzItem(mover->world, id);
  if (!(mover->layers >> item->leaf.layer & 1)) return GZ_SKIP;
  if (mover->role == GZ_RIDER ? mover->character->asks : filter->ask != NULL) {
    // Only a Lua binding can ask, and the FFI falls back to one on any failure.
    if (!gzCheckMemory(mover->plan, filter->askFor)) return GZ_SKIP;
    return filter->askFor(filter, mover->id, mover->role, id);
  }
  bool named = filter->layers >> item->leaf.layer & 1;
  if (mover->role == GZ_PUSHER || mover->role == GZ_SHOVED)
    return named && gzStopsCasts(filter, item) ? GZ_SHOVE : item->sensor ? GZ_SKIP : GZ_SLIDE;
  return item->sensor ? GZ_CROSS : GZ_SLIDE;
}

GzResponse gzAskFilter(GzMover *mover, uint32_t id) {
  if (id == mover->plan->pusher) return GZ_SLIDE;
  GzResponse response = answerOfFilter(mover, id);
  // A character that could jump into its own rider would crush that against the roof.
  return mover->ridden && response == GZ_SKIP && gzIsRider(mover, id) ? GZ_SLIDE : response;
}

// On its way to its exits, a body passes through what it is getting out of.
static bool isLeaving(const GzMover *mover, const GzPair *pair, const GzEntry *entry) {
  double near = GZ_NEAR_SLOPS * pair->slop;
  if (mover->exitCount > 0 && entry->start < -GZ_INSIDE_SLOPS * pair->slop - pair->skin)
    return true;
  for (const GzExit *exit = mover->exits; exit < mover->exits + mover->exitCount; exit++) {
    bool same = gzOnSamePlatform(mover, exit->at.other, pair->neighbour->id);
    // An exit from a whole item passes all of it, but for a wall that the body meets from outside,
    // such as the far side of a cave.
    if (same && exit->piece == GZ_NO_ITEM &&
        !(exit->depth > 0 && pair->b->ofSolid && gzIsFromOutside(pair, entry->normal) &&
          entry->start > -near))
      return true;
    // A piece that is inside one part of a crushed group meets the other parts only at their seams.
    if (mover->crushed && exit->piece != GZ_NO_ITEM && exit->piece != pair->piece &&
        gzDot(entry->normal, exit->at.normal) < 0 &&
        gzPieceSeparation(&mover->body.pieces[exit->piece], pair->b, pair->shift).distance < -near)
      return true;
    // The platform's other tiles are no obstacle, if they lie behind the face that pushes.
    if (same && gzNeedOf(mover, exit) > pair->slop &&
        gzPieceSeparationAlong(pair->a, pair->b, gzSub(exit->place, pair->neighbour->shift),
                               exit->at.normal) >= -near)
      return true;
  }
  return false;
}

// The pusher shoves A, which shoves B. After a long step the pusher is already beyond B, so B would
// jam on its back face.
static bool hasBeenOvertaken(const GzMover *mover, const GzPair *pair, GzVec normal) {
  GzVec shift = gzShiftAt(mover->plan->step, mover->start);
  double near = GZ_NEAR_SLOPS * pair->slop;
  return gzDot(shift, normal) < 0 &&
         gzPieceSeparationAlong(pair->a, pair->b, gzAdd(mover->start, shift), normal) < -near;
}

// What is shoved moves before its shover does, so for a moment it may lie in a hook of the
// shover's.
static bool isHooked(const GzMover *mover, const GzPair *pair, const GzEntry *entry) {
  return gzMayHook(mover, pair->neighbour) &&
         (entry->start < -GZ_INSIDE_SLOPS * pair->slop - pair->skin ||
          !gzIsFromOutside(pair, entry->normal));
}

bool gzPassesSpecially(GzMover *mover, const GzPair *pair, GzVec motion, const GzEntry *entry) {
  uint32_t id = pair->neighbour->id;
  double near = GZ_NEAR_SLOPS * pair->slop;
  if (isLeaving(mover, pair, entry) || isHooked(mover, pair, entry) ||
      (mover->floor != GZ_NO_ITEM && gzOnSamePlatform(mover, mover->floor, id)))
    return true;
  if (id == mover->plan->pusher && mover->depth > 1 && hasBeenOvertaken(mover, pair, entry->normal))
    return true;
  if (!gzItem(mover->world, id)->isOneWay) return false;
  GzApproach approach = {.a = pair->a,
                         .b = pair->b,
                         .shift = gzAlong(pair->shift, motion, entry->t),
                         .motion = motion,
                         .depth = GZ_INSIDE_SLOPS * pair->slop,
                         .body = mover->body.pieceCount > 1 ? mover->body.shape : NULL,
                         .since = mover->since};
  if (!gzOneWayStops(mover->world, id, &approach, entry)) return true;
  if (!mover->drop) return false;
  GzManifold manifold =
      gzPieceManifold(pair->a, pair->b, approach.shift, (GzSeparation){0, entry->normal}, near);
  return gzDot(gzSub(gzManifoldCenter(&manifold), mover->drop->point), mover->drop->normal) > -near;
}

// A character moves one that stands on it, and lifts one that it is carried or squeezed up into. It
// also makes room among others where the game has put it.
bool gzMakesWay(const GzMover *mover, uint32_t id, GzVec normal) {
  const GzCharacter *self = mover->character, *other = gzCharacterOf(gzItem(mover->world, id));
  if (!self || !other) return false;
  if (gzIsRider(mover, id) && gzDot(normal, self->options.up) < GZ_SMALL_ANGLE) return true;
  if (mover->exitCount > 0 && !gzIsSqueezed(mover)) return true;
  return (mover->floor != GZ_NO_ITEM || mover->exitCount > 0) && gzIsCeiling(self, normal);
}

bool gzIsShovable(const GzMover *mover, const GzNeighbour *neighbour, GzVec normal) {
  const GzItem *item = gzItem(mover->world, neighbour->id);
  if (mover->lip > 0 && gzBoxExtent(gzItemAabb(item), mover->character->options.up) <=
                            gzHeightOfFeet(mover) + mover->lip)
    return false;
  if (!(neighbour->response == GZ_SHOVE &&
        !(mover->role == GZ_WALKER && gzIsWalkable(mover->character, normal))) &&
      !gzMakesWay(mover, neighbour->id, normal))
    return false;
  return gzIsLoose(item) && !gzIsInRow(mover, neighbour->id) && mover->depth < GZ_LONGEST_ROW &&
         gzMayShove(mover->plan);
}
