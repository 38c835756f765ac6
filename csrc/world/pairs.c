// Every pair of items that intersect.
#include "../base/sort.h"
#include "../collide/all_pairs.h"
#include "../collide/overlap.h"
#include "overlaps.h"

typedef struct {
  GzSearch search;
  GzWorld *world;
  GzFilter *a, *b;
  GzArray *pairs; // of GzIdPair
  GzStatus status;
  size_t tested;
  uint32_t from;    // the item whose partners are sought
  uint64_t sources; // the layers of all such items, when each may find the others
} PairHunt;

static bool inLayers(const PairHunt *hunt, uint32_t id, uint64_t layers) {
  return layers >> gzItem(hunt->world, id)->leaf.group & 1;
}

static bool consider(PairHunt *hunt, uint32_t one, uint32_t other) {
  const GzWorld *world = hunt->world;
  if (++hunt->tested > GZ_MAX_BOX_PAIRS) hunt->status = GZ_TOO_MUCH_WORK;
  bool inOrder = gzItem(world, one)->order < gzItem(world, other)->order;
  GzIdPair pair = {inOrder ? one : other, inOrder ? other : one};
  bool forward = inLayers(hunt, pair.a, hunt->a->layers) && inLayers(hunt, pair.b, hunt->b->layers);
  bool backward =
      inLayers(hunt, pair.b, hunt->a->layers) && inLayers(hunt, pair.a, hunt->b->layers);
  GzSmallShape first, second;
  if (!(forward || backward) || !gzIntersects(gzItemShape(gzItem(world, pair.a), &first),
                                              gzItemShape(gzItem(world, pair.b), &second)))
    return hunt->status == GZ_OK;
  if (!(forward && gzAccepts(hunt->a, pair.a) && gzAccepts(hunt->b, pair.b))) {
    pair = (GzIdPair){pair.b, pair.a};
    if (!(backward && gzAccepts(hunt->a, pair.a) && gzAccepts(hunt->b, pair.b)))
      return hunt->status == GZ_OK;
  }
  GzIdPair *slot = gzAppend(&hunt->world->allocator, hunt->pairs, sizeof pair);
  if (slot) *slot = pair;
  if (!slot || hunt->pairs->count > GZ_MAX_RESULTS)
    hunt->status = slot ? GZ_TOO_MANY_RESULTS : GZ_NO_MEMORY;
  return hunt->status == GZ_OK;
}

static bool considerBatch(void *context, const GzIdPair *pairs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!consider(context, pairs[i].a, pairs[i].b)) return false;
  return true;
}

static bool considerPartner(GzSearch *search, uint32_t id) {
  PairHunt *hunt = (PairHunt *)search;
  // Of two items that would each find the other, only one does.
  bool mutual = inLayers(hunt, id, hunt->sources) && inLayers(hunt, hunt->from, search->groups);
  return (mutual && id >= hunt->from) || consider(hunt, hunt->from, id);
}

// Visits items, and hunts for the partners of each in some of the trees.
typedef struct {
  GzSearch search;
  PairHunt *hunt;
  int homes;
} Roster;

static bool huntFrom(GzSearch *search, uint32_t id) {
  Roster *roster = (Roster *)search;
  PairHunt *hunt = roster->hunt;
  const GzWorld *world = hunt->world;
  GzBox box = gzItemCover(gzItem(world, id));
  hunt->from = id;
  for (const GzLiveTree *home = world->homes; home < world->homes + roster->homes; home++)
    if (home->count > 0 && !world->kernels->box(&home->tree, &box, &hunt->search)) return false;
  return true;
}

static size_t countIn(const GzWorld *world, uint64_t layers) {
  size_t count = 0;
  for (; layers; layers &= layers - 1) count += world->layerSizes[gzLowestBit(layers)];
  return count;
}

static void findPairs(PairHunt *hunt) {
  const GzWorld *world = hunt->world;
  uint64_t a = hunt->a->layers, b = hunt->b->layers;
  size_t inA = countIn(world, a), inB = countIn(world, b);
  // Unless the filters take most items, pairs within a crowd that neither wants must cost nothing.
  if (4 * countIn(world, a & b) < 3 * (size_t)world->count) {
    hunt->sources = inA < inB ? a : b;
    hunt->search.groups = inA < inB ? b : a;
    gzSearchBox(world, gzEverywhere(),
                &(Roster){{huntFrom, hunt->sources, 0}, hunt, GZ_HOMES}.search);
    return;
  }
  GzBox everywhere = gzEverywhere();
  for (int home = 0; home < GZ_HOMES && hunt->status == GZ_OK; home++) {
    const GzTree *tree = &world->homes[home].tree;
    if (world->homes[home].count == 0 || !world->kernels->pairs(tree, considerBatch, hunt))
      continue;
    if (home > GZ_MOVING || (home == GZ_MOVING && world->homes[GZ_SETTLED].count > 0))
      world->kernels->box(tree, &everywhere, &(Roster){{huntFrom, a | b, 0}, hunt, home}.search);
  }
}

// A stable sort by one item of each pair.
static void sortPairs(const GzWorld *world, const GzIdPair *from, GzIdPair *to, uint64_t *keys,
                      size_t count, bool byFirst) {
  for (size_t i = 0; i < count; i++)
    keys[i] = (uint64_t)gzItem(world, byFirst ? from[i].a : from[i].b)->order << GZ_ID_BITS | i;
  gzSortKeys(keys, keys + count, count, GZ_ID_BITS);
  for (size_t i = 0; i < count; i++) to[i] = from[gzIdOf((uint32_t)keys[i])];
}

GzStatus gzQueryPairs(GzWorld *world, GzWork *work, GzFilter *a, GzFilter *b) {
  PairHunt hunt = {
      {considerPartner, a->layers | b->layers, 0}, world, a, b, &work->results, GZ_OK, 0, 0, 0};
  work->results.count = 0;
  findPairs(&hunt);
  size_t count = work->results.count;
  if (hunt.status != GZ_OK) return hunt.status;
  if (!gzReserve(&world->allocator, &work->found, count, sizeof(GzIdPair)) ||
      !gzReserve(&world->allocator, &work->spare, 2 * count, sizeof(uint64_t)))
    return GZ_NO_MEMORY;
  if (count > 1) {
    sortPairs(world, work->results.data, work->found.data, work->spare.data, count, false);
    sortPairs(world, work->found.data, work->results.data, work->spare.data, count, true);
  }
  work->results.count *= 2;
  return GZ_OK;
}
