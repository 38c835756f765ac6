// Little-endian integers and IEEE doubles, under an FNV-1a hash.
#include "stream.h"

// As in PNG, these bytes show up a transfer as text.
static const uint8_t signature[] = {0x89, 'g', 'r', 'a', 'z', 'e', '\r', '\n'};
enum { HEADER = sizeof signature + 8 + 2 + 1, TRAILER = 8 };

static uint64_t hashOf(uint64_t hash, const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) hash = (hash ^ bytes[i]) * 0x100000001b3u;
  return hash;
}

GZ_INLINE void put(GzStream *stream, const uint8_t *bytes, size_t count) {
  if (stream->hashes) stream->hash = hashOf(stream->hash, bytes, count);
  if (stream->at + count <= stream->size) memcpy(stream->output + stream->at, bytes, count);
  stream->at += count;
}

GZ_INLINE const uint8_t *take(GzStream *stream, size_t count) {
  if (!gzRequire(stream, count <= stream->size - stream->at, "a record runs past the end"))
    return NULL;
  stream->at += count;
  return stream->input + stream->at - count;
}

GZ_INLINE uint64_t integer(GzStream *stream, uint64_t value, int bytes) {
  if (!stream->input) {
    uint8_t digits[8];
    GZ_UNROLL
    for (int i = 0; i < 8; i++) digits[i] = (uint8_t)(value >> 8 * i);
    put(stream, digits, (size_t)bytes);
    return value;
  }
  const uint8_t *digits = take(stream, (size_t)bytes);
  value = 0;
  for (int i = 0; digits && i < bytes; i++) value |= (uint64_t)digits[i] << 8 * i;
  return value;
}

uint64_t gzStreamInteger(GzStream *stream, uint64_t value, int bytes) {
  return integer(stream, value, bytes);
}

// No call can tell -0 from 0, so neither can a checksum.
double gzStreamDouble(GzStream *stream, double value) {
  uint64_t bits;
  value += 0.0;
  memcpy(&bits, &value, sizeof bits);
  bits = integer(stream, bits, 8);
  memcpy(&value, &bits, sizeof bits);
  return value;
}

static double streamWithin(GzStream *stream, double value, double limit) {
  value = gzStreamDouble(stream, value);
  return !stream->input || gzRequire(stream, fabs(value) <= limit, "a number is out of range")
             ? value
             : 0;
}

double gzStreamNumber(GzStream *stream, double value) {
  return streamWithin(stream, value, GZ_LARGEST);
}
double gzStreamSum(GzStream *stream, double value) {
  return streamWithin(stream, value, GZ_LARGEST_POSED);
}

GzVec gzStreamVec(GzStream *stream, GzVec value) {
  value.x = gzStreamNumber(stream, value.x);
  value.y = gzStreamNumber(stream, value.y);
  return value;
}

GzVec gzStreamVecSum(GzStream *stream, GzVec value) {
  value.x = gzStreamSum(stream, value.x);
  value.y = gzStreamSum(stream, value.y);
  return value;
}

GzVec gzStreamDirection(GzStream *stream, GzVec value) {
  value = gzStreamVec(stream, value);
  if (stream->input)
    gzRequire(stream, gzIsZero(value) || fabs(gzDot(value, value) - 1) <= GZ_SLOPE_ERROR,
              "a direction is not of unit length");
  return value;
}

uint32_t gzStreamCount(GzStream *stream, size_t count, size_t leastBytes) {
  count = (size_t)integer(stream, count, 4);
  return !stream->input || gzRequire(stream, count <= (stream->size - stream->at) / leastBytes,
                                     "a count is more than the string can hold")
             ? (uint32_t)count
             : 0;
}

int gzStreamFew(GzStream *stream, int count, int most) {
  count = (int)gzStreamInteger(stream, (uint64_t)count, 1);
  return gzRequire(stream, count <= most, "a list is too long") ? count : 0;
}

const char *gzStreamText(GzStream *stream, const char *text, size_t *length) {
  *length = gzStreamCount(stream, *length, 1);
  if (!stream->input) put(stream, (const uint8_t *)text, *length);
  return !stream->input ? text : stream->fault ? "" : (const char *)take(stream, *length);
}

static double streamSize(GzStream *stream, GzOptionKind kind, double value) {
  value = gzStreamNumber(stream, value);
  bool valid = kind == GZ_POSITIVE_NUMBER ? value >= GZ_SMALLEST
                                          : kind == GZ_NUMBER || value >= 0 ||
                                                (kind == GZ_OPTIONAL_SIZE && value == GZ_UNSET);
  gzRequire(stream, valid, "an option is out of range");
  return value;
}

void gzStreamOption(GzStream *stream, const GzOption *option, void *options) {
  void *field = gzOptionIn(options, option);
  // A checksum has a slope as its rotation already.
  if (stream->version < option->version || (stream->hashes && option->kind == GZ_SLOPE)) return;
  if (option->kind == GZ_FLAG)
    *(bool *)field = integer(stream, *(bool *)field, 1);
  else if (option->kind == GZ_DIRECTION)
    *(GzVec *)field = gzStreamDirection(stream, *(GzVec *)field);
  else if (option->kind == GZ_VECTOR)
    *(GzVec *)field = gzStreamVec(stream, *(GzVec *)field);
  else
    *(double *)field = streamSize(stream, option->kind, *(double *)field);
}

void gzStreamOptions(GzStream *stream, const GzOption *table, void *options) {
  for (; table->name; table++) gzStreamOption(stream, table, options);
}

void gzWriteHeader(GzStream *stream, GzStoredKind kind) {
  put(stream, signature, sizeof signature);
  integer(stream, stream->size, 8);
  integer(stream, GZ_FORMAT_VERSION, 2);
  integer(stream, kind, 1);
}

void gzWriteTrailer(GzStream *stream) {
  integer(stream,
          stream->at <= stream->size ? hashOf(GZ_HASH_START, stream->output, stream->at) : 0,
          TRAILER);
}

GzStoredKind gzOpenStream(GzStream *stream, const char *text, size_t length) {
  *stream = (GzStream){.input = (const uint8_t *)text, .size = length};
  gzRequire(stream,
            length > 0 &&
                !memcmp(text, signature, length < sizeof signature ? length : sizeof signature),
            "the string is not graze's, or was not kept as binary");
  gzRequire(stream, length >= HEADER + TRAILER, "the string is cut short");
  take(stream, sizeof signature);
  gzRequire(stream, integer(stream, 0, 8) <= length, "the string is cut short");
  uint64_t version = integer(stream, 0, 2), kind = integer(stream, 0, 1);
  if (stream->fault) return GZ_STORED_SHAPE;
  GzStream trailer = {.input = stream->input, .at = length - TRAILER, .size = length};
  stream->size -= TRAILER;
  gzRequire(stream,
            integer(&trailer, 0, TRAILER) == hashOf(GZ_HASH_START, stream->input, stream->size),
            "the string is damaged: its checksum is wrong");
  gzRequire(stream, version <= GZ_FORMAT_VERSION, "the string is from a newer release of graze");
  gzRequire(stream, version > 0 && (kind == GZ_STORED_SHAPE || kind == GZ_STORED_WORLD),
            "the string is damaged: it holds neither a shape nor a world");
  stream->version = (int)version;
  return (GzStoredKind)kind;
}
