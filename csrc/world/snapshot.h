// Saving a world's items, and putting them back. A base has every item. A snapshot has only those
// that have changed since its base, which the world keeps a list of.
#ifndef GZ_SNAPSHOT_H
#define GZ_SNAPSHOT_H

#include "world.h"

// An item's pointers only say whether it has a shape, state or memory. Those follow it in the
// bytes.
typedef struct {
  GzItem item;
  size_t offset;
  uint32_t id;
} GzSavedItem;

// All zero, but for the allocator, is empty.
typedef struct {
  GzAllocator allocator;
  GZ_ARRAY(GzSavedItem) items;
  GzShapeBuffer bytes;
  size_t slots;
  uint32_t count, vacancy;
  uint64_t added, clock, plannedAt, steppedAt;
  GzVec gravity;
} GzSnapshot;

// One step of a restore, with the memory that it needs.
typedef struct GzRestoration {
  uint32_t id;
  const GzSnapshot *source; // or NULL, for an id that was never used
  const GzSavedItem *saved;
  GzShape *shape;
  GzItemState *state;
  GzBodyMemory *memory;
} GzRestoration;

// Whether there is no base, or saving what has long been still has cost more than a new one would.
GZ_INLINE bool gzNeedsBase(const GzWorld *world) {
  return !world->tracks || world->wasted > 4 * world->items.count + 4096;
}

// These give false when there is no memory.
bool gzSaveBase(const GzWorld *world, GzSnapshot *base);
// Starts the list of changes afresh, from a base that has just been saved.
bool gzTrackChanges(GzWorld *world);
bool gzSaveChanges(GzWorld *world, GzSnapshot *snapshot);

// A restore goes in steps, so that it can fail with nothing changed. The first lists the work's
// `restorations`. `sameBase` is whether the world's changes are from this base.
bool gzListRestorations(GzWorld *world, const GzSnapshot *base, const GzSnapshot *snapshot,
                        bool sameBase);
// If this succeeds, gzRestore must follow.
bool gzPrepareRestore(GzWorld *world);
void gzRestore(GzWorld *world, const GzSnapshot *snapshot);

void gzFreeSnapshot(GzSnapshot *snapshot);

#endif
