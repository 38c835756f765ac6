#include "mover.h"
#include "../query/contain.h"
#include "../query/overlap.h"
#include "../query/penetration.h"
#include "../shape/outline.h"
#include "../shape/pose.h"

// A leg is at most this many times the body's coordinates, so that one slop suits all of it.
enum { LONGEST_LEG = 16, SKIN_SLOPS = 8, MOST_DODGES = 16 };

static void measure(GzBody *body, double atLeast) {
  double scale = gzMax(gzBoxMagnitude(gzBoxShift(body->core, body->position)) + body->radius,
                       gzMagnitude(body->position));
  GzVec size = gzBoxSize(body->core);
  body->slop = 0x1p-42 * gzMax(scale, atLeast);
  body->thick =
      body->solid && gzMin(size.x, size.y) + 2 * body->radius > 4 * SKIN_SLOPS * body->slop;
  body->skin = body->thick && body->convex ? 0 : SKIN_SLOPS * body->slop;
}

void gzPlaceBody(GzMover *mover, GzVec position) {
  GzBody *body = &mover->body;
  position = gzBoxClamp((GzBox){{-GZ_LARGEST, -GZ_LARGEST}, {GZ_LARGEST, GZ_LARGEST}},
                        gzFlushVec(position));
  body->position = position;
  if (body->item.storage == GZ_WHOLE_SHAPE)
    gzSetPose(body->item.shape, position, gzItemAngle(&body->item));
  else
    body->item.plain[0] = position;
}

void gzRaiseSlop(GzMover *mover) { measure(&mover->body, 0x1p42 * mover->body.slop); }

void gzGoBack(GzMover *mover, GzMark mark) {
  gzPlaceBody(mover, mark.position);
  mover->work->results.count = mark.collisions;
  mover->time = mark.time;
}

static GZ_NOINLINE bool copyShape(GzMover *mover) {
  GzBody *body = &mover->body;
  bool whole = body->item.storage == GZ_WHOLE_SHAPE;
  GzDraft draft = gzItemDraft(&body->item);
  size_t size = whole ? gzShapeSize(body->item.shape) : gzDraftSize(&draft);
  if (!gzReserve(&mover->world->allocator, &mover->work->extra, size, 1)) return false;
  GzShape *shape = mover->work->extra.data;
  if (whole)
    memcpy(shape, body->item.shape, size);
  else
    gzRealize(&draft, shape);
  body->item.storage = GZ_WHOLE_SHAPE;
  body->item.shape = shape;
  GzVec position = body->position;
  gzPlaceBody(mover, gzVec(0, 0));
  bool rod = shape->form == GZ_ROD;
  body->core = rod ? gzBoxAround(shape->points[0], shape->points[1]) : gzBounds(shape);
  body->radius = rod ? shape->radius : 0;
  body->upright = shape->upright;
  body->convex = shape->convex;
  body->solid = shape->solid;
  gzPlaceBody(mover, position);
  return true;
}

typedef struct {
  GzSearch search;
  GzMover *mover;
} Gathering;

static bool addNeighbour(GzSearch *search, uint32_t id) {
  GzMover *mover = ((Gathering *)search)->mover;
  if (id == mover->id) return true;
  GzNeighbour *slot = gzAppend(&mover->world->allocator, &mover->work->found, sizeof *slot);
  if (slot)
    *slot = (GzNeighbour){gzItemCover(gzItem(mover->world, id)), id, -1};
  else
    mover->status = GZ_NO_MEMORY;
  return slot;
}

static void gather(GzMover *mover, GzVec motion) {
  Gathering gathering = {{addNeighbour, mover->filter->layers, 1}, mover};
  GzBox cover = gzBodyCover(&mover->body);
  double reach = gzMagnitude(motion), size = gzMagnitude(gzBoxSize(cover));
  mover->work->found.count = 0;
  if (reach > 4 * size) {
    mover->gathered = cover;
    gzSearchSweep(mover->world, cover, motion, &gathering.search);
  } else {
    // A margin spares a second search for most slides.
    mover->gathered = gzBoxGrow(gzBoxUnion(cover, gzBoxShift(cover, motion)),
                                4096 * mover->body.slop + reach / 4);
    gzSearchBox(mover->world, mover->gathered, &gathering.search);
  }
}

GzBox gzGatherNeighbours(GzMover *mover, GzVec motion, double shrink) {
  GzBox cover = gzBodyCover(&mover->body), swept = gzBoxUnion(cover, gzBoxShift(cover, motion)),
        known = mover->gathered;
  if ((swept.min.x < known.min.x) | (swept.min.y < known.min.y) | (swept.max.x > known.max.x) |
      (swept.max.y > known.max.y))
    gather(mover, motion);
  return gzBoxGrow(swept, -shrink);
}

// As much of a motion as one leg may take.
static double legFraction(const GzBody *body, GzVec motion) {
  double longest = LONGEST_LEG * 0x1p42 * body->slop, length = gzMagnitude(motion);
  return length > longest ? longest / length : 1;
}

void gzStartMover(GzMover *mover, GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id,
                  GzVec motion) {
  const GzItem *item = gzItem(world, id);
  bool circle = item->storage == GZ_PLAIN_CIRCLE;
  mover->world = world;
  mover->work = work;
  mover->filter = filter;
  mover->status = GZ_OK;
  mover->id = id;
  mover->ignored = GZ_NO_ITEM;
  mover->time = 0;
  mover->dropping = false;
  mover->body = (GzBody){*item,
                         gzItemPosition(item),
                         {{0, 0}, circle ? gzVec(0, 0) : item->plain[1]},
                         circle ? item->plain[1].x : 0,
                         0,
                         0,
                         true,
                         true,
                         true,
                         true};
  work->results.count = 0;
  if (!circle && item->storage != GZ_PLAIN_BOX && !copyShape(mover)) {
    mover->status = GZ_NO_MEMORY;
    return;
  }
  // A point at the origin has no size to set a scale by.
  bool sizeless = mover->body.radius == 0 && gzIsZero(gzBoxSize(mover->body.core));
  measure(&mover->body, sizeless ? 0x1p-10 : 0x1p50 * GZ_SMALLEST);
  gather(mover, gzScale(motion, legFraction(&mover->body, motion)));
}

GzStatus gzFinishMover(GzMover *mover) {
  GzCollision *collisions = mover->work->results.data;
  size_t count = mover->work->results.count, kept = 0;
  if (count < 2) return mover->status;
  for (size_t i = 0; i < count; i++) {
    GzItem *other = gzItem(mover->world, collisions[i].other);
    bool repeated = other->marked && collisions[i].response == GZ_CROSS;
    for (size_t j = kept; other->marked && !repeated && j-- > 0;)
      repeated =
          collisions[j].other == collisions[i].other &&
          gzMagnitude(gzSub(collisions[j].touch, collisions[i].touch)) <= 4096 * mover->body.slop &&
          gzDot(collisions[j].normal, collisions[i].normal) > 1 - 0x1p-40;
    other->marked = true;
    if (!repeated) collisions[kept++] = collisions[i];
  }
  for (size_t i = 0; i < kept; i++) gzItem(mover->world, collisions[i].other)->marked = false;
  mover->work->results.count = kept;
  return mover->status;
}

GzResponse gzResponseTo(GzMover *mover, GzNeighbour *neighbour) {
  GzFilter *filter = mover->filter;
  if (neighbour->response < 0)
    neighbour->response = (int)(filter->ask ? filter->ask(filter, neighbour->id)
                                : gzItem(mover->world, neighbour->id)->sensor ? GZ_CROSS
                                                                              : GZ_SLIDE);
  return (GzResponse)neighbour->response;
}

static void append(GzMover *mover, GzCollision collision) {
  GzCollision *slot = gzAppend(&mover->world->allocator, &mover->work->results, sizeof *slot);
  if (slot) *slot = collision;
  if (!slot || mover->work->results.count > GZ_MAX_IDS)
    mover->status = slot ? GZ_TOO_MANY_RESULTS : GZ_NO_MEMORY;
}

void gzRecord(GzMover *mover, const GzBlock *block, bool overlaps) {
  append(mover, (GzCollision){block->contact.normal, mover->body.position, block->contact.point,
                              mover->time, block->id, (uint8_t)block->response, overlaps});
}

// Whether pieces alone cannot tell which way is out.
static bool isBuried(const GzBody *body, const GzShape *own, const GzShape *other, double gap) {
  if (gzSkinAgainst(body, other) > 0) return gzIntersects(own, other);
  if (!body->convex)
    return gap < -64 * body->slop ||
           (other->form != GZ_ENDLESS && gzLocate(own, gzCenter(other)) == GZ_INSIDE);
  return other->solid && gzIsManyPieces(body, other) && gzLocate(other, gzCenter(own)) == GZ_INSIDE;
}

bool gzMeasureOverlap(GzMover *mover, uint32_t id, GzContact *contact) {
  const GzBody *body = &mover->body;
  const GzItem *item = gzItem(mover->world, id);
  *contact = (GzContact){.key = 0};
  bool overlaps = gzFindOverlap(body, item, contact);
  if (body->skin > 0 || item->storage == GZ_WHOLE_SHAPE) {
    GzSmallShape first, second;
    const GzShape *own = gzItemShape(&body->item, &first), *other = gzItemShape(item, &second);
    if (isBuried(body, own, other, contact->key)) {
      GzGap gap;
      if (!gzReserve(&mover->world->allocator, &mover->work->spare, gzSpareSize(own, other), 1)) {
        mover->status = GZ_NO_MEMORY;
        return false;
      }
      if (!gzPenetration(own, other, mover->work->spare.data, &gap)) return false;
      // A t of 1 says that the way out leads through the item itself.
      *contact = (GzContact){.key = gap.width - gzSkinAgainst(body, other),
                             .t = 1,
                             .normal = gap.normal,
                             .point = gzCenter(own),
                             .rest = NAN};
      return true;
    }
  }
  return overlaps;
}

// While a leg's crossings are sorted, `touch.x` holds each one's order of insertion.
static int byTime(const void *first, const void *second) {
  const GzCollision *a = first, *b = second;
  return gzSign(a->time != b->time ? a->time - b->time : a->touch.x - b->touch.x);
}

static void noteCrossings(GzMover *mover, GzBox swept, GzVec motion, double t, double share) {
  GzArray *results = &mover->work->results;
  size_t first = results->count;
  GzNeighbour *neighbours = mover->work->found.data;
  for (size_t i = 0; i < mover->work->found.count; i++) {
    if (neighbours[i].response != GZ_CROSS || !gzBoxesMeet(swept, neighbours[i].cover)) continue;
    const GzItem *item = gzItem(mover->world, neighbours[i].id);
    GzContact contact = {.key = INFINITY};
    if (gzFindEntry(&mover->body, item, gzScale(motion, t), false, &contact))
      append(mover, (GzCollision){contact.normal,
                                  {(double)item->order, 0},
                                  contact.point,
                                  contact.t * t,
                                  neighbours[i].id,
                                  GZ_CROSS,
                                  false});
  }
  GzCollision *collisions = results->data;
  if (results->count - first > 1)
    qsort(collisions + first, results->count - first, sizeof *collisions, byTime);
  for (size_t i = first; i < results->count; i++) {
    collisions[i].touch = gzAlong(mover->body.position, motion, collisions[i].time);
    collisions[i].time = mover->time + collisions[i].time * share;
  }
}

// `share` is how much of the whole move this leg is.
static bool runLeg(GzMover *mover, GzVec target, double share, GzBlock *block) {
  const GzBody *body = &mover->body;
  GzVec motion = gzSub(target, body->position);
  GzBox swept = gzGatherNeighbours(mover, motion, body->slop / 2);
  GzNeighbour *neighbours = mover->work->found.data;
  double tie = body->slop / 8 / gzMax(gzMagnitude(motion), body->slop);
  bool crosses = false;
  block->id = GZ_NO_ITEM;
  for (size_t i = 0; i < mover->work->found.count; i++) {
    GzNeighbour *neighbour = &neighbours[i];
    if (!gzBoxesMeet(swept, neighbour->cover) || neighbour->response == GZ_SKIP ||
        neighbour->id == mover->ignored)
      continue;
    bool first = block->id == GZ_NO_ITEM,
         older = !first && gzRank(mover->world, neighbour->id) < gzRank(mover->world, block->id);
    GzContact contact = {.key = first ? INFINITY : block->contact.key + (older ? tie : -tie)};
    if (!gzFindEntry(body, gzItem(mover->world, neighbour->id), motion, mover->dropping, &contact))
      continue;
    GzResponse response = gzResponseTo(mover, neighbour);
    crosses |= response == GZ_CROSS;
    if (response != GZ_SKIP && response != GZ_CROSS)
      *block = (GzBlock){contact, neighbour->id, response};
  }
  bool blocked = block->id != GZ_NO_ITEM;
  double t = blocked ? block->contact.t : 1;
  if (crosses) noteCrossings(mover, swept, motion, t, share);
  mover->time += t * share;
  if (blocked) {
    target = gzAlong(body->position, motion, t);
    if (!isnan(block->contact.rest))
      *(block->contact.normal.x == 0 ? &target.y : &target.x) = block->contact.rest;
  }
  gzPlaceBody(mover, target);
  return blocked;
}

// Farther out a skin is thicker. Left as near as it was, the body would lose its side to rounding.
static void restoreSkin(GzMover *mover) {
  GzBox cover = gzGatherNeighbours(mover, gzVec(0, 0), 0);
  GzContact deepest = {.key = 0};
  for (size_t i = 0; i < mover->work->found.count; i++) {
    GzNeighbour *neighbour = (GzNeighbour *)mover->work->found.data + i;
    GzContact contact = deepest;
    if (!gzBoxesMeet(cover, neighbour->cover) ||
        !gzFindOverlap(&mover->body, gzItem(mover->world, neighbour->id), &contact))
      continue;
    GzResponse response = gzResponseTo(mover, neighbour);
    if (contact.key > -mover->body.skin && response != GZ_SKIP && response != GZ_CROSS)
      deepest = contact;
  }
  runLeg(mover, gzAlong(mover->body.position, deepest.normal, -deepest.key), 0, &(GzBlock){0});
}

static bool runLegs(GzMover *mover, GzVec target, GzBlock *block) {
  GzBody *body = &mover->body;
  for (double done = 0; mover->status == GZ_OK;) {
    GzVec motion = gzSub(target, body->position), before = body->position;
    double part = legFraction(body, motion);
    if (runLeg(mover, part < 1 ? gzAlong(before, motion, part) : target, part * (1 - mover->time),
               block)) {
      block->contact.t = done + (1 - done) * part * block->contact.t;
      return true;
    }
    if (part == 1 || gzEqual(before, body->position)) break;
    done += (1 - done) * part;
    measure(body, 0x1p43 * body->slop);
    if (body->skin > 0) restoreSkin(mover);
  }
  return false;
}

// A skin catches on a corner that the body itself would only touch. Stepping aside gets past that,
// but not into a seam.
static bool dodge(GzMover *mover, GzVec *target) {
  GzMark mark = gzMark(mover);
  GzVec ahead = gzScale(gzUnit(gzSub(*target, mark.position)), mover->body.skin);
  for (int side = -2; side <= 2; side += 4) {
    GzVec aside = gzScale(gzPerp(ahead), side), beside = gzAdd(mark.position, aside);
    GzBlock block;
    if (!runLeg(mover, beside, 0, &block) &&
        !runLeg(mover, gzAlong(beside, ahead, 1024), 0, &block)) {
      *target = gzAdd(*target, aside);
      return true;
    }
    gzGoBack(mover, mark);
  }
  return false;
}

bool gzAdvance(GzMover *mover, GzVec target, GzBlock *block) {
  double done = 0;
  for (int dodges = 0; runLegs(mover, target, block); dodges++) {
    block->contact.t = done += (1 - done) * block->contact.t;
    bool grazed = mover->body.skin > 0 && block->contact.corner &&
                  gzMagnitude(gzSub(target, mover->body.position)) > 1024 * mover->body.skin;
    if (!grazed || mover->ignored != GZ_NO_ITEM || dodges == MOST_DODGES || !dodge(mover, &target))
      return true;
  }
  return false;
}
