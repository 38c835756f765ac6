// A world's items in the stored format. Items are stored in order of insertion, and
// name each other by their place in that.
#ifndef GZ_STORED_ITEMS_H
#define GZ_STORED_ITEMS_H

#include "../move/character.h"
#include "stream.h"

typedef struct {
  GzStream bytes;
  GzWorld *world;
  GzWork *work;
  uint32_t count; // of items
  void *host;
} GzWorldStream;

// For writing: puts the ids in the work's `keys`, in order, and each id's place in its `ids`.
void gzOrderItems(GzWorldStream *stream);
GZ_INLINE uint32_t gzIdAt(const GzWorldStream *stream, uint32_t place) {
  return stream->bytes.input ? place : gzIdOf((uint32_t)stream->work->keys.data[place]);
}

// The rank of an item, or GZ_NO_RANK.
uint64_t gzStreamRank(GzWorldStream *stream, uint64_t rank);
// A reading of the world's clock.
uint64_t gzStreamTime(GzWorldStream *stream, uint64_t time);
void gzStreamBody(GzWorldStream *stream, GzDynamics *body);
// A reader adds them to its world, which is new. So many `layers` have a name.
void gzStreamItems(GzWorldStream *stream, size_t layers);

#endif
