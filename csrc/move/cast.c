// Finds the first piece that a straight motion would take the body into.
#include "advance.h"

// Ties go by place, so that the order of insertion does not decide what is shoved first.
GZ_INLINE bool comesFirst(const GzMover *mover, const GzPair *pair, const GzEntry *entry,
                          const GzCast *best) {
  const GzObstacle *obstacles = mover->work->obstacles.data;
  int order = gzCompare(gzVec(entry->deep, entry->t), gzVec(best->entry.deep, best->entry.t));
  return order ? order < 0
               : gzBefore(obstacles[pair->obstacle].aabb.min, obstacles[best->obstacle].aabb.min);
}

// Where a one-way slope rises from a floor, a body's skin meets the slope's end, which stops
// nothing. The body inside the skin would come onto the slope's top, so that is the face to take.
static GZ_NOINLINE void lookPastSkin(const GzMover *mover, const GzPair *pair, GzVec motion,
                                     GzEntry *entry) {
  GzVec side = gzOneWayOf(gzItem(mover->world, pair->neighbour->id));
  if (gzIsZero(side) || pair->b->count != 2) return;
  GzVec top = gzOutwardOf(pair->b);
  if (gzDot(top, side) < 0) top = gzNegate(top);
  if (gzDot(top, motion) < -pair->slop && gzDot(entry->normal, side) < gzDot(top, side) &&
      gzPieceSeparationAlong(pair->a, pair->b, gzAlong(pair->shift, motion, entry->t), top) >=
          -pair->skin - pair->slop)
    entry->normal = top;
}

// A walker shoves a crate's side, but never its top. In a crate of several parts, a top that it
// meets together with a side is only a seam, and must not stop it.
static GZ_NOINLINE bool isBehindWall(GzMover *mover, const GzPair *floor, GzVec motion, double t) {
  GzPair pair;
  GzEntry entry;
  for (uint32_t i = 0; i < mover->work->obstacles.count; i++) {
    gzLoadPair(mover, floor->piece, i, &pair);
    if (pair.neighbour == floor->neighbour &&
        gzFindEntry(pair.a, pair.b, pair.shift, motion, pair.slop, 1, &entry) &&
        (entry.t - t) * gzMaxAbs(motion) <= pair.slop / 4 &&
        gzCanShove(mover, pair.neighbour, entry.normal) && !gzPasses(mover, &pair, motion, &entry))
      return true;
  }
  return false;
}

bool gzCastBody(GzMover *mover, GzVec motion, bool all, GzCast *cast) {
  bool found = false;
  cast->crosses = cast->shoves = false;
  cast->entry.deep = 1;
  for (int i = 0; mover->crushed && i < mover->exitCount; i++) {
    GzVec normal = mover->exits[i].at.normal;
    if (gzDot(motion, normal) >= -mover->body.slop) continue;
    *cast = (GzCast){.entry.normal = normal, .piece = GZ_NO_ITEM, .obstacle = (uint32_t)i};
    return true;
  }
  GzPair pair;
  for (GzPiecePairs it = gzIteratePiecePairs(mover, motion, -mover->body.slop / 2);
       gzNextPiecePair(mover, &it, &pair);) {
    GzEntry entry;
    if (!gzFindEntry(pair.a, pair.b, pair.shift, motion, pair.slop, cast->entry.deep, &entry) ||
        (found && !comesFirst(mover, &pair, &entry, cast)))
      continue;
    GzResponse response = gzResponseTo(mover, pair.neighbour);
    cast->crosses |= response == GZ_CROSS;
    if (pair.skin > 0) lookPastSkin(mover, &pair, motion, &entry);
    if (!gzIsSolid(response) || gzPasses(mover, &pair, motion, &entry)) continue;
    if (gzCanShove(mover, pair.neighbour, entry.normal)) {
      cast->shoves = true;
      if (!all) continue;
    } else if (response == GZ_SHOVE && mover->role == GZ_WALKER &&
               isBehindWall(mover, &pair, motion, entry.t)) {
      continue;
    }
    cast->entry.deep = entry.deep, cast->entry.t = gzMin(entry.t, 1),
    cast->entry.start = entry.start;
    gzStoreVec(&cast->entry.normal, entry.normal);
    cast->piece = pair.piece;
    cast->obstacle = pair.obstacle;
    found = true;
  }
  return found;
}

GzVec gzPlaceOfCast(const GzMover *mover, GzVec motion, const GzCast *cast) {
  GzVec place = gzAlong(mover->body.position, motion, cast->entry.t);
  if (cast->piece == GZ_NO_ITEM) return place;
  GzPair pair;
  gzLoadPair(mover, cast->piece, cast->obstacle, &pair);
  return gzRestAgainst(&pair, cast->entry.normal, place);
}

void gzCreep(GzMover *mover, GzVec target) {
  GzCast cast;
  GzVec motion = gzSub(target, mover->body.position);
  gzPlaceBody(mover, gzCastBody(mover, motion, true, &cast) ? gzPlaceOfCast(mover, motion, &cast)
                                                            : target);
}
