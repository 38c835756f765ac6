// What is at a place in a world. These see sensors and one-way shapes too.
#ifndef GZ_OVERLAPS_H
#define GZ_OVERLAPS_H

#include "../collide/capsule.h"
#include "world.h"

// Fills work->ids, in order of insertion. With no shape, it lists every item.
GzStatus gzQueryShape(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape);

// Fills work->pairs, in order of insertion of the first and then the
// second. The first passes `a` and the second `b`.
GzStatus gzQueryPairs(GzWorld *world, GzWork *work, GzFilter *a, GzFilter *b);

// Fills work->meetings, in order of insertion. With `asCast`, it takes the items that stop a cast.
GzStatus gzFindMeetings(GzWorld *world, GzWork *work, GzFilter *filter, const GzShape *shape,
                        bool asCast);

// Fills work->contacts with an item's deepest contact with each other item, in order of insertion.
GzStatus gzItemContacts(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id);

// The nearest item, or GZ_NO_ITEM. The point on it is `onB`.
uint32_t gzNearestItem(const GzWorld *world, GzFilter *filter, GzVec point, GzNearest *nearest);

// Fills work->hits with up to `count` items, nearest first. Each has its distance as its t.
GzStatus gzNearestItems(GzWorld *world, GzWork *work, GzFilter *filter, GzVec point, size_t count,
                        double maxDistance);

// Fills `found` with the uint64_t ranks of the items of these layers that a search reaches.
typedef struct {
  GzSearch search;
  GzWorld *world;
  GzKeys *found;
  bool failed;
} GzGather;

GzGather gzStartGather(GzWorld *world, uint64_t layers, GzKeys *found);
// Puts the ranks in order. False when there was no memory.
bool gzFinishGather(GzGather *gather);

#endif
