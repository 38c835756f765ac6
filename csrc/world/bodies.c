// The world's list of its bodies. An item that becomes one is added, and the rest is put right
// lazily.
#include "../base/sort.h"
#include "world.h"

bool gzTidyBodies(GzWorld *world) {
  GzKeys *bodies = &world->bodies;
  if (!world->bodiesChanged) return true;
  if (!GZ_RESERVE(&world->allocator, bodies, 2 * bodies->count)) return false;
  size_t kept = 0;
  if (bodies->count > 1) gzSortKeys(bodies->data, bodies->data + bodies->count, bodies->count, 0);
  for (size_t i = 0; i < bodies->count; i++) {
    uint64_t rank = bodies->data[i];
    if (gzHasRank(world, rank) && gzIsBody(gzItem(world, gzIdOf((uint32_t)rank))) &&
        (kept == 0 || bodies->data[kept - 1] != rank))
      bodies->data[kept++] = rank;
  }
  bodies->count = kept;
  world->bodiesChanged = false;
  return true;
}

bool gzMakeRoomForBodies(GzWorld *world, size_t count) {
  enum { LEAST_WORTH_TIDYING = 64 };
  bool bloated = world->bodies.count > 2 * (size_t)world->count + LEAST_WORTH_TIDYING;
  return count == 0 || ((!bloated || gzTidyBodies(world)) &&
                        GZ_RESERVE(&world->allocator, &world->bodies, world->bodies.count + count));
}

void gzListBody(GzWorld *world, uint32_t id) {
  GZ_ASSERT((world->bodies.count + 1) * sizeof(uint64_t) <= world->bodies.bytes);
  world->bodies.data[world->bodies.count++] = gzRank(world, id);
  world->bodiesChanged = true;
}

uint64_t gzLayersOfBodyFilters(const GzWorld *world) {
  uint64_t layers = 0;
  for (size_t i = 0; i < world->bodies.count; i++) {
    uint64_t rank = world->bodies.data[i];
    const GzItem *item = gzHasRank(world, rank) ? gzItem(world, gzIdOf((uint32_t)rank)) : NULL;
    if (item && gzIsBody(item) && gzDynamicsOf(item)->filter.kind != GZ_EVERY_LAYER)
      layers |= gzDynamicsOf(item)->filter.layers;
  }
  return layers;
}
