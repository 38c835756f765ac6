// The order of a world's records: layers, keys, items and characters.
#include "world.h"
#include "character.h"

enum { CONVERTED = 8, LEAST_ITEM_BYTES = 45 };

static GzText streamText(GzStream *bytes, GzText text) {
  text.data = gzStreamText(bytes, text.data, &text.length);
  return text;
}

static void streamName(GzWorldStream *stream, size_t index) {
  if (stream->bytes.input)
    gzAddName(stream, streamText(&stream->bytes, (GzText){0}));
  else
    streamText(&stream->bytes, stream->work->names.data[index]);
}

// Each name follows a 1, and a 0 ends the list.
static void streamNames(GzWorldStream *stream) {
  for (size_t i = 0; gzStreamInteger(&stream->bytes, i < stream->work->names.count, 1); i++)
    streamName(stream, i);
}

static void streamKey(GzWorldStream *stream, const GzStoreHost *host, uint32_t id) {
  GzStream *bytes = &stream->bytes;
  GzStoredKey key = {0};
  if (!bytes->input) host->key(stream, id, &key);
  int tag = (int)gzStreamInteger(bytes, key.kind + key.converted * CONVERTED, 1);
  if (!gzRequire(bytes, (tag & ~CONVERTED) <= GZ_FALSE_KEY, "a key is of no known kind")) return;
  key.kind = tag & ~CONVERTED;
  key.converted = tag & CONVERTED;
  if (key.kind == GZ_WHOLE_KEY) key.whole = (int64_t)gzStreamInteger(bytes, (uint64_t)key.whole, 8);
  if (key.kind == GZ_NUMBER_KEY) key.number = gzStreamDouble(bytes, key.number);
  if (key.kind == GZ_TEXT_KEY) key.text = streamText(bytes, key.text);
  if (gzRequire(bytes, !isnan(key.number), "a key is NaN") && bytes->input)
    host->key(stream, id, &key);
}

static void streamFilter(GzWorldStream *stream, const GzStoreHost *host, uint32_t id,
                         GzCharacter *character) {
  GzStream *bytes = &stream->bytes;
  GzStoredFilter filter = {.ignored = GZ_NO_RANK};
  stream->work->names.count = 0;
  if (!bytes->input) host->character(stream, id, character, &filter);
  if (bytes->fault) return;
  filter.kind = gzStreamFew(bytes, filter.kind, GZ_LAYER_LIST);
  character->layers = gzStreamInteger(bytes, character->layers, 8);
  if (filter.kind == GZ_ONE_LAYER) streamName(stream, 0);
  if (filter.kind == GZ_LAYER_LIST) {
    streamNames(stream);
    filter.sensors = gzStreamFew(bytes, filter.sensors, GZ_YES);
    filter.touching = gzStreamFew(bytes, filter.touching, GZ_YES);
    filter.ignored = gzStreamRank(stream, filter.ignored);
  }
  if (bytes->input && !bytes->fault) host->character(stream, id, character, &filter);
}

static void writeCharacters(GzWorldStream *stream, const GzStoreHost *host) {
  for (uint32_t place = 0; place < stream->count; place++) {
    uint32_t id = gzIdAt(stream, place);
    GzCharacter *character = gzCharacterOf(gzItem(stream->world, id));
    if (!character) continue;
    gzStreamRank(stream, gzRank(stream->world, id));
    gzStreamCharacter(stream, character);
    if (!stream->bytes.hashes) streamFilter(stream, host, id, character);
  }
  gzStreamRank(stream, GZ_NO_RANK);
}

static void readCharacters(GzWorldStream *stream, const GzStoreHost *host) {
  for (uint64_t rank; (rank = gzStreamRank(stream, 0)) != GZ_NO_RANK;) {
    GzCharacter character = gzNewCharacter(gzDefaultCharacterOptions);
    uint32_t id = gzIdOf((uint32_t)rank);
    gzRequire(&stream->bytes,
              !gzCharacterOf(gzItem(stream->world, id)) && !gzIsBody(gzItem(stream->world, id)),
              "an item has two characters, or is a body too");
    gzStreamCharacter(stream, &character);
    streamFilter(stream, host, id, &character);
  }
}

void gzStreamWorld(GzWorldStream *stream, const GzStoreHost *host) {
  GzStream *bytes = &stream->bytes;
  stream->work->names.count = 0;
  if (!bytes->input) gzOrderItems(stream), host->layers(stream);
  streamNames(stream);
  size_t layers = stream->work->names.count;
  if (gzRequire(bytes, layers <= GZ_MAX_LAYERS, "its layers are too many") && bytes->input)
    host->layers(stream);
  stream->count = gzStreamCount(bytes, stream->count, LEAST_ITEM_BYTES);
  gzRequire(bytes, stream->count <= GZ_MAX_IDS, "it has too many items");
  for (uint32_t place = 0; place < stream->count && !bytes->hashes && !bytes->fault; place++)
    streamKey(stream, host, gzIdAt(stream, place));
  if (bytes->fault) return;
  gzStreamItems(stream, layers);
  bytes->input ? readCharacters(stream, host) : writeCharacters(stream, host);
}
