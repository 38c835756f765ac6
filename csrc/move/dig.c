// Tries places on wider and wider rings, and comes back from the first that are free.
#include "../collide/contain.h"
#include "recover.h"

// The way to room on its own side may be narrow, so that search is the finer.
enum { DIRECTIONS = 8, OWN_SIDE_DIRECTIONS = 32, RINGS = 96 };

// What the body's middle would go into on a way from the start: no wall, only the next tile of a
// wall that it is in, or a wall across open space.
typedef enum { NO_WALL, NEXT_TILE, ANOTHER_WALL } Crossing;

// Other bodies are no walls, as far as can be told.
static bool isWall(GzMover *mover, GzNeighbour *neighbour) {
  const GzItem *item = gzItem(mover->world, neighbour->id);
  return !gzHasMovedItself(item) && !gzCharacterOf(item) && !gzIsBody(item) &&
         gzIsBarrier(mover, neighbour);
}

// A round item is no tile, even where it touches a wall.
static bool isInTile(GzMover *mover, GzVec point) {
  for (size_t i = 0; i < mover->work->neighbours.count; i++) {
    GzNeighbour *neighbour = &mover->work->neighbours.data[i];
    GzSmallShape small;
    const GzShape *shape = gzNeighbourShape(mover, neighbour->id, &small);
    if (shape->solid && shape->radius == 0 && gzLocate(shape, gzFlushVec(point)) != GZ_OUTSIDE &&
        isWall(mover, neighbour))
      return true;
  }
  return false;
}

static Crossing findCrossing(GzMover *mover, GzVec motion, Crossing enough) {
  GzVec middle = gzBoxCenter(mover->body.bounds);
  GzConvexPiece dot = gzCapsulePiece(middle, middle, gzNearness(mover));
  Crossing crossing = NO_WALL;
  GzPair pair;
  GzEntry entry;
  gzPlaceBody(mover, mover->start);
  gzGatherNeighbours(mover, motion, dot.radius);
  for (uint32_t i = 0; i < mover->work->obstacles.count && crossing < enough; i++) {
    gzLoadPair(mover, 0, i, &pair);
    if (gzFindEntry(&dot, pair.b, pair.shift, motion, pair.slop, 1, &entry) && entry.start > 0 &&
        !(pair.b->ofSolid && gzDot(motion, gzOutwardOf(pair.b)) >= 0) &&
        isWall(mover, pair.neighbour))
      crossing = isInTile(mover, gzAlong(gzAdd(mover->start, middle), motion, entry.t))
                     ? NEXT_TILE
                     : ANOTHER_WALL;
  }
  return crossing;
}

// Most places are plainly taken, and then the way out of them is not worth finding.
static bool isTaken(GzMover *mover) {
  GzPair pair;
  for (GzPiecePairs it = gzIteratePiecePairs(mover, gzVec(0, 0), 0);
       gzNextPiecePair(mover, &it, &pair);)
    if (gzPieceSeparation(pair.a, pair.b, pair.shift).distance < -GZ_NEAR_SLOPS * pair.slop &&
        gzIsBarrier(mover, pair.neighbour))
      return true;
  return gzFindExits(mover, false, false);
}

// It takes no way with a crossing as bad as `barred`. With NO_WALL it does not look.
static bool findRoom(GzMover *mover, int count, Crossing barred, double farthest, GzVec *room) {
  bool closed[OWN_SIDE_DIRECTIONS] = {false};
  double size = gzBodySize(&mover->body), slop = mover->body.slop, least = INFINITY,
         distance = gzMax(
             size / 8, (mover->body.thick ? GZ_FIRST_DIG_SLOPS : GZ_FIRST_THIN_DIG_SLOPS) * slop);
  for (int ring = 0; ring < RINGS && distance <= farthest && isinf(least);
       ring++, distance += gzMax(distance / 4, gzMin(distance, size / 2))) {
    for (int i = 0; i < count; i++) {
      int turns = i - count / 4;
      GzVec motion = gzScale(gzRotation(turns * (2 * GZ_PI / count)), distance);
      closed[i] = closed[i] || (barred != NO_WALL && findCrossing(mover, motion, barred) >= barred);
      if (closed[i]) continue;
      gzPlaceBody(mover, gzAdd(mover->start, motion));
      gzRaiseSlop(mover, 1);
      if (isTaken(mover)) continue;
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
  bool found = findRoom(mover, DIRECTIONS, NO_WALL, INFINITY, &room);
  GzVec way = gzSub(room, mover->start);
  Crossing crossing = findCrossing(mover, way, ANOTHER_WALL);
  // Walls outrank bodies: rather than go through a wall, it stays and overlaps.
  if (crossing == ANOTHER_WALL) {
    room = mover->start;
    found = findRoom(mover, OWN_SIDE_DIRECTIONS, ANOTHER_WALL, INFINITY, &room);
  }
  // The next tile may be a wall that a crate stands against, so a short detour is worth taking.
  if (crossing == NEXT_TILE)
    findRoom(mover, OWN_SIDE_DIRECTIONS, NEXT_TILE, 2 * gzLength(way) + gzBodySize(&mover->body),
             &room);
  gzPlaceBody(mover, room);
  gzRaiseSlop(mover, 1);
  mover->crushed = !found && gzFindExits(mover, false, false);
  if (!mover->crushed) gzRelease(mover);
}
