// The shortest way out of an overlap may lead through the item. So if the item has moved, its
// motion is replayed to find the side that it struck, and while the body is crushed that side is
// remembered as a pin. Only a body that the game put inside takes the shortest way.
#include "exits.h"
#include "../collide/contain.h"
#include "../collide/penetration.h"
#include "../shape/outline.h"
#include "../shape/pose.h"
#include "character.h"
#include "collisions.h"
#include "planes.h"
#include "replay.h"

// An exit that may be taken, with the piece that it leads out of.
typedef struct GzOffer {
  GzExit exit;
  GzConvexPiece piece;
  GzVec shift;
  bool passes; // a one-way shape that struck and let the body by, perhaps only at a seam
} GzOffer;

// Exits are tried in order of time: pins, overlaps that were there before, strikes, and the rest.
enum { PINNED = -2, ALREADY_INSIDE = -1, UNSTRUCK = 2 };

static bool isStill(GzRigidMotion motion) {
  return motion.turn == 0 && gzEqual(motion.from, motion.to);
}

// The pins on an item and on its other tiles, in the world's coordinates. Tiles are known by their
// last motion, however long ago.
static GzPins findPins(const GzMover *mover, uint32_t id) {
  const GzPlanned *planned = gzFindPlanned(mover->plan, mover->id);
  const GzPins *pins = planned ? &planned->pins : gzPinsOf(gzItem(mover->world, mover->id));
  GzPins found;
  found.count = 0;
  for (int i = 0; pins && i < pins->count; i++) {
    const GzPin *pin = &pins->data[i];
    uint32_t other = gzIdOf((uint32_t)pin->rank);
    if (!gzHasRank(mover->world, pin->rank) ||
        (other != id && !gzMoveAsOne(mover->plan, other, id, 0, GZ_NEAR_SLOPS * mover->body.slop)))
      continue;
    GzRigidMotion pose = gzPlannedPose(mover->plan, other);
    GzVec rotation = gzRotation(pose.angle);
    found.data[found.count++] = (GzPin){pin->rank, gzRotate(pin->normal, rotation),
                                        gzAdd(pose.to, gzRotate(pin->point, rotation))};
  }
  return found;
}

// Of an item's pins, the one that is the shortest way out for a pair. False if it has none.
static bool findPinnedSide(const GzMover *mover, const GzPair *pair, GzVec *side) {
  GzPins pins = findPins(mover, pair->neighbour->id);
  double widest = -INFINITY;
  for (const GzPin *pin = pins.data; pin < pins.data + pins.count; pin++) {
    double separation = gzPieceSeparationAlong(pair->a, pair->b, pair->shift, pin->normal);
    if (separation <= widest) continue;
    widest = separation;
    *side = pin->normal;
  }
  return pins.count > 0;
}

// A body's own moves take it into nothing, so an item that changes came to it, whatever the replay
// shows.
static bool cameToBody(const GzMover *mover, uint32_t id) {
  const GzItem *item = gzItem(mover->world, id);
  return id == mover->plan->pusher ||
         (gzHasMovedItself(gzItem(mover->world, mover->id)) && item->tree == GZ_DYNAMIC_TREE);
}

static void offer(GzMover *mover, GzOffer next) {
  gzCheckMemory(mover->plan, GZ_PUSH(&mover->world->allocator, &mover->work->exits, next));
}

// A floor that has turned leaves its rider a little inside it.
static bool isUnderfoot(const GzMover *mover, const GzPair *pair, double depth) {
  return mover->character && gzStandsOn(mover->character, pair->neighbour->rank) &&
         depth < gzBodySize(&mover->body) / 4;
}

// Leaves the pair at that place.
static bool passesAt(GzMover *mover, GzPair *pair, GzVec place, GzVec normal, double separation) {
  pair->shift = gzSub(place, pair->neighbour->shift);
  return gzPasses(mover, pair, gzNegate(normal), &(GzEntry){0, 0, separation, normal});
}

// Whether a one-way corner is a seam depends on how deep the body was in the next tile back then.
static bool passedCorner(GzMover *mover, GzPair *pair, GzRigidMotion motion, GzEntry strike) {
  GzVec way =
      gzSub(gzSub(mover->body.position, mover->start), gzShiftAt(motion, mover->body.position));
  return !gzPieceHasSide(pair->b, strike.normal) &&
         passesAt(mover, pair, gzAlong(mover->body.position, way, strike.t - 1), strike.normal, 0);
}

// False if the pair alone cannot tell which way is out.
static bool offerPair(GzMover *mover, GzPair *pair, GzSeparation now, bool oneWaysCount) {
  uint32_t id = pair->neighbour->id;
  bool oneWay = gzItem(mover->world, id)->isOneWay, overlaps = now.distance < -pair->slop / 4,
       slight = overlaps && now.distance > -GZ_INSIDE_SLOPS * pair->slop && pair->skin == 0;
  GzRigidMotion motion = gzPlannedMotion(mover->plan, id, mover->since);
  GzEntry entry = {0, 0, now.distance, now.normal};
  GzVec pin = {0, 0};
  bool moved = !isStill(motion) && gzReplay(mover, pair, motion, &entry),
       struck = moved && entry.start >= -GZ_INSIDE_SLOPS * pair->slop &&
                gzIsFromOutside(pair, entry.normal),
       pinned =
           (struck ? mover->body.pieceCount > 1 : !slight) && findPinnedSide(mover, pair, &pin);
  // What is inside a group can only strike a part from behind at a seam.
  if (struck && pinned) pinned = gzDot(entry.normal, pin) < 0;
  struck = struck && !pinned;
  if (!overlaps && !struck) return true;
  // A thin thing that is inside the body may only touch its pieces, where they join.
  if (pinned && pair->skin > 0 && mover->body.pieceCount > 1 && !oneWay) return false;
  if (!struck && gzIsBehindEdge(pair, now.normal) && now.distance >= -pair->skin - pair->slop)
    return true;
  // What has all but left the body no longer needs the way out that it had before.
  GzVec side = pinned ? pin : (struck || (moved && !slight)) ? entry.normal : now.normal;
  bool unclear = now.distance < -GZ_TOUCH_SLOPS * pair->slop &&
                 (pair->a->ofSolid || !gzIsFromOutside(pair, side));
  if (unclear && !struck && !pinned && !oneWay) return false;
  if (overlaps && gzDot(now.normal, side) > GZ_SAME_SIDE &&
      (mover->cutsCorners ||
       (!pinned && !gzPieceHasSide(pair->a, gzNegate(side)) && !gzPieceHasSide(pair->b, side))))
    side = now.normal;
  double need = -gzPieceSeparationAlong(pair->a, pair->b, pair->shift, side);
  if (need <= pair->slop / 4) return true;
  // What struck and only touches now has gone past, and is no rounding.
  double depth = overlaps ? -now.distance : gzMin(-now.distance, -pair->slop);
  GzExit exit = {gzMeetingOf(pair, side, -need),
                 gzRestAgainst(pair, side, gzAlong(mover->body.position, side, need)),
                 struck   ? entry.deep
                 : pinned ? PINNED
                 : moved  ? ALREADY_INSIDE
                          : UNSTRUCK,
                 depth,
                 pair->piece,
                 struck || pinned || cameToBody(mover, id)};
  if (oneWay && !oneWaysCount) return true;
  bool passes = oneWay && ((struck && passedCorner(mover, pair, motion, entry)) ||
                           passesAt(mover, pair, exit.place, side,
                                    struck || isUnderfoot(mover, pair, need) ? 0 : now.distance));
  if (struck || !passes) offer(mover, (GzOffer){exit, *pair->b, pair->neighbour->shift, passes});
  return true;
}

// The body's shape where it is against a neighbour, until unpose.
static const GzShape *pose(GzMover *mover, const GzNeighbour *neighbour, GzSmallShape *small) {
  GzItem item = *gzItem(mover->world, mover->id);
  GzVec position = gzSub(mover->body.position, neighbour->shift);
  if (mover->body.shape) {
    gzSetPose(mover->body.shape, position, gzItemAngle(&item));
    return mover->body.shape;
  }
  item.plain[0] = position;
  return gzItemShape(&item, small);
}

static void unpose(GzMover *mover) {
  GzShape *shape = mover->body.shape;
  if (shape) gzSetPose(shape, gzVec(0, 0), gzPoseOf(shape)->angle);
}

static GzVec pointIn(const GzShape *shape) {
  return gzIsGroup(shape) ? pointIn(gzPart(shape, 0))
         : shape->convex  ? gzCenter(shape)
                          : shape->points[0];
}

// Whether one is inside the other's outline, where no two pieces need meet.
static bool isBuried(GzMover *mover, const GzNeighbour *neighbour) {
  const GzBody *body = &mover->body;
  GzSmallShape small;
  const GzShape *other = gzNeighbourShape(mover, neighbour->id, &small);
  GzVec shift = gzSub(body->position, neighbour->shift),
        own = body->shape ? pointIn(body->shape) : gzBoxCenter(body->bounds);
  // A corner may be in by a rounding.
  double margin = GZ_TOUCH_SLOPS * body->slop;
  bool inside = neighbour->hollow,
       around = body->pieceCount > 1 && other->form != GZ_FORM_UNBOUNDED;
  for (int i = 0; i < 4 && (inside || around); i++) {
    GzVec aside = gzVec(i & 1 ? margin : -margin, i & 2 ? margin : -margin);
    inside = inside && gzLocate(other, gzFlushVec(gzAdd(gzAdd(own, shift), aside))) == GZ_INSIDE;
    around =
        around &&
        gzLocate(body->shape, gzFlushVec(gzAdd(gzSub(pointIn(other), shift), aside))) == GZ_INSIDE;
  }
  return inside || around;
}

static GzExit wholeExit(const GzMover *mover, const GzNeighbour *neighbour, GzSeparation separation,
                        bool pinned) {
  GzVec point = gzBoxCenter(gzBodyAabb(&mover->body));
  return (GzExit){{separation.normal, point, neighbour->id, 0, 0, (GzResponse)neighbour->response},
                  gzAlong(mover->body.position, separation.normal, -separation.distance),
                  pinned ? PINNED : UNSTRUCK,
                  -separation.distance,
                  GZ_NO_ITEM,
                  pinned || cameToBody(mover, neighbour->id)};
}

// The shortest way out of an item as a whole.
static bool findWholeExit(GzMover *mover, const GzNeighbour *neighbour, bool pinned, GzExit *exit) {
  GzSeparation separation;
  GzSmallShape first, second;
  const GzShape *own = pose(mover, neighbour, &first),
                *other = gzNeighbourShape(mover, neighbour->id, &second);
  bool found = gzCheckMemory(mover->plan, GZ_RESERVE(&mover->world->allocator, &mover->work->trial,
                                                     gzSpareSize(own, other))) &&
               gzPenetration(own, other, (GzShape *)mover->work->trial.data, &separation);
  unpose(mover);
  if (!found) return false;
  separation.distance -= mover->body.skin;
  *exit = wholeExit(mover, neighbour, separation, pinned);
  return true;
}

// Offers each pin that the body is behind. False if there are none.
static bool offerPins(GzMover *mover, const GzNeighbour *neighbour, const GzPins *pins) {
  size_t before = mover->work->exits.count;
  for (const GzPin *pin = pins->data; pin < pins->data + pins->count; pin++) {
    GzSeparation separation = {gzDot(gzSub(mover->body.position, pin->point), pin->normal) -
                                   gzBodyExtent(&mover->body, gzNegate(pin->normal)),
                               pin->normal};
    if (separation.distance < -GZ_TOUCH_SLOPS * mover->body.slop)
      offer(mover, (GzOffer){.exit = wholeExit(mover, neighbour, separation, true)});
  }
  return mover->work->exits.count > before;
}

// Offers the faces that an item has swept over the body. False if there are none.
static bool offerSwept(GzMover *mover, uint32_t id, bool oneWaysCount) {
  GzRigidMotion motion = gzPlannedMotion(mover->plan, id, mover->since);
  size_t before = mover->work->exits.count;
  if (isStill(motion)) return false;
  GzBox aabb = gzBodyAabb(&mover->body);
  double arm = gzLength(gzSub(gzBoxCenter(aabb), motion.from)) + gzBodySize(&mover->body),
         reach = gzLength(gzSub(motion.to, motion.from)) + gzMin(fabs(motion.turn), 2) * arm +
                 gzLength(gzSub(mover->body.position, mover->start));
  // The item is taken alone, as the reach may hold much of the level.
  gzGatherOne(mover, id, reach);
  GzPair pair;
  for (GzPiecePairs it = gzIteratePiecePairs(mover, gzVec(0, 0), reach);
       gzNextPiecePair(mover, &it, &pair);) {
    gzResponseTo(mover, pair.neighbour);
    offerPair(mover, &pair, gzPieceSeparation(pair.a, pair.b, pair.shift), oneWaysCount);
  }
  gzForgetNeighbours(mover);
  return mover->work->exits.count > before;
}

static bool wasStruck(const GzExit *exit) { return exit->time >= 0 && exit->time <= 1; }

// Whether an item is one body with any that made one of the first offers by striking.
static bool isPartOfStriker(const GzMover *mover, size_t offers, const GzPair *pair) {
  uint32_t id = pair->neighbour->id;
  for (size_t i = 0; i < offers; i++) {
    const GzExit *exit = &mover->work->exits.data[i].exit;
    if (wasStruck(exit) &&
        (exit->at.other == id ||
         gzMoveAsOne(mover->plan, exit->at.other, id, mover->since, GZ_NEAR_SLOPS * pair->slop)))
      return true;
  }
  return false;
}

// A body that slips along a row of tiles ends up in one that it met at a seam. The true face is
// that of the tile before, which it has left.
static GZ_NOINLINE void offerTilesLeft(GzMover *mover, bool oneWaysCount) {
  size_t offers = mover->work->exits.count;
  double slip = -1;
  for (size_t i = 0; i < offers; i++) {
    const GzExit *exit = &mover->work->exits.data[i].exit;
    if (!wasStruck(exit)) continue;
    GzVec shift =
        gzShiftAt(gzPlannedMotion(mover->plan, exit->at.other, mover->since), exit->at.point);
    slip = gzMax(slip, gzLength(gzSub(shift, gzSub(mover->body.position, mover->start))));
  }
  if (slip < 0 || mover->cutsCorners) return;
  GzPair pair;
  for (GzPiecePairs it =
           gzIteratePiecePairs(mover, gzVec(0, 0), gzMin(2 * slip, gzBodySize(&mover->body)));
       gzNextPiecePair(mover, &it, &pair);) {
    if (!isPartOfStriker(mover, offers, &pair)) continue;
    GzSeparation now = gzPieceSeparation(pair.a, pair.b, pair.shift);
    if (now.distance >= -pair.slop / 4 && gzIsSolid(gzResponseTo(mover, pair.neighbour)))
      offerPair(mover, &pair, now, oneWaysCount);
  }
}

static void recordCrossing(GzMover *mover, GzMeetingPoint at) {
  GzCollision *collision = gzRecord(mover, &at);
  if (collision) collision->overlaps = true;
}

// For an item whose pieces do not tell the way out.
static void offerWhole(GzMover *mover, GzNeighbour neighbour, bool first, bool oneWaysCount) {
  GzWork *work = mover->work;
  GzExit exit;
  size_t kept = 0;
  for (size_t i = 0; i < work->exits.count; i++)
    if (work->exits.data[i].exit.at.other != neighbour.id)
      work->exits.data[kept++] = work->exits.data[i];
  work->exits.count = kept;
  if (neighbour.response == GZ_CROSS) {
    if (first && findWholeExit(mover, &neighbour, false, &exit)) recordCrossing(mover, exit.at);
    return;
  }
  GzPins pins = findPins(mover, neighbour.id);
  if ((pins.count > 0 || !offerSwept(mover, neighbour.id, oneWaysCount)) &&
      !gzItem(mover->world, neighbour.id)->isOneWay && !offerPins(mover, &neighbour, &pins) &&
      findWholeExit(mover, &neighbour, pins.count > 0, &exit))
    offer(mover, (GzOffer){.exit = exit});
}

static int byTime(const void *first, const void *second) {
  const GzExit *a = first, *b = second;
  int order = a->time != b->time ? gzSign(a->time - b->time) : gzSign(b->depth - a->depth);
  if (order == 0) order = gzCompare(a->at.normal, b->at.normal);
  if (order == 0) order = gzCompare(a->place, b->place);
  return order ? order : gzCompare(a->at.point, b->at.point);
}

// Whether the body would be out of an exit's piece after a motion.
static bool clears(const GzMover *mover, const GzOffer *offered, GzVec motion) {
  const GzExit *exit = &offered->exit;
  GzVec place = gzAdd(mover->body.position, motion);
  double tolerance = GZ_INSIDE_SLOPS * mover->body.slop;
  if (gzDot(gzSub(place, exit->place), exit->at.normal) >= -tolerance) return true;
  if (exit->piece == GZ_NO_ITEM) return false;
  const GzConvexPiece *own = &mover->body.pieces[exit->piece];
  GzVec shift = gzSub(place, offered->shift);
  if (exit->depth > 0) return gzPieceSeparation(own, &offered->piece, shift).distance >= -tolerance;
  // A tile that has gone right past must be behind a face that its platform already pushes with.
  for (const GzExit *taken = mover->exits; taken < mover->exits + mover->exitCount; taken++)
    if (gzMoveAsOne(mover->plan, taken->at.other, exit->at.other, mover->since,
                    GZ_NEAR_SLOPS * mover->body.slop) &&
        gzPieceSeparationAlong(own, &offered->piece, shift, taken->at.normal) >= -tolerance)
      return true;
  return false;
}

// Takes exits in turn, but none that those before it already clear: that is a seam.
static void choose(GzMover *mover) {
  GzWork *work = mover->work;
  GzFace faces[GZ_MOST_PINS];
  GzSolution solution = {{0, 0}, {NULL, NULL}};
  if (work->exits.count > 1) qsort(work->exits.data, work->exits.count, sizeof(GzOffer), byTime);
  for (size_t i = 0; i < work->exits.count && mover->exitCount < GZ_MOST_PINS; i++) {
    const GzExit *exit = &work->exits.data[i].exit;
    if (work->exits.data[i].passes ||
        (mover->exitCount > 0 && clears(mover, &work->exits.data[i], solution.motion)))
      continue;
    int count = ++mover->exitCount;
    mover->exits[count - 1] = *exit;
    faces[count - 1] = (GzFace){exit->at.normal,
                                gzDot(gzSub(mover->body.position, exit->place), exit->at.normal),
                                0,
                                (uint32_t)count,
                                true,
                                true,
                                false};
    GzSolution next;
    if (gzSolvePlanes(faces, (size_t)count, gzVec(0, 0), mover->body.slop, &next)) solution = next;
  }
}

static void addUnclear(GzMover *mover, const GzNeighbour *neighbour) {
  GzWork *work = mover->work;
  for (size_t i = 0; i < work->unclear.count; i++)
    if (work->unclear.data[i].id == neighbour->id) return;
  gzCheckMemory(mover->plan, GZ_PUSH(&mover->world->allocator, &work->unclear, *neighbour));
}

bool gzFindExits(GzMover *mover, bool first, bool oneWaysCount) {
  GzWork *work = mover->work;
  size_t collisions = work->collisions.count;
  bool swept = first && mover->pusher && mover->pusher->role == GZ_PUSHER;
  GzPair pair;
  mover->exitCount = 0;
  work->exits.count = work->unclear.count = 0;
  if (swept) offerSwept(mover, mover->plan->pusher, oneWaysCount);
  for (GzPiecePairs it = gzIteratePiecePairs(mover, gzVec(0, 0), -mover->body.slop / 8);
       gzNextPiecePair(mover, &it, &pair);) {
    GzSeparation now = gzPieceSeparation(pair.a, pair.b, pair.shift);
    if (now.distance >= -pair.slop / 4) continue;
    GzResponse response = gzResponseTo(mover, pair.neighbour);
    if (response == GZ_CROSS && first && now.distance < -pair.slop - pair.skin)
      recordCrossing(mover, gzMeetingOf(&pair, now.normal, now.distance));
    if (gzIsSolid(response) && !offerPair(mover, &pair, now, oneWaysCount))
      addUnclear(mover, pair.neighbour);
  }
  for (size_t i = 0; i < work->neighbours.count; i++) {
    GzNeighbour *neighbour = &work->neighbours.data[i];
    if ((neighbour->hollow || mover->body.pieceCount > 1) && neighbour->response != GZ_SKIP &&
        isBuried(mover, neighbour) && gzResponseTo(mover, neighbour) != GZ_SKIP)
      addUnclear(mover, neighbour);
  }
  for (size_t i = 0; i < work->unclear.count; i++)
    offerWhole(mover, work->unclear.data[i], first, oneWaysCount);
  if (work->collisions.count > collisions) gzSortCollisions(mover, collisions);
  if (work->exits.count == 0) return false;
  mover->overlaps = false;
  for (size_t i = 0; i < work->exits.count; i++)
    mover->overlaps |= work->exits.data[i].exit.depth > 0;
  if (first) offerTilesLeft(mover, oneWaysCount);
  choose(mover);
  return mover->exitCount > 0;
}
