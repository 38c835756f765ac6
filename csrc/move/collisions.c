// Keeps the list of collisions in order, and free of repeats.
#include "advance.h"

GzCollision *gzRecord(GzMover *mover, const GzMeetingPoint *at) {
  GzWork *work = mover->work;
  if (work->collisions.count == GZ_MAX_IDS) {
    mover->plan->status = GZ_TOO_MANY_RESULTS;
    return NULL;
  }
  GzCollision *slot = gzAppend(&mover->world->allocator, &work->collisions.raw, sizeof *slot);
  if (!gzCheckMemory(mover->plan, slot)) return NULL;
  *slot = (GzCollision){.at = *at,
                        .touch = mover->body.position,
                        .time = mover->time,
                        .rank = gzRank(mover->world, at->other)};
  return slot;
}

// The normal settles ties between pieces of one item, as qsort need not keep their order.
static int byTime(const void *first, const void *second) {
  const GzCollision *a = first, *b = second;
  if (a->time != b->time) return gzSign(a->time - b->time);
  if (a->rank != b->rank) return a->rank > b->rank ? 1 : -1;
  int order = gzCompare(a->at.normal, b->at.normal);
  if (order == 0) order = gzCompare(a->at.point, b->at.point);
  return order ? order : (a->at.part - b->at.part) * 65536 + a->at.otherPart - b->at.otherPart;
}

void gzSortCollisions(const GzMover *mover, size_t first) {
  size_t count = mover->work->collisions.count - first;
  if (count > 1) qsort(mover->work->collisions.data + first, count, sizeof(GzCollision), byTime);
}

void gzSetTime(GzMover *mover, size_t first, double time) {
  mover->time = time;
  for (size_t i = first; i < mover->work->collisions.count; i++)
    mover->work->collisions.data[i].time = time;
}

void gzDropRepeatedCollisions(GzMover *mover) {
  GzCollision *collisions = mover->work->collisions.data;
  size_t count = mover->work->collisions.count, kept = 0;
  if (count < 2) return;
  for (const GzCollision *next = collisions; next < collisions + count; next++) {
    GzItem *other = gzItem(mover->world, next->at.other);
    bool repeated =
        other->marked && (next->at.response == GZ_CROSS || next->at.response == GZ_SHOVE);
    // A body that is sent off again may come back to the very same place.
    bool leaves = next->at.response == GZ_BOUNCE || next->at.response == GZ_CUSTOM;
    for (size_t i = kept; other->marked && !repeated && i-- > 0;)
      repeated = collisions[i].at.other == next->at.other &&
                 (!leaves || collisions[i].time == next->time) &&
                 gzMaxAbs(gzSub(collisions[i].touch, next->touch)) <= gzNearness(mover) &&
                 gzSameNormal(collisions[i].at.normal, next->at.normal);
    other->marked = true;
    if (!repeated) collisions[kept++] = *next;
  }
  for (size_t i = 0; i < kept; i++) gzItem(mover->world, collisions[i].at.other)->marked = false;
  mover->work->collisions.count = kept;
}

void gzRecordEntry(GzMover *mover, GzPair *pair, GzVec motion, const GzEntry *entry,
                   double duration) {
  pair->shift = gzAlong(pair->shift, motion, entry->t);
  GzMeetingPoint at = gzMeetingOf(pair, entry->normal, 0);
  GzCollision *collision = gzRecord(mover, &at);
  if (!collision) return;
  collision->touch = gzAlong(collision->touch, motion, entry->t);
  collision->time += entry->t * duration;
}
