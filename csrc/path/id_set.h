// A set of small numbers that is emptied in the time that it took to fill.
#ifndef GZ_ID_SET_H
#define GZ_ID_SET_H

#include "../base/memory.h"

typedef struct {
  GZ_ARRAY(bool) has;
  GzIds members; // in the order that they were added
} GzIdSet;
#define GZ_ARRAYS_OF_SET(it) &(it).has.raw, &(it).members.raw

// Empties it, and makes room for the numbers below `limit`.
GZ_INLINE bool gzResetSet(GzJob *job, GzIdSet *set, size_t limit) {
  while (set->members.count > 0) set->has.data[set->members.data[--set->members.count]] = false;
  return limit <= set->has.count ? job->status == GZ_OK
                                 : GZ_FILL(job, &set->has, limit + limit / 8, 0);
}

// Gives whether the number is new to it.
GZ_INLINE bool gzAddToSet(GzJob *job, GzIdSet *set, uint32_t id) {
  if (set->has.data[id] ||
      !gzFailUnless(job, job->status == GZ_OK && GZ_PUSH(job->allocator, &set->members, id),
                    GZ_NO_MEMORY))
    return false;
  return set->has.data[id] = true;
}

#endif
