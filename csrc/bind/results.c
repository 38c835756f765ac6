// The kinds of list that calls give, and how each is read from the work.
#include "call.h"

const char *const gzKindNames[] = {"hit", "out-of-range", "parallel", "collinear"};
const char *const gzResponseNames[GZ_RESPONSES] = {"slide", "touch", "bounce",
                                                   "cross", "push",  "custom"};
const char *const gzKeyNames[GZ_KEYS] = {"item",      "other",   "type",  "ti",       "overlaps",
                                         "normal",    "touch",   "point", "x",        "y",
                                         "nx",        "ny",      "t",     "depth",    "part",
                                         "otherPart", "crushed", "speed", "distance", "__call"};

// Defines a list of the work's `array`. The statements give the numbers of one `element`.
#define LIST(name, array, Element, kinds, keys, pool, ...)                                         \
  static size_t name##Count(const GzWork *work) { return work->array.count; }                      \
  static void name##Read(const GzWork *work, size_t index, double *numbers) {                      \
    GzCall writer, *call = &writer;                                                                \
    const Element *element = &work->array.data[index];                                             \
    call->results = numbers;                                                                       \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  const GzListType name = {kinds, name##Count, name##Read, keys, pool}

LIST(gzItemList, ids, uint32_t, "i", NULL, 0, gzGiveItem(call, *element));
LIST(gzPairList, pairs, GzIdPair, "ii", NULL, 0, gzGiveItem(call, element->a),
     gzGiveItem(call, element->b));
LIST(gzPointList, points, GzVec, "nn", NULL, 0, gzGiveVec(call, *element));

static size_t countTriangles(const GzWork *work) { return work->points.count / 3; }
static void readTriangle(const GzWork *work, size_t index, double *numbers) {
  GzCall writer = {.results = numbers};
  for (size_t i = 0; i < 3; i++) gzGiveVec(&writer, work->points.data[3 * index + i]);
}
const GzListType gzTriangleList = {"nnnnnn", countTriangles, readTriangle, NULL, 0};

static void giveHit(GzCall *call, const GzWorldHit *found) {
  gzGiveItem(call, gzIdOf((uint32_t)found->rank));
  gzGiveHit(call, &found->hit);
  gzGiveVec(call, gzVec(found->hit.part, found->hit.ownPart));
}

#define POINT_AND_NORMAL GZ_KEY_X, GZ_KEY_Y, GZ_KEY_NX, GZ_KEY_NY
#define PARTS GZ_KEY_OTHER_PART, GZ_KEY_PART
static const uint8_t hitKeys[] = {GZ_KEY_ITEM, POINT_AND_NORMAL, GZ_KEY_T, GZ_KEY_PART};
static const uint8_t castKeys[] = {GZ_KEY_ITEM, POINT_AND_NORMAL, GZ_KEY_T, PARTS};
LIST(gzHitList, hits, GzWorldHit, "innnnnk", hitKeys, GZ_HIT_POOL,
     gzGiveItem(call, gzIdOf((uint32_t)element->rank)), gzGiveHit(call, &element->hit),
     gzGive(call, element->hit.part));
LIST(gzCastList, hits, GzWorldHit, "innnnnkk", castKeys, GZ_CAST_POOL, giveHit(call, element));

static const uint8_t nearKeys[] = {GZ_KEY_ITEM, GZ_KEY_DISTANCE, GZ_KEY_X, GZ_KEY_Y};
LIST(gzNearList, hits, GzWorldHit, "innn", nearKeys, GZ_NEAR_POOL,
     gzGiveItem(call, gzIdOf((uint32_t)element->rank)), gzGive(call, element->hit.t),
     gzGiveVec(call, element->hit.point));

static void giveContact(GzCall *call, const GzContact *contact) {
  gzGiveVec(call, contact->point);
  gzGiveVec(call, contact->normal);
  gzGive(call, contact->depth);
  gzGiveVec(call, gzVec(contact->otherPart, contact->part));
}

static const uint8_t contactKeys[] = {GZ_KEY_OTHER, POINT_AND_NORMAL, GZ_KEY_DEPTH, PARTS};
LIST(gzContactList, contacts, GzContact, "nnnnnkk", contactKeys + 1, GZ_CONTACT_POOL,
     giveContact(call, element));
LIST(gzItemContactList, contacts, GzContact, "innnnnkk", contactKeys, GZ_ITEM_CONTACT_POOL,
     gzGiveItem(call, element->item), giveContact(call, element));

static void giveCollision(GzCall *call, const GzCollision *collision) {
  gzGiveItem(call, collision->at.other);
  gzGive(call, collision->at.response);
  gzGive(call, collision->time);
  gzGive(call, collision->overlaps);
  gzGiveVec(call, collision->at.normal);
  gzGiveVec(call, collision->touch);
  gzGiveVec(call, collision->at.point);
  gzGiveVec(call, gzVec(collision->at.otherPart, collision->at.part));
  gzGive(call, collision->crushed);
}

static const uint8_t collisionKeys[] = {GZ_KEY_ITEM,     GZ_KEY_OTHER,  GZ_KEY_TYPE,  GZ_KEY_TI,
                                        GZ_KEY_OVERLAPS, GZ_KEY_NORMAL, GZ_KEY_TOUCH, GZ_KEY_POINT,
                                        PARTS,           GZ_KEY_CRUSHED};
LIST(gzCollisionList, collisions, GzCollision, GZ_COLLISION_KINDS, collisionKeys, GZ_COLLISION_POOL,
     giveCollision(call, element));

static const uint8_t impactKeys[] = {GZ_KEY_ITEM, GZ_KEY_OTHER, POINT_AND_NORMAL, GZ_KEY_SPEED};
LIST(gzImpactList, impacts, GzImpact, "iinnnnn", impactKeys, GZ_IMPACT_POOL,
     gzGiveItem(call, element->item), gzGiveItem(call, element->other),
     gzGiveVec(call, element->point), gzGiveVec(call, element->normal),
     gzGive(call, element->speed));

// The first item in a plan is the pusher.
static size_t countShoved(const GzWork *work) { return work->planned.count - 1; }
static void readShoved(const GzWork *work, size_t index, double *numbers) {
  numbers[0] = gzSlotOf(work->planned.data[index + 1].id);
  numbers[1] = work->planned.data[index + 1].crushed;
}
static const uint8_t shovedKeys[] = {GZ_KEY_ITEM, GZ_KEY_CRUSHED};
const GzListType gzShovedList = {"ib", countShoved, readShoved, shovedKeys, GZ_SHOVED_POOL};
