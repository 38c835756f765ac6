// Which way a body must go to be out of what it is in. The shortest way may lead through the item,
// so it is taken only where nothing better is known. Each pair of pieces that overlap offers an
// exit, in three steps: classify, chooseSide and admit. Then `choose` takes the offers that are
// needed.
#include "../collide/contain.h"
#include "../collide/penetration.h"
#include "../shape/outline.h"
#include "../shape/pose.h"
#include "recover.h"

// An exit that may be taken, with the piece that it leads out of.
typedef struct GzOffer {
  GzExit exit;
  GzConvexPiece piece;
  GzVec shift;
  bool passes; // a one-way piece that struck but does not block. The next tile may
} GzOffer;

// One search for exits.
typedef struct {
  GzMover *mover;
  bool first, withOneWays;
} Search;

// The pins on an item and on the other tiles of its platform, in the world's coordinates. Tiles are
// one platform if their latest motions match, however old, since a press may have stopped.
static GzPins findPins(const GzMover *mover, uint32_t id) {
  const GzPlanned *planned = gzFindPlanned(mover->plan, mover->id);
  const GzPins *pins = planned ? &planned->pins : gzPinsOf(gzItem(mover->world, mover->id));
  GzPins found;
  found.count = 0;
  for (int i = 0; pins && i < pins->count; i++) {
    const GzPin *pin = &pins->data[i];
    uint32_t other = gzIdOf((uint32_t)pin->rank);
    if (!gzHasRank(mover->world, pin->rank) ||
        gzHasTeleported(gzItem(mover->world, other), mover->since) ||
        !gzIsOnePlatform(mover->plan, other, id, 0, gzNearness(mover)))
      continue;
    GzRigidMotion frame = gzPlannedFrame(mover->plan, other);
    GzVec rotation = gzRotation(frame.angle);
    found.data[found.count++] = (GzPin){pin->rank, gzRotate(pin->normal, rotation),
                                        gzAdd(frame.to, gzRotate(pin->point, rotation))};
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

// A body never moves itself into an item. So if it is in an item that moves or changes shape, that
// item came to it, even where the replay finds no strike. An item that was teleported did not.
static bool cameToBody(const GzMover *mover, uint32_t id) {
  const GzItem *item = gzItem(mover->world, id);
  return id == mover->plan->pusher || (gzHasMovedItself(gzItem(mover->world, mover->id)) &&
                                       gzIsMobile(item) && !gzHasTeleported(item, mover->since));
}

static void offer(GzMover *mover, GzOffer next) {
  gzCheckMemory(mover->plan, GZ_PUSH(&mover->world->allocator, &mover->work->exits, next));
}

// ---- The exit from one piece

// Says why a pair overlaps, and sets the entry's normal to the side that the body came from.
static GzCause classify(const GzMover *mover, const GzPair *pair, GzSeparation now,
                        GzEntry *entry) {
  GzRigidMotion motion = gzPlannedMotion(mover->plan, pair->neighbour->id, mover->since);
  bool moved = !gzIsAtRest(motion) && gzReplay(mover, pair, motion, entry);
  GzVec pin = {0, 0};
  if (moved && entry->start >= -GZ_INSIDE_SLOPS * pair->slop &&
      gzIsFromOutside(pair, entry->normal)) {
    // A press inside one part of a group seems to strike the next from within. Trust the pin.
    if (mover->body.pieceCount == 1 || !findPinnedSide(mover, pair, &pin) ||
        gzDot(entry->normal, pin) >= 0)
      return GZ_STRUCK;
    entry->normal = pin;
    return GZ_PINNED;
  }
  // A piece that has all but left the body no longer needs the way out that it had before.
  bool slight = now.distance > -GZ_INSIDE_SLOPS * pair->slop && pair->skin == 0;
  if (!slight && findPinnedSide(mover, pair, &entry->normal)) return GZ_PINNED;
  if (slight || !moved) entry->normal = now.normal;
  return moved ? GZ_ALREADY_INSIDE : GZ_PLACED;
}

// Whether the pair alone cannot tell the way out, so that the item must be taken as a whole.
static bool isUnclear(const GzMover *mover, const GzPair *pair, GzSeparation now, GzCause cause,
                      GzVec side) {
  if (cause == GZ_STRUCK || gzItem(mover->world, pair->neighbour->id)->isOneWay) return false;
  // A thin wall that is deep in a body of several pieces may only touch each of them.
  if (cause == GZ_PINNED) return pair->skin > 0 && mover->body.pieceCount > 1;
  // The way out of one edge of a concave solid may lead farther into that solid.
  return now.distance < -GZ_TOUCH_SLOPS * pair->slop &&
         (pair->a->ofSolid || !gzIsFromOutside(pair, side));
}

// Between curves or corners the normal turns after the strike, so the present one is used.
static GzVec chooseSide(const GzPair *pair, GzSeparation now, GzCause cause, GzVec side) {
  bool rolls = cause != GZ_PINNED && now.distance < -pair->slop / 4 &&
               gzDot(now.normal, side) > GZ_SAME_SIDE && !gzPieceHasSide(pair->a, gzNegate(side)) &&
               !gzPieceHasSide(pair->b, side);
  return rolls ? now.normal : side;
}

// Whether a one-way piece would let the body by at a place. It sets the pair's shift to that.
static bool passesAt(GzMover *mover, GzPair *pair, GzVec place, GzVec normal, double separation) {
  pair->shift = gzSub(place, pair->neighbour->shift);
  return gzPasses(mover, pair, gzNegate(normal), &(GzEntry){.start = separation, .normal = normal});
}

// Whether a one-way piece has a hold on the body, which it has only if the body came from outside.
static bool admit(GzMover *mover, GzPair *pair, const GzExit *exit, const GzEntry *strike) {
  bool struck = exit->cause == GZ_STRUCK;
  if (struck && !gzPieceHasSide(pair->b, strike->normal)) {
    // If the piece would have let the body pass where it was then, this corner is a joint of tiles.
    GzRigidMotion motion = gzPlannedMotion(mover->plan, exit->at.other, mover->since);
    GzVec now = mover->body.position, way = gzSub(gzSub(now, mover->start), gzShiftAt(motion, now));
    if (passesAt(mover, pair, gzAlong(now, way, strike->t - 1), strike->normal, 0)) return false;
  }
  // A floor that has turned leaves its rider a little inside it, though the rider came from above.
  bool underfoot = mover->character && gzStandsOn(mover->character, pair->neighbour->rank) &&
                   gzNeedOf(mover, exit) < gzBodySize(&mover->body) / 4;
  return !passesAt(mover, pair, exit->place, exit->at.normal,
                   struck || underfoot ? 0 : -exit->depth);
}

// Offers a pair's exit, if it needs one. False if the whole item must be examined instead.
static bool offerPair(const Search *search, GzPair *pair, GzSeparation now) {
  GzMover *mover = search->mover;
  GzEntry entry = {0};
  GzCause cause = classify(mover, pair, now, &entry);
  bool overlaps = now.distance < -pair->slop / 4, struck = cause == GZ_STRUCK,
       oneWay = gzItem(mover->world, pair->neighbour->id)->isOneWay;
  if ((!overlaps && !struck) || (oneWay && !search->withOneWays)) return true;
  if (isUnclear(mover, pair, now, cause, entry.normal)) return false;
  GzVec side = chooseSide(pair, now, cause, entry.normal);
  double need = -gzPieceSeparationAlong(pair->a, pair->b, pair->shift, side);
  if (need <= pair->slop / 4) return true;
  // A piece that swept right through must keep a depth below 0, or it would be dropped as rounding.
  GzExit exit = {.at = gzMeetingOf(pair, side, -need),
                 .place = gzRestAgainst(pair, side, gzAlong(mover->body.position, side, need)),
                 .cause = cause,
                 .time = struck ? entry.deep : 0,
                 .depth = overlaps ? -now.distance : gzMin(-now.distance, -pair->slop),
                 .piece = pair->piece,
                 .squeezes =
                     struck || cause == GZ_PINNED || cameToBody(mover, pair->neighbour->id)};
  bool passes = oneWay && !admit(mover, pair, &exit, &entry);
  // A strike that passes is still offered, so that offerDepartedTiles looks for the true face.
  if (struck || !passes) offer(mover, (GzOffer){exit, *pair->b, pair->neighbour->shift, passes});
  return true;
}

// ---- Exits from pieces that the body is no longer in

// Offers the faces that an item has swept over the body. False if there are none.
static bool offerSwept(const Search *search, uint32_t id) {
  GzMover *mover = search->mover;
  GzRigidMotion motion = gzPlannedMotion(mover->plan, id, mover->since);
  size_t before = mover->work->exits.count;
  if (gzIsAtRest(motion)) return false;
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
    offerPair(search, &pair, gzPieceSeparation(pair.a, pair.b, pair.shift));
  }
  gzForgetNeighbours(mover);
  return mover->work->exits.count > before;
}

// Whether an item shares a platform with a striker, among the first so many offers.
static bool isOfStriker(const GzMover *mover, size_t offers, uint32_t id) {
  for (const GzOffer *next = mover->work->exits.data; offers-- > 0; next++)
    if (next->exit.cause == GZ_STRUCK && gzOnSamePlatform(mover, next->exit.at.other, id))
      return true;
  return false;
}

// Tile A of a lift rises into the body, and slides on until the body is in tile B. B struck with
// its buried side. The true face is the top of A, which the body has left, so A must make an offer
// too.
static GZ_NOINLINE void offerDepartedTiles(const Search *search) {
  GzMover *mover = search->mover;
  size_t offers = mover->work->exits.count;
  double slip = -1;
  for (size_t i = 0; i < offers; i++) {
    const GzExit *exit = &mover->work->exits.data[i].exit;
    if (exit->cause != GZ_STRUCK) continue;
    GzVec shift =
        gzShiftAt(gzPlannedMotion(mover->plan, exit->at.other, mover->since), exit->at.point);
    slip = gzMax(slip, gzLength(gzSub(shift, gzSub(mover->body.position, mover->start))));
  }
  if (slip < 0) return;
  GzPair pair;
  for (GzPiecePairs it =
           gzIteratePiecePairs(mover, gzVec(0, 0), gzMin(2 * slip, gzBodySize(&mover->body)));
       gzNextPiecePair(mover, &it, &pair);) {
    if (!isOfStriker(mover, offers, pair.neighbour->id)) continue;
    GzSeparation now = gzPieceSeparation(pair.a, pair.b, pair.shift);
    if (now.distance >= -pair.slop / 4 && gzIsSolid(gzResponseTo(mover, pair.neighbour)))
      offerPair(search, &pair, now);
  }
}

// ---- The exit from a whole item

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
  // A corner that only touches may be in by a rounding, so four points round it must all be.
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
  GzMeetingPoint at = {.normal = separation.normal,
                       .point = gzBoxCenter(gzBodyAabb(&mover->body)),
                       .other = neighbour->id,
                       .response = (GzResponse)neighbour->response};
  return (GzExit){.at = at,
                  .place = gzAlong(mover->body.position, separation.normal, -separation.distance),
                  .cause = pinned ? GZ_PINNED : GZ_PLACED,
                  .depth = -separation.distance,
                  .piece = GZ_NO_ITEM,
                  .squeezes = pinned || cameToBody(mover, neighbour->id)};
}

// The shortest way out. That needs the body's shape where it is, rather than at the origin.
static bool findWholeExit(GzMover *mover, const GzNeighbour *neighbour, bool pinned, GzExit *exit) {
  GzSeparation separation;
  GzSmallShape first, second;
  GzShape *shape = mover->body.shape;
  GzItem item = *gzItem(mover->world, mover->id);
  GzVec position = gzSub(mover->body.position, neighbour->shift);
  double angle = gzItemAngle(&item);
  shape ? (void)gzSetPose(shape, position, angle) : (void)(item.plain[0] = position);
  const GzShape *own = shape ? shape : gzItemShape(&item, &first),
                *other = gzNeighbourShape(mover, neighbour->id, &second);
  bool found = gzCheckMemory(mover->plan, GZ_RESERVE(&mover->world->allocator, &mover->work->trial,
                                                     gzSpareSize(own, other))) &&
               gzPenetration(own, other, (GzShape *)mover->work->trial.data, &separation);
  if (shape) gzSetPose(shape, gzVec(0, 0), angle);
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

static void recordCrossing(GzMover *mover, GzMeetingPoint at) {
  GzCollision *collision = gzRecord(mover, &at);
  if (collision) collision->overlaps = true;
}

// Replaces the offers of an item's pieces. The best evidence is a pin, then a strike, and then the
// shortest way. Only a strike gives a one-way item a hold.
static void offerWhole(const Search *search, GzNeighbour neighbour) {
  GzMover *mover = search->mover;
  GzWork *work = mover->work;
  GzExit exit;
  size_t kept = 0;
  for (size_t i = 0; i < work->exits.count; i++)
    if (work->exits.data[i].exit.at.other != neighbour.id)
      work->exits.data[kept++] = work->exits.data[i];
  work->exits.count = kept;
  if (neighbour.response == GZ_CROSS) {
    if (search->first && findWholeExit(mover, &neighbour, false, &exit))
      recordCrossing(mover, exit.at);
    return;
  }
  GzPins pins = findPins(mover, neighbour.id);
  if ((pins.count > 0 || !offerSwept(search, neighbour.id)) &&
      !gzItem(mover->world, neighbour.id)->isOneWay && !offerPins(mover, &neighbour, &pins) &&
      findWholeExit(mover, &neighbour, pins.count > 0, &exit))
    offer(mover, (GzOffer){.exit = exit});
}

// ---- Choosing among the offers

// By cause, then the earliest strike, then the deepest. Geometry breaks ties, not insertion.
static int byCause(const void *first, const void *second) {
  const GzExit *a = first, *b = second;
  int order = a->cause != b->cause ? (int)a->cause - (int)b->cause
                                   : gzCompare(gzVec(a->time, b->depth), gzVec(b->time, a->depth));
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
  // A tile that went right through is cleared only along an exit already taken from its platform.
  for (const GzExit *taken = mover->exits; taken < mover->exits + mover->exitCount; taken++)
    if (gzOnSamePlatform(mover, taken->at.other, exit->at.other) &&
        gzPieceSeparationAlong(own, &offered->piece, shift, taken->at.normal) >= -tolerance)
      return true;
  return false;
}

// Takes offers in order. If the exits so far free the body from one, it is a seam, and is skipped.
static void choose(GzMover *mover) {
  GzWork *work = mover->work;
  GzFace faces[GZ_MOST_PINS];
  GzSolution solution = {{0, 0}, {NULL, NULL}};
  if (work->exits.count > 1) qsort(work->exits.data, work->exits.count, sizeof(GzOffer), byCause);
  for (size_t i = 0; i < work->exits.count && mover->exitCount < GZ_MOST_PINS; i++) {
    const GzExit *exit = &work->exits.data[i].exit;
    if (work->exits.data[i].passes ||
        (mover->exitCount > 0 && clears(mover, &work->exits.data[i], solution.motion)))
      continue;
    int count = ++mover->exitCount;
    mover->exits[count - 1] = *exit;
    faces[count - 1] = gzPlane(exit->at.normal, -gzNeedOf(mover, exit), (uint32_t)count);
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

bool gzFindExits(GzMover *mover, bool first, bool withOneWays) {
  GzWork *work = mover->work;
  size_t collisions = work->collisions.count;
  Search search = {mover, first, withOneWays};
  GzPair pair;
  mover->exitCount = 0;
  work->exits.count = work->unclear.count = 0;
  // world:push promises to miss nothing, however fast or thin. An update strikes only what it lands
  // on.
  if (first && mover->shover && mover->shover->role == GZ_PUSHER)
    offerSwept(&search, mover->plan->pusher);
  for (GzPiecePairs it = gzIteratePiecePairs(mover, gzVec(0, 0), -mover->body.slop / 8);
       gzNextPiecePair(mover, &it, &pair);) {
    GzSeparation now = gzPieceSeparation(pair.a, pair.b, pair.shift);
    if (now.distance >= -pair.slop / 4) continue;
    GzResponse response = gzResponseTo(mover, pair.neighbour);
    if (response == GZ_CROSS && first && now.distance < -pair.slop - pair.skin)
      recordCrossing(mover, gzMeetingOf(&pair, now.normal, now.distance));
    if (gzIsSolid(response) && !offerPair(&search, &pair, now)) addUnclear(mover, pair.neighbour);
  }
  for (size_t i = 0; i < work->neighbours.count; i++) {
    GzNeighbour *neighbour = &work->neighbours.data[i];
    if ((neighbour->hollow || mover->body.pieceCount > 1) && neighbour->response != GZ_SKIP &&
        isBuried(mover, neighbour) && gzResponseTo(mover, neighbour) != GZ_SKIP)
      addUnclear(mover, neighbour);
  }
  for (size_t i = 0; i < work->unclear.count; i++) offerWhole(&search, work->unclear.data[i]);
  if (work->collisions.count > collisions) gzSortCollisions(mover, collisions);
  if (work->exits.count == 0) return false;
  mover->overlaps = false;
  for (size_t i = 0; i < work->exits.count; i++)
    mover->overlaps |= work->exits.data[i].exit.depth > 0;
  if (first) offerDepartedTiles(&search);
  choose(mover);
  return mover->exitCount > 0;
}
