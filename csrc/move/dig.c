// Tries places on wider and wider rings, and comes back from the first that are free.
#include "dig.h"
#include "advance.h"
#include "character.h"
#include "exits.h"
#include "recover.h"

// The way to room on its own side may be narrow, so that search is the finer.
enum { DIRECTIONS = 8, OWN_SIDE_DIRECTIONS = 32, RINGS = 96 };

typedef struct {
  bool leaves, enters;
} Crossing;

// What the body's middle would do to walls, on a way from the start. Other bodies are no walls.
static Crossing findCrossing(GzMover *mover, GzVec motion) {
  GzVec middle = gzBoxCenter(mover->body.bounds);
  GzConvexPiece dot = gzCapsulePiece(middle, middle, GZ_NEAR_SLOPS * mover->body.slop);
  Crossing crossing = {false, false};
  GzPair pair;
  GzEntry entry;
  gzPlaceBody(mover, mover->start);
  gzGatherNeighbours(mover, motion, dot.radius);
  for (uint32_t i = 0; i < mover->work->obstacles.count; i++) {
    gzLoadPair(mover, 0, i, &pair);
    const GzItem *item = gzItem(mover->world, pair.neighbour->id);
    bool inside = gzPieceSeparation(&dot, pair.b, pair.shift).distance <= 0;
    if (item->isOneWay || gzHasMovedItself(item) || gzCharacterOf(item) ||
        !(inside || gzFindEntry(&dot, pair.b, pair.shift, motion, pair.slop, 1, &entry)) ||
        !gzIsSolid(gzResponseTo(mover, pair.neighbour)))
      continue;
    inside |= pair.b->ofSolid && gzDot(motion, gzOutwardOf(pair.b)) >= 0;
    *(inside ? &crossing.leaves : &crossing.enters) = true;
  }
  return crossing;
}

static bool findRoom(GzMover *mover, bool onOwnSide, double farthest, GzVec *room) {
  int count = onOwnSide ? OWN_SIDE_DIRECTIONS : DIRECTIONS;
  bool closed[OWN_SIDE_DIRECTIONS] = {false};
  double size = gzBodySize(&mover->body), slop = mover->body.slop, least = INFINITY,
         distance = gzMax(
             size / 8, (mover->body.thick ? GZ_FIRST_DIG_SLOPS : GZ_FIRST_THIN_DIG_SLOPS) * slop);
  for (int ring = 0; ring < RINGS && distance <= farthest && isinf(least);
       ring++, distance += gzMax(distance / 4, gzMin(distance, size / 2))) {
    for (int i = 0; i < count; i++) {
      int turns = i - count / 4;
      GzVec motion = gzScale(gzRotation(turns * (2 * GZ_PI / count)), distance);
      closed[i] = closed[i] || (onOwnSide && findCrossing(mover, motion).enters);
      if (closed[i]) continue;
      gzPlaceBody(mover, gzAdd(mover->start, motion));
      gzRaiseSlop(mover, 1);
      if (gzFindExits(mover, false, false)) continue;
      gzCreep(mover, mover->start);
      double away = gzLength(gzSub(mover->body.position, mover->start));
      if (away >= least) continue;
      least = away;
      *room = mover->body.position;
    }
  }
  gzPlaceBody(mover, mover->start);
  gzRaiseSlop(mover, slop / mover->body.slop);
  return least < INFINITY;
}

void gzDigOut(GzMover *mover) {
  GzVec room = mover->start;
  mover->crushed = false;
  bool found = findRoom(mover, false, INFINITY, &room);
  GzVec way = gzSub(room, mover->start);
  Crossing crossing = findCrossing(mover, way);
  // From inside a wall, what it enters may be only the next tile, so a long detour is not worth it.
  if (crossing.enters)
    findRoom(mover, true, crossing.leaves ? 2 * gzLength(way) + gzBodySize(&mover->body) : INFINITY,
             &room);
  gzPlaceBody(mover, room);
  gzRaiseSlop(mover, 1);
  mover->crushed = !found && gzFindExits(mover, false, false);
  if (!mover->crushed) gzRelease(mover);
}
