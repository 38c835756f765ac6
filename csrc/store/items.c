// What the game gave for each item, and what the mover remembers of it. The second is written only
// where it is not what a new item would have, so a wall takes few bytes.
#include "items.h"
#include "../base/sort.h"
#include "shapes.h"

enum {
  SENSOR = 1,
  MOVED = 2,
  ONE_WAY = 4,
  ATTACHED = 8,
  TRAIL = 16,
  MEMORY = 32,
  FRAME = 64,
  MORE_FLAGS = 128,
  SURFACE = 256,
  BODY = 512
};
GZ_STATIC_ASSERT(StoredStorage, GZ_PLAIN_SEGMENT == 1 && GZ_PLAIN_BOX == 3 && GZ_WHOLE_SHAPE == 4);

void gzOrderItems(GzWorldStream *stream) {
  GzWorld *world = stream->world;
  GzWork *work = stream->work;
  stream->count = 0;
  if (!gzRequire(&stream->bytes,
                 GZ_RESERVE(&world->allocator, &work->keys, 2 * (size_t)world->count) &&
                     GZ_RESERVE(&world->allocator, &work->ids, world->items.count),
                 GZ_NO_MEMORY_FAULT))
    return;
  for (uint32_t id = 0; id < world->items.count; id++)
    if (gzHasItem(world, id)) work->keys.data[stream->count++] = gzRank(world, id);
  if (stream->count > 1)
    gzSortKeys(work->keys.data, work->keys.data + stream->count, stream->count, GZ_ID_BITS);
  for (uint32_t place = 0; place < stream->count; place++)
    work->ids.data[gzIdAt(stream, place)] = place;
}

uint64_t gzStreamRank(GzWorldStream *stream, uint64_t rank) {
  GzStream *bytes = &stream->bytes;
  bool there = !bytes->input && gzHasRank(stream->world, rank);
  uint64_t place =
      gzStreamInteger(bytes, there ? stream->work->ids.data[gzIdOf((uint32_t)rank)] + 1 : 0, 4);
  if (!bytes->input) return rank;
  return gzRequire(bytes, place <= stream->count, "a record names an item that is not there") &&
                 place > 0
             ? (place - 1) << GZ_ID_BITS | (place - 1)
             : GZ_NO_RANK;
}

uint64_t gzStreamTime(GzWorldStream *stream, uint64_t time) {
  time = gzStreamInteger(&stream->bytes, time, 8);
  gzRequire(&stream->bytes, time <= stream->world->clock, "a time is in the future");
  return time;
}

static void streamMemory(GzWorldStream *stream, GzBodyMemory *memory) {
  GzStream *bytes = &stream->bytes;
  memory->carried = gzStreamVecSum(bytes, memory->carried);
  memory->ridden = gzStreamInteger(bytes, memory->ridden, 1);
  memory->pins.count = gzStreamFew(bytes, memory->pins.count, GZ_MOST_PINS);
  for (GzPin *pin = memory->pins.data; pin < memory->pins.data + memory->pins.count; pin++) {
    pin->rank = gzStreamRank(stream, pin->rank);
    pin->normal = gzStreamDirection(bytes, pin->normal);
    pin->point = gzStreamVecSum(bytes, pin->point);
  }
}

// A reader leaves the parent in `previousSibling`, to be linked when all the items are there.
static void streamState(GzWorldStream *stream, GzItemState *state, int flags) {
  GzStream *bytes = &stream->bytes;
  if (flags & ONE_WAY) state->oneWay = gzStreamDirection(bytes, state->oneWay);
  if (flags & ATTACHED) {
    uint64_t parent = gzStreamRank(stream, bytes->input ? 0 : gzRank(stream->world, state->parent));
    if (bytes->input && parent != GZ_NO_RANK) state->previousSibling = gzIdOf((uint32_t)parent);
    state->offset = gzStreamVecSum(bytes, state->offset);
    state->turn = gzStreamSum(bytes, state->turn);
  }
  if (flags & TRAIL) {
    state->motion.from = gzStreamVec(bytes, state->motion.from);
    state->motion.fromAngle = gzStreamNumber(bytes, state->motion.fromAngle);
    state->placedAt = gzStreamTime(stream, state->placedAt);
    state->movedAt = gzStreamTime(stream, state->movedAt);
  }
  if (flags & MEMORY) streamMemory(stream, state->memory);
  if (flags & FRAME) {
    state->motion.frame = gzStreamVecSum(bytes, state->motion.frame);
    state->motion.frameTurn = gzStreamNumber(bytes, state->motion.frameTurn);
    state->motion.teleportedAt = gzStreamTime(stream, state->motion.teleportedAt);
  }
  if (flags & SURFACE) gzStreamOptions(bytes, gzSurfaceOptionTable, &state->surface);
  if (flags & BODY) gzStreamBody(stream, &state->memory->body);
}

// A second byte follows only if it has a flag.
static int streamFlags(GzStream *bytes, int flags) {
  int low = (int)gzStreamInteger(bytes, (flags & 255) | (flags > 255) * MORE_FLAGS, 1);
  gzRequire(bytes, bytes->version >= 2 || low < FRAME, "an item has an unknown flag");
  return low & MORE_FLAGS ? low | (int)gzStreamInteger(bytes, (uint64_t)flags >> 8, 1) << 8 : low;
}

static int flagsOf(const GzItem *item) {
  const GzItemState *state = item->state;
  const GzBodyMemory *memory = state ? state->memory : NULL;
  bool trail = state && (state->placedAt != item->updatedAt || state->movedAt > 0 ||
                         !gzEqual(state->motion.from, gzItemPosition(item)) ||
                         state->motion.fromAngle != gzItemAngle(item));
  bool frame = state && (!gzIsZero(state->motion.frame) || state->motion.frameTurn != 0 ||
                         state->motion.teleportedAt > 0);
  return frame * FRAME | gzIsBody(item) * BODY |
         !gzAreDefaults(gzSurfaceOptionTable, gzSurfaceOf(item), &gzDefaultSurfaceOptions) *
             SURFACE |
         item->sensor * SENSOR | (item->tree == GZ_DYNAMIC_TREE) * MOVED |
         item->isOneWay * ONE_WAY | item->attached * ATTACHED | trail * TRAIL |
         (memory && (memory->character || memory->pins.count > 0)) * MEMORY;
}

static void writeItem(GzWorldStream *stream, GzItem *item) {
  GzStream *bytes = &stream->bytes;
  int flags = streamFlags(bytes, flagsOf(item));
  uint64_t fields[] = {item->leaf.layer, item->version, item->storage};
  for (int i = 0; i < 3; i++) gzStreamInteger(bytes, fields[i], 1);
  gzStreamTime(stream, item->updatedAt);
  if (item->storage == GZ_WHOLE_SHAPE)
    gzWriteShape(bytes, &stream->world->allocator, stream->work, item->shape);
  for (int i = 0; i < 2 && item->storage != GZ_WHOLE_SHAPE; i++) gzStreamVec(bytes, item->plain[i]);
  if (item->state) streamState(stream, item->state, flags);
}

static void readGeometry(GzWorldStream *stream, uint64_t storage, GzItem *item) {
  GzStream *bytes = &stream->bytes;
  if (storage == GZ_WHOLE_SHAPE) {
    const GzShape *shape = gzReadShape(bytes, &stream->world->allocator, stream->work);
    item->shape = shape ? gzAllocate(&stream->world->allocator, gzShapeSize(shape)) : NULL;
    if (!gzRequire(bytes, item->shape, GZ_NO_MEMORY_FAULT) || !shape || !item->shape) return;
    memcpy(item->shape, shape, gzShapeSize(shape));
    if (shape->form == GZ_FORM_UNBOUNDED) item->tree = GZ_UNBOUNDED_TREE;
  } else {
    for (int i = 0; i < 2; i++) item->plain[i] = gzFlushVec(gzStreamVec(bytes, gzVec(0, 0)));
    GzVec size = item->plain[1];
    if (!gzRequire(bytes,
                   storage == GZ_PLAIN_SEGMENT ||
                       (storage == GZ_PLAIN_BOX && gzMin(size.x, size.y) > 0) ||
                       (storage == GZ_PLAIN_CIRCLE && size.x == size.y && size.x >= 0),
                   "a shape's numbers do not suit its type"))
      return;
  }
  item->storage = storage & 7;
}

static void readItem(GzWorldStream *stream, size_t layers) {
  GzStream *bytes = &stream->bytes;
  GzWorld *world = stream->world;
  int flags = streamFlags(bytes, 0);
  uint64_t layer = gzStreamInteger(bytes, 0, 1), version = gzStreamInteger(bytes, 0, 1),
           storage = gzStreamInteger(bytes, 0, 1);
  GzItem *item = &world->items.data[world->items.count++];
  *item = (GzItem){.leaf = {.layer = (uint8_t)layer},
                   .order = world->added++,
                   .tree = flags & BODY    ? GZ_BODY_TREE
                           : flags & MOVED ? GZ_DYNAMIC_TREE
                                           : GZ_STATIC_TREE,
                   .sensor = flags & SENSOR,
                   .version = (uint8_t)version,
                   .updatedAt = gzStreamTime(stream, 0)};
  gzRequire(bytes, layer < layers, "a layer has no name");
  readGeometry(stream, storage, item);
  if (!gzRequire(bytes, !(flags & BODY) || (gzIsBody(item) && !(flags & ATTACHED)),
                 "a body is unbounded, or has a parent"))
    return;
  GzIds *waiting = &world->waiting[item->tree];
  if (!gzRequire(bytes,
                 GZ_RESERVE(&world->allocator, waiting, waiting->count + 1) &&
                     (flags <= SENSOR || gzGiveState(&world->allocator, item)) &&
                     (!(flags & (MEMORY | BODY)) || gzGiveMemory(&world->allocator, item)) &&
                     gzMakeRoomForBodies(world, !!(flags & BODY)),
                 GZ_NO_MEMORY_FAULT))
    return;
  if (item->state) streamState(stream, item->state, flags);
  item->isOneWay = item->state && !gzIsZero(item->state->oneWay);
  if (flags & BODY) gzListBody(world, world->count);
  gzIndexItem(world, world->count++, item->tree);
}

static void linkFamilies(GzWorldStream *stream) {
  GzWorld *world = stream->world;
  for (uint32_t id = 0; id < stream->count && !stream->bytes.fault; id++) {
    GzItemState *state = gzItem(world, id)->state, read;
    if (!state || state->previousSibling == GZ_NO_ITEM) continue;
    read = *state;
    const char *fault = gzCheckParent(world->items.data, id, read.previousSibling);
    if (!gzRequire(&stream->bytes, !fault, fault) ||
        !gzRequire(&stream->bytes,
                   gzGiveState(&world->allocator, gzItem(world, read.previousSibling)),
                   GZ_NO_MEMORY_FAULT))
      return;
    gzSetParent(world->items.data, id, read.previousSibling);
    state->offset = read.offset;
    state->turn = read.turn;
  }
}

void gzStreamItems(GzWorldStream *stream, size_t layers) {
  GzStream *bytes = &stream->bytes;
  GzWorld *world = stream->world;
  world->clock = gzStreamInteger(bytes, world->clock, 8);
  gzRequire(bytes, world->clock <= INT64_MAX, "a time is out of range");
  world->plannedAt = gzStreamTime(stream, world->plannedAt);
  // A world that has no use for these has the checksum that it had in version 1.
  if (bytes->version >= 2 &&
      (!bytes->hashes || !gzIsZero(world->gravity) || world->steppedAt > 0)) {
    world->gravity = gzStreamVec(bytes, world->gravity);
    world->steppedAt = gzStreamTime(stream, world->steppedAt);
  }
  gzRequire(bytes, GZ_RESERVE(&world->allocator, &world->items, stream->count), GZ_NO_MEMORY_FAULT);
  for (uint32_t place = 0; place < stream->count && !bytes->fault; place++)
    bytes->input ? readItem(stream, layers)
                 : writeItem(stream, gzItem(world, gzIdAt(stream, place)));
  if (bytes->input) linkFamilies(stream);
}
