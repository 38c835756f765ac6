// A list of observers, each with a set of ids.
#include "observer.h"

static bool addChange(GzObserver *observer, uint32_t id) {
  while (observer->listed.count <= id)
    if (!GZ_PUSH(observer->allocator, &observer->listed, false)) return false;
  return observer->listed.data[id] ||
         (observer->listed.data[id] = GZ_PUSH(observer->allocator, &observer->changed, id));
}

void gzNotifyObservers(GzObserver *first, uint32_t id, int layer) {
  for (GzObserver *observer = first; observer; observer = observer->next)
    if (observer->layers >> layer & 1 && !observer->lost) observer->lost = !addChange(observer, id);
}

void gzForgetChanges(GzObserver *observer) {
  while (observer->changed.count > 0)
    observer->listed.data[observer->changed.data[--observer->changed.count]] = false;
  observer->lost = false;
}

void gzStopObserving(GzObserver **first, GzObserver *observer) {
  while (*first != observer) first = &(*first)->next;
  *first = observer->next;
  GZ_FREE_ARRAYS(observer->allocator, &observer->changed.raw, &observer->listed.raw);
}
