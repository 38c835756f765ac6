// Puts a world's items in its trees, which are brought up to date before a query.
#include "world.h"

// Within this of a tree's origin, floats are a sixteenth of a unit apart.
#define ZONE_RADIUS 0x1p20

static GzBox boxOfItem(const void *element) {
  const GzItem *item = element;
  GzBox box = gzItemAabb(item),
        all = {{-GZ_BEYOND_ALL, -GZ_BEYOND_ALL}, {GZ_BEYOND_ALL, GZ_BEYOND_ALL}};
  return item->tree == GZ_UNBOUNDED_TREE
             ? (GzBox){gzBoxClamp(all, box.min), gzBoxClamp(all, box.max)}
             : box;
}

static GzBoxSource sourceOf(const GzWorld *world) {
  return (GzBoxSource){boxOfItem, world->items.data, sizeof(GzItem)};
}

void gzIndexItem(GzWorld *world, uint32_t id, GzTreeKind kind) {
  GzItem *item = gzItem(world, id);
  GzIds *list = &world->waiting[kind];
  GZ_ASSERT(world->work.depth == 0 && (list->count + 1) * sizeof id <= list->bytes);
  item->tree = kind;
  item->waiting = world->stale = true;
  item->queueIndex = (uint32_t)list->count;
  list->data[list->count++] = id;
  world->layerSizes[item->leaf.layer]++;
  gzNotify(world, item);
}

void gzUnindexItem(GzWorld *world, GzItem *item) {
  world->stale = true;
  world->layerSizes[item->leaf.layer]--;
  gzNotify(world, item);
  if (!item->waiting) {
    world->edited |= 1u << item->leaf.tree;
    gzRemoveLeaf(&world->trees[item->leaf.tree], sourceOf(world), &item->leaf);
    return;
  }
  GzIds *list = &world->waiting[item->tree];
  uint32_t *ids = list->data, last = ids[--list->count];
  ids[item->queueIndex] = last;
  gzItem(world, last)->queueIndex = item->queueIndex;
}

// An item joins the first zone that it is in, or starts one, or joins the nearest. A zone that is
// `claimed` has waiting items, and perhaps no others.
static int chooseZone(GzMutableTree *zones, unsigned claimed, GzVec center) {
  int nearest = 0, vacant = -1;
  double least = INFINITY;
  for (int zone = 0; zone < GZ_ZONES && least > ZONE_RADIUS; zone++) {
    double distance = gzMaxAbs(gzSub(center, zones[zone].tree.origin));
    if (zones[zone].count == 0 && !(claimed >> zone & 1))
      vacant = vacant < 0 ? zone : vacant;
    else if (distance < least)
      least = distance, nearest = zone;
  }
  if (least <= ZONE_RADIUS || vacant < 0) return nearest;
  // With no leaves, it will be built anew.
  zones[vacant].tree.origin = center;
  return vacant;
}

static void assignZones(GzWorld *world, int kind) {
  const GzIds *waiting = &world->waiting[kind];
  unsigned claimed = 0;
  for (size_t i = 0; i < waiting->count; i++) {
    GzItem *item = gzItem(world, waiting->data[i]);
    int zone = kind == GZ_UNBOUNDED_TREE ? 0
                                         : chooseZone(world->trees + (size_t)kind * GZ_ZONES,
                                                      claimed, gzBoxCenter(boxOfItem(item)));
    claimed |= 1u << zone;
    item->leaf.tree = (uint8_t)(kind * GZ_ZONES + zone);
  }
  world->edited |= claimed << kind * GZ_ZONES;
}

// Moves those that wait for a tree to the end of their list. Gives where they start.
static size_t gatherWaiting(GzWorld *world, int tree, GzIds *waiting) {
  uint32_t *ids = waiting->data;
  size_t first = waiting->count;
  for (size_t i = first; i-- > 0;) {
    uint32_t id = ids[i];
    if (gzItem(world, id)->leaf.tree != tree || i == --first) continue;
    gzItem(world, ids[i] = ids[first])->queueIndex = (uint32_t)i;
    gzItem(world, ids[first] = id)->queueIndex = (uint32_t)first;
  }
  return first;
}

static bool refresh(GzWorld *world, int tree) {
  GzMutableTree *bvh = &world->trees[tree];
  GzIds *waiting = &world->waiting[tree / GZ_ZONES];
  size_t first = gatherWaiting(world, tree, waiting);
  gzFinishMoves(bvh);
  while (!gzNeedsRebuild(bvh, (uint32_t)(waiting->count - first))) {
    if (waiting->count == first) return gzFinishEdits(bvh), true;
    if (!gzInsertLeaf(bvh, &world->allocator, sourceOf(world), waiting->data[waiting->count - 1]))
      return false;
    gzItem(world, waiting->data[--waiting->count])->waiting = false;
  }
  if (!gzRebuildTree(bvh, &world->allocator, sourceOf(world),
                     waiting->count > first ? waiting->data + first : NULL,
                     (uint32_t)(waiting->count - first)))
    return false;
  while (waiting->count > first) gzItem(world, waiting->data[--waiting->count])->waiting = false;
  return true;
}

// A large world is checked only now and then, so that a debug build's edits stay cheap.
GZ_UNUSED static bool isValid(const GzWorld *world) {
  uint32_t count = 0;
  bool due = world->added % (world->count / 512 + 1) == 0;
  for (const GzMutableTree *const *bvh = world->searched; *bvh; count += (*bvh++)->count)
    if (due && !gzIsValidTree(*bvh, sourceOf(world))) return false;
  return count == world->count;
}

void gzHideBodies(GzWorld *world, bool hidden) {
  const GzMutableTree **next = world->searched,
                      *end = world->trees + (hidden ? GZ_BODY_TREE : GZ_TREES) * GZ_ZONES;
  for (GzMutableTree *bvh = world->trees; bvh < end; bvh++) {
    bvh->tree.elements = world->items.data;
    if (bvh->count > 0) *next++ = bvh;
  }
  *next = NULL;
}

GzWork *gzPrepareWork(GzWorld *world) {
  if (!world->stale) return gzTakeWork(&world->allocator, &world->work);
  for (int kind = 0; kind < GZ_TREES; kind++)
    if (world->waiting[kind].count > 0) assignZones(world, kind), world->rearranged = true;
  for (; world->edited; world->edited &= world->edited - 1) {
    int tree = gzLowestBit(world->edited);
    if (!refresh(world, tree)) return NULL;
    world->rearranged |= world->trees[tree].count == 0;
  }
  if (world->rearranged ||
      (world->searched[0] && world->searched[0]->tree.elements != world->items.data))
    gzHideBodies(world, false);
  GZ_ASSERT(isValid(world));
  world->stale = world->rearranged = false;
  return gzTakeWork(&world->allocator, &world->work);
}

void gzSearchSweep(const GzWorld *world, GzBox box, GzVec motion, GzSearch *search) {
  double rounding = GZ_BOX_ERROR * (gzBoxMaxAbs(box) + gzMaxAbs(motion));
  GzVec size = gzBoxSize(box);
  if (isinf(rounding))
    gzSearchBox(world, gzEverywhere(), search);
  else if (gzMaxAbs(motion) <= 2 * gzMaxAbs(size))
    gzSearchBox(world, gzBoxGrow(gzBoxUnion(box, gzBoxShift(box, motion)), rounding), search);
  else
    gzSearchCast(
        world,
        (GzBoxCast){gzBoxCenter(box), motion,
                    gzScale(gzBoxSize(gzBoxGrow(box, GZ_BOX_ERROR * gzBoxMaxAbs(box))), 0.5)},
        search);
}
