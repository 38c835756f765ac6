// Collects the ids of a world's items that change, for something that follows the world.
#ifndef GZ_OBSERVER_H
#define GZ_OBSERVER_H

#include "../base/memory.h"

typedef struct GzObserver {
  GzIds changed;
  GZ_ARRAY(bool) listed; // by id
  GzAllocator *allocator;
  struct GzObserver *next;
  uint64_t layers; // that it wants to hear of
  bool lost;       // it has missed something, and must start again
} GzObserver;

// It cannot fail: one that has no memory is lost.
void gzNotifyObservers(GzObserver *first, uint32_t id, int layer);

void gzForgetChanges(GzObserver *observer);

// Takes it out of a list, and frees its memory.
void gzStopObserving(GzObserver **first, GzObserver *observer);

#endif
