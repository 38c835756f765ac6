// A world in the stored format. Its names, keys and filters are the host's values, so the host
// converts those.
#ifndef GZ_STORED_WORLD_H
#define GZ_STORED_WORLD_H

#include "items.h"

typedef struct GzText {
  const char *data;
  size_t length;
} GzText;

// An item's value. The numbers of the kinds, here and below, are the format's.
typedef struct {
  enum { GZ_TRUE_KEY, GZ_WHOLE_KEY, GZ_NUMBER_KEY, GZ_TEXT_KEY, GZ_FALSE_KEY } kind;
  bool converted; // it came from toKey
  int64_t whole;
  double number;
  GzText text;
} GzStoredKey;

typedef enum { GZ_ABSENT, GZ_NO, GZ_YES } GzStoredFlag;

// Its layers are the work's `names`.
typedef struct {
  enum { GZ_NO_FILTER, GZ_ONE_LAYER, GZ_LAYER_LIST } kind;
  GzStoredFlag sensors, touching;
  uint64_t ignored; // a rank
} GzStoredFilter;

// A writer calls each of these to fill in a value, and a reader calls it to hand one over.
typedef struct {
  void (*layers)(GzWorldStream *stream); // the work's `names`, by number
  void (*key)(GzWorldStream *stream, uint32_t id, GzStoredKey *key);
  void (*character)(GzWorldStream *stream, uint32_t id, const GzCharacter *character,
                    GzStoredFilter *filter);
} GzStoreHost;

GZ_INLINE void gzAddName(GzWorldStream *stream, GzText name) {
  gzRequire(&stream->bytes, GZ_PUSH(&stream->world->allocator, &stream->work->names, name),
            GZ_NO_MEMORY_FAULT);
}

// A reader fills its world, which is new. A writer that hashes leaves out keys and filters.
void gzStreamWorld(GzWorldStream *stream, const GzStoreHost *host);

#endif
