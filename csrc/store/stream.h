// The bytes of the stored format (docs/format.md). One function describes each record, and reads
// or writes it according to the stream, so the two cannot drift apart.
#ifndef GZ_STREAM_H
#define GZ_STREAM_H

#include "../base/memory.h"
#include "../base/options.h"

enum { GZ_FORMAT_VERSION = 2 };
typedef enum { GZ_STORED_SHAPE = 1, GZ_STORED_WORLD } GzStoredKind;

// A writer with too little room only counts. A reader that has failed gives zeros from then on.
typedef struct {
  const uint8_t *input; // or NULL, to write
  uint8_t *output;
  size_t at, size;
  int version; // of the format. A reader has that of its string, and skips what came later
  bool hashes;
  uint64_t hash;
  const char *fault; // the first, or NULL
} GzStream;

#define GZ_HASH_START 0xcbf29ce484222325u
#define GZ_NO_MEMORY_FAULT "not enough memory"

GZ_INLINE bool gzRequire(GzStream *stream, bool condition, const char *fault) {
  if (!condition && !stream->fault) stream->fault = fault;
  return !stream->fault;
}

// Each of these writes its argument, or reads, and gives the value.
uint64_t gzStreamInteger(GzStream *stream, uint64_t value, int bytes);
// Any double at all.
double gzStreamDouble(GzStream *stream, double value);
// One that a call would take.
double gzStreamNumber(GzStream *stream, double value);
GzVec gzStreamVec(GzStream *stream, GzVec value);
// What graze has worked out from a few of those, as a posed point is. It is within
// GZ_LARGEST_POSED.
double gzStreamSum(GzStream *stream, double value);
GzVec gzStreamVecSum(GzStream *stream, GzVec value);
// A unit vector, or zero.
GzVec gzStreamDirection(GzStream *stream, GzVec value);
// How many things follow, each of at least so many bytes.
uint32_t gzStreamCount(GzStream *stream, size_t count, size_t leastBytes);
// A count of one byte, up to a limit.
int gzStreamFew(GzStream *stream, int count, int most);
// What is read stays in the input.
const char *gzStreamText(GzStream *stream, const char *text, size_t *length);

// A row of a table of options. One that the string is too old to have keeps its value.
void gzStreamOption(GzStream *stream, const GzOption *option, void *options);
void gzStreamOptions(GzStream *stream, const GzOption *table, void *options);

GZ_INLINE GzStream gzStartWriter(uint8_t *output, size_t size) {
  return (GzStream){.output = output, .size = size, .version = GZ_FORMAT_VERSION};
}

// What stands before and after a body. A writer's `size` is that of the whole string.
void gzWriteHeader(GzStream *stream, GzStoredKind kind);
void gzWriteTrailer(GzStream *stream);
// Checks a whole string, and makes a reader of its body.
GzStoredKind gzOpenStream(GzStream *stream, const char *text, size_t length);

#endif
