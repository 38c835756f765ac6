// Every pair of items that intersect.
#include "../base/sort.h"
#include "../collide/all_pairs.h"
#include "../collide/overlap.h"
#include "../collide/touch.h"
#include "overlaps.h"

typedef struct {
  GzSearch search;
  GzWorld *world;
  GzFilter *a, *b;
  GzWork *work;
  GzStatus status;
  size_t tested;
  uint32_t from;    // the item whose partners are sought
  uint64_t sources; // the layers of all such items, when each may find the others
} PairQuery;

static bool inLayers(const PairQuery *query, uint32_t id, uint64_t layers) {
  return layers >> gzItem(query->world, id)->leaf.layer & 1;
}

static bool meet(const PairQuery *query, const GzShape *a, const GzShape *b) {
  if (!query->a->skipsTouches && !query->b->skipsTouches) return gzIntersects(a, b);
  return gzOverlaps(a, b, gzMin(gzTouchDepth(a, b), gzTouchDepth(b, a)));
}

static bool consider(PairQuery *query, uint32_t one, uint32_t other) {
  const GzWorld *world = query->world;
  if (++query->tested > GZ_MAX_BOX_PAIRS) query->status = GZ_TOO_MUCH_WORK;
  bool inOrder = gzItem(world, one)->order < gzItem(world, other)->order;
  GzIdPair pair = {inOrder ? one : other, inOrder ? other : one};
  bool forward =
      inLayers(query, pair.a, query->a->layers) && inLayers(query, pair.b, query->b->layers);
  bool backward =
      inLayers(query, pair.b, query->a->layers) && inLayers(query, pair.a, query->b->layers);
  GzSmallShape first, second;
  if (!(forward || backward) || !meet(query, gzItemShape(gzItem(world, pair.a), &first),
                                      gzItemShape(gzItem(world, pair.b), &second)))
    return query->status == GZ_OK;
  if (!(forward && gzAccepts(world, query->a, pair.a) && gzAccepts(world, query->b, pair.b))) {
    pair = (GzIdPair){pair.b, pair.a};
    if (!(backward && gzAccepts(world, query->a, pair.a) && gzAccepts(world, query->b, pair.b)))
      return query->status == GZ_OK;
  }
  if (!GZ_PUSH(&query->world->allocator, &query->work->pairs, pair)) query->status = GZ_NO_MEMORY;
  if (query->work->pairs.count > GZ_MAX_RESULTS) query->status = GZ_TOO_MANY_RESULTS;
  return query->status == GZ_OK;
}

static bool considerBatch(void *context, const GzIdPair *pairs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!consider(context, pairs[i].a, pairs[i].b)) return false;
  return true;
}

static bool considerPartner(GzSearch *search, uint32_t id) {
  PairQuery *query = (PairQuery *)search;
  // Of two items that would each find the other, only one does.
  bool mutual = inLayers(query, id, query->sources) && inLayers(query, query->from, search->layers);
  return (mutual && id >= query->from) || consider(query, query->from, id);
}

// Visits items, and searches for the partners of each in some of the trees.
typedef struct {
  GzSearch search;
  PairQuery *query;
  int trees;
} ItemSearch;

static bool findPartners(GzSearch *search, uint32_t id) {
  ItemSearch *items = (ItemSearch *)search;
  PairQuery *query = items->query;
  const GzWorld *world = query->world;
  GzBox box = gzItemAabb(gzItem(world, id));
  query->from = id;
  for (int i = 0; i < items->trees && world->searched[i]; i++)
    if (!world->kernels->box(&world->searched[i]->tree, &box, &query->search)) return false;
  return true;
}

static size_t countIn(const GzWorld *world, uint64_t layers) {
  size_t count = 0;
  for (; layers; layers &= layers - 1) count += world->layerSizes[gzLowestBit(layers)];
  return count;
}

static void findPairs(PairQuery *query) {
  const GzWorld *world = query->world;
  uint64_t a = query->a->layers, b = query->b->layers;
  size_t inA = countIn(world, a), inB = countIn(world, b);
  // When the filters leave out many items, search from the smaller side, so that pairs among the
  // items left out cost nothing.
  if (4 * countIn(world, a & b) < 3 * (size_t)world->count) {
    query->sources = inA < inB ? a : b;
    query->search.layers = inA < inB ? b : a;
    gzSearchBox(
        world, gzEverywhere(),
        &(ItemSearch){{findPartners, query->sources, 0}, query, GZ_TREES * GZ_ZONES}.search);
    return;
  }
  GzBox everywhere = gzEverywhere();
  for (int i = 0; world->searched[i] && query->status == GZ_OK; i++) {
    const GzTree *tree = &world->searched[i]->tree;
    if (world->kernels->pairs(tree, considerBatch, query) && i > 0)
      world->kernels->box(tree, &everywhere,
                          &(ItemSearch){{findPartners, a | b, 0}, query, i}.search);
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
  PairQuery query = {
      {considerPartner, a->layers | b->layers, 0}, world, a, b, work, GZ_OK, 0, 0, 0};
  work->pairs.count = 0;
  findPairs(&query);
  size_t count = work->pairs.count;
  if (query.status != GZ_OK) return query.status;
  if (!GZ_RESERVE(&world->allocator, &work->sortedPairs, count) ||
      !GZ_RESERVE(&world->allocator, &work->keys, 2 * count))
    return GZ_NO_MEMORY;
  if (count > 1) {
    sortPairs(world, work->pairs.data, work->sortedPairs.data, work->keys.data, count, false);
    sortPairs(world, work->sortedPairs.data, work->pairs.data, work->keys.data, count, true);
  }
  return GZ_OK;
}
