// A body's options, and what a step remembers of it.
#include "items.h"

static void streamContact(GzWorldStream *stream, GzRememberedContact *contact) {
  contact->other = gzStreamRank(stream, contact->other);
  GzVec force = gzStreamVecSum(&stream->bytes, gzVec(contact->push, contact->rub));
  contact->push = (float)fabs(force.x);
  contact->rub = (float)force.y;
}

void gzStreamBody(GzWorldStream *stream, GzDynamics *body) {
  GzStream *bytes = &stream->bytes;
  gzStreamOptions(bytes, gzBodyOptionTable, &body->options);
  body->filter.kind = gzStreamFew(bytes, body->filter.kind, GZ_LISTED_LAYERS);
  body->filter.layers = gzStreamInteger(bytes, body->filter.layers, 8);
  body->velocity = gzStreamVec(bytes, body->velocity);
  body->rest.time = gzStreamNumber(bytes, body->rest.time);
  body->rest.island = gzStreamRank(stream, body->rest.island);
  body->rest.islandSize = (uint32_t)gzStreamInteger(bytes, body->rest.islandSize, 4);
  body->rest.surroundings = gzStreamInteger(bytes, body->rest.surroundings, 8);
  body->contactCount = (uint8_t)gzStreamFew(bytes, body->contactCount, GZ_REMEMBERED_CONTACTS);
  for (int i = 0; i < body->contactCount; i++) {
    body->sides[i] = (uint8_t)gzStreamInteger(bytes, body->sides[i], 1);
    streamContact(stream, &body->contacts[i]);
  }
}
