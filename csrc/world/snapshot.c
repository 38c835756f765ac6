// Copies items out and back. The trees are not saved: a restored item is moved or queued in them as
// an updated one is, and no result depends on their shape.
#include "snapshot.h"

static size_t shapeSizeOf(const GzItem *item) {
  return item->storage == GZ_WHOLE_SHAPE ? gzShapeSize(item->shape) : 0;
}

GZ_INLINE bool append(GzSnapshot *snapshot, const void *data, size_t size) {
  size_t start = snapshot->bytes.count, end = start + (size + 7) / 8 * 8;
  if (!GZ_RESERVE(&snapshot->allocator, &snapshot->bytes, end)) return false;
  memcpy(snapshot->bytes.data + start, data, size);
  snapshot->bytes.count = end;
  return true;
}

// There is room in the list of items.
GZ_INLINE bool saveItem(const GzWorld *world, uint32_t id, GzSnapshot *snapshot) {
  const GzItem *item = gzItem(world, id);
  const GzItemState *state = item->state;
  snapshot->items.data[snapshot->items.count++] = (GzSavedItem){*item, snapshot->bytes.count, id};
  return (!state || append(snapshot, state, sizeof *state)) &&
         (!state || !state->memory || append(snapshot, state->memory, sizeof *state->memory)) &&
         (item->storage != GZ_WHOLE_SHAPE || append(snapshot, item->shape, shapeSizeOf(item)));
}

// An item with pointers to what was saved of it.
typedef struct {
  const GzItemState *state;
  const GzBodyMemory *memory;
  const GzShape *shape;
} Parts;

GZ_INLINE Parts partsOf(const GzRestoration *step) {
  Parts parts = {NULL, NULL, NULL};
  const GzItem *item = step->source ? &step->saved->item : NULL;
  if (!item || (!item->state && item->storage != GZ_WHOLE_SHAPE)) return parts;
  const char *next = step->source->bytes.data + step->saved->offset;
  if (item->state)
    parts.state = (const GzItemState *)next, next += (sizeof *parts.state + 7) / 8 * 8;
  if (parts.state && parts.state->memory)
    parts.memory = (const GzBodyMemory *)next, next += (sizeof *parts.memory + 7) / 8 * 8;
  if (item->storage == GZ_WHOLE_SHAPE) parts.shape = (const GzShape *)next;
  return parts;
}

static bool startSaving(const GzWorld *world, GzSnapshot *snapshot, size_t items) {
  snapshot->items.count = snapshot->bytes.count = 0;
  snapshot->slots = world->items.count;
  snapshot->count = world->count;
  snapshot->vacancy = world->vacancy;
  snapshot->added = world->added;
  snapshot->clock = world->clock;
  snapshot->plannedAt = world->plannedAt;
  snapshot->steppedAt = world->steppedAt;
  snapshot->gravity = world->gravity;
  return GZ_RESERVE(&snapshot->allocator, &snapshot->items, items);
}

bool gzSaveBase(const GzWorld *world, GzSnapshot *base) {
  bool saved = startSaving(world, base, world->items.count);
  for (uint32_t id = 0; saved && id < world->items.count; id++) saved = saveItem(world, id, base);
  return saved;
}

bool gzTrackChanges(GzWorld *world) {
  if (!GZ_RESERVE(&world->allocator, &world->changed, world->items.count)) return false;
  world->tracks = true;
  world->changed.count = world->wasted = 0;
  for (uint32_t id = 0; id < world->items.count; id++) gzItem(world, id)->changed = false;
  return true;
}

bool gzSaveChanges(GzWorld *world, GzSnapshot *snapshot) {
  size_t still = 0;
  bool saved = startSaving(world, snapshot, world->changed.count);
  for (size_t i = 0; saved && i < world->changed.count; i++) {
    GzItem *item = gzItem(world, world->changed.data[i]);
    still += !item->fresh;
    item->fresh = false;
    saved = saveItem(world, world->changed.data[i], snapshot);
  }
  // Two saves with no change between are no sign of what stays still.
  if (world->savedAt != world->clock) world->wasted += still;
  world->savedAt = world->clock;
  return saved;
}

bool gzListRestorations(GzWorld *world, const GzSnapshot *base, const GzSnapshot *snapshot,
                        bool sameBase) {
  GzAllocator *allocator = &world->allocator;
  GzWork *work = &world->work.first;
  size_t live = world->items.count, slots = live > snapshot->slots ? live : snapshot->slots,
         others = sameBase ? world->changed.count : slots;
  if (!GZ_RESERVE(allocator, &world->items, slots)) return false;
  // The items may have moved in memory.
  world->stale = true;
  if (!GZ_RESERVE(allocator, &world->changed, slots) ||
      !GZ_RESERVE(allocator, &work->restorations, snapshot->items.count + others))
    return false;
  GzItem *items = world->items.data;
  GzRestoration *steps = work->restorations.data;
  size_t count = 0;
  for (size_t id = live; id < slots; id++) items[id] = (GzItem){0};
  for (; count < snapshot->items.count; count++) {
    const GzSavedItem *saved = &snapshot->items.data[count];
    items[saved->id].marked = true;
    steps[count] = (GzRestoration){.id = saved->id, .source = snapshot, .saved = saved};
  }
  for (size_t i = 0; i < others; i++) {
    uint32_t id = sameBase ? world->changed.data[i] : (uint32_t)i;
    if (items[id].marked) continue;
    steps[count++] = id < base->slots
                         ? (GzRestoration){.id = id, .source = base, .saved = &base->items.data[id]}
                         : (GzRestoration){.id = id};
  }
  for (size_t i = 0; i < snapshot->items.count; i++) items[steps[i].id].marked = false;
  work->restorations.count = count;
  return true;
}

GZ_INLINE bool allocateFor(GzWorld *world, GzRestoration *step) {
  GzAllocator *allocator = &world->allocator;
  const GzItem *item = &world->items.data[step->id];
  Parts parts = partsOf(step);
  return (!parts.shape || gzShapeSize(parts.shape) == shapeSizeOf(item) ||
          (step->shape = gzAllocate(allocator, gzShapeSize(parts.shape)))) &&
         (!parts.state || item->state ||
          (step->state = gzAllocate(allocator, sizeof *step->state))) &&
         (!parts.memory || (item->state && item->state->memory) ||
          (step->memory = gzAllocate(allocator, sizeof *step->memory)));
}

bool gzPrepareRestore(GzWorld *world) {
  GzRestoration *steps = world->work.first.restorations.data;
  size_t count = world->work.first.restorations.count, arrivals[GZ_TREES] = {0};
  bool enough = true;
  for (size_t i = 0; enough && i < count; i++) {
    enough = allocateFor(world, &steps[i]);
    if (steps[i].source) arrivals[steps[i].saved->item.tree]++;
  }
  enough = enough && gzMakeRoomForBodies(world, arrivals[GZ_BODY_TREE]);
  for (int tree = 0; enough && tree < GZ_TREES; tree++)
    enough = GZ_RESERVE(&world->allocator, &world->waiting[tree],
                        world->waiting[tree].count + arrivals[tree]);
  for (size_t i = 0; !enough && i < count; i++) {
    const GzShape *saved = partsOf(&steps[i]).shape;
    if (saved) gzFree(&world->allocator, steps[i].shape, gzShapeSize(saved));
    gzFree(&world->allocator, steps[i].state, sizeof *steps[i].state);
    gzFree(&world->allocator, steps[i].memory, sizeof *steps[i].memory);
  }
  return enough;
}

// Whether the item can keep its place in its tree, perhaps with a new box.
GZ_INLINE bool keepsPlace(const GzItem *item, const GzItem *saved) {
  return item->storage != GZ_VACANT && saved->storage != GZ_VACANT && item->tree == saved->tree &&
         item->leaf.layer == saved->leaf.layer &&
         (gzIsMobile(item) ||
          (item->storage == saved->storage && item->storage != GZ_WHOLE_SHAPE &&
           gzEqual(item->plain[0], saved->plain[0]) && gzEqual(item->plain[1], saved->plain[1])));
}

GZ_INLINE void restoreItem(GzWorld *world, const GzRestoration *step) {
  GzAllocator *allocator = &world->allocator;
  GzItem *item = gzItem(world, step->id), next = step->source ? step->saved->item : (GzItem){0};
  Parts parts = partsOf(step);
  bool stays = keepsPlace(item, &next), wasBody = item->storage != GZ_VACANT && gzIsBody(item),
       isBody = next.storage != GZ_VACANT && gzIsBody(&next),
       sameBody = wasBody && isBody && item->order == next.order;
  if (!stays && item->storage != GZ_VACANT) gzUnindexItem(world, item);

  GzShape *shape = item->storage == GZ_WHOLE_SHAPE ? item->shape : NULL;
  GzBodyMemory *memory = item->state ? item->state->memory : NULL;
  if (shape && (!parts.shape || step->shape)) gzFree(allocator, shape, gzShapeSize(shape));
  if (memory && !parts.memory) gzFree(allocator, memory, sizeof *memory);
  if (item->state && !parts.state) gzFree(allocator, item->state, sizeof *item->state);
  if (parts.shape)
    next.shape = memcpy(step->shape ? step->shape : shape, parts.shape, gzShapeSize(parts.shape));
  if (parts.state) {
    next.state = step->state ? step->state : item->state;
    *next.state = *parts.state;
  }
  if (parts.memory) {
    next.state->memory = step->memory ? step->memory : memory;
    *next.state->memory = *parts.memory;
  }
  if (stays) memcpy(&next.leaf, &item->leaf, sizeof next.leaf);
  next.waiting = stays && item->waiting;
  next.changed = false;
  *item = next;
  if (stays) gzNotify(world, item);
  world->bodiesChanged |= wasBody && !sameBody;
  if (isBody && !sameBody) gzListBody(world, step->id);

  if (stays && gzIsMobile(item) && !item->waiting && !gzMoveInTree(world, item, gzItemAabb(item))) {
    gzUnindexItem(world, item);
    stays = false;
  }
  if (!stays && item->storage != GZ_VACANT) gzIndexItem(world, step->id, item->tree);
}

void gzRestore(GzWorld *world, const GzSnapshot *snapshot) {
  const GzWork *work = &world->work.first;
  if (snapshot->slots > world->items.count) world->items.count = snapshot->slots;
  for (size_t i = 0; i < work->restorations.count; i++)
    restoreItem(world, &work->restorations.data[i]);
  world->items.count = snapshot->slots;
  world->count = snapshot->count;
  world->vacancy = snapshot->vacancy;
  world->added = snapshot->added;
  world->clock = snapshot->clock;
  world->plannedAt = snapshot->plannedAt;
  world->steppedAt = snapshot->steppedAt;
  world->gravity = snapshot->gravity;
  world->tracks = true;
  world->changed.count = 0;
  for (size_t i = 0; i < snapshot->items.count; i++)
    gzNoteChange(world, snapshot->items.data[i].id);
}

void gzFreeSnapshot(GzSnapshot *snapshot) {
  gzFreeArray(&snapshot->allocator, &snapshot->items.raw);
  gzFreeArray(&snapshot->allocator, &snapshot->bytes.raw);
}
