// Edits a tree in place: insertion and node splits as in Guttman's R-tree (1984), and refitting.
#include "entries.h"
#include "treelet.h"

static uint32_t childFor(GzBoxSource source, uint32_t id) {
  return GZ_LEAF | (uint32_t)gzLeafOf(source, id)->layer << GZ_ID_BITS | id;
}

// Children come after their parents, so going backward gathers the layers upward.
static void link(GzMutableTree *bvh, GzBoxSource source) {
  for (uint32_t index = (uint32_t)bvh->tree.nodes.count; index-- > 0;) {
    GzNode *node = gzNode(&bvh->tree, index);
    node->layers = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
      GzTreeEntry entry = {gzLaneBox(node, lane), node->children[lane]};
      if (entry.child & GZ_LEAF) {
        gzLeafOf(source, gzIdOf(entry.child))->inserted = false;
        entry.child = childFor(source, gzIdOf(entry.child));
      } else {
        bvh->perimeter += gzPerimeter(entry.bounds);
      }
      gzSetEntry(&bvh->tree, source, index * GZ_FAN + lane, entry);
    }
  }
}

bool gzRebuildTree(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source,
                   const uint32_t *added, uint32_t count) {
  size_t bytes = ((size_t)bvh->count + count + 1) * sizeof *added;
  uint32_t *ids = gzAllocate(allocator, bytes);
  if (!ids) return false;
  if (count > 0) memcpy(ids, added, count * sizeof *added);
  for (uint32_t index = 0; index < bvh->tree.nodes.count; index++) {
    const GzNode *node = gzNode(&bvh->tree, index);
    for (uint32_t lane = 0; lane < node->count; lane++)
      if (node->children[lane] & GZ_LEAF) ids[count++] = gzIdOf(node->children[lane]);
  }
  bool built = gzBuildTree(&bvh->tree, allocator, source, ids, count);
  gzFree(allocator, ids, bytes);
  if (!built) return false;
  *bvh = (GzMutableTree){.tree = bvh->tree, .count = count};
  link(bvh, source);
  return true;
}

static void growAbove(GzMutableTree *bvh, uint32_t index, GzFloatBox bounds) {
  for (; index != 0; index = gzNode(&bvh->tree, index)->place / GZ_FAN) {
    uint32_t place = gzNode(&bvh->tree, index)->place;
    GzFloatBox old = gzBoxAt(&bvh->tree, place), grown = gzFloatBoxUnion(old, bounds);
    if (gzFloatBoxContains(old, bounds)) return;
    gzSetLaneBox(gzNode(&bvh->tree, place / GZ_FAN), place % GZ_FAN, grown);
    bvh->growth += gzPerimeter(grown) - gzMax(gzPerimeter(old), 0);
  }
  bvh->tree.bounds = gzFloatBoxUnion(bvh->tree.bounds, bounds);
}

bool gzMoveLeafFar(GzMutableTree *bvh, uint32_t place, GzFloatBox bounds) {
  uint32_t index = place / GZ_FAN;
  GzNode *node = gzNode(&bvh->tree, index);
  GzFloatBox around = index == 0 ? bvh->tree.bounds : gzBoxAt(&bvh->tree, node->place);
  if (gzPerimeter(gzFloatBoxUnion(around, bounds)) > 2 * gzPerimeter(around)) return false;
  // In a large tree, a leaf that wanders must find new neighbours, as no rebuild may come.
  uint32_t parent = node->place / GZ_FAN;
  if (bvh->count > GZ_SMALL_TREE && !bvh->needsRefit && parent != 0 &&
      !gzFloatBoxContains(gzBoxAt(&bvh->tree, gzNode(&bvh->tree, parent)->place), bounds))
    return false;
  gzSetLaneBox(node, place % GZ_FAN, bounds);
  // When many leaves move, one pass over the tree beats growing boxes for each.
  if (++bvh->moves > bvh->count / 16) bvh->needsRefit = true;
  if (!bvh->needsRefit) growAbove(bvh, index, bounds);
  bvh->edits++;
  return true;
}

static GzFloatBox refit(GzMutableTree *bvh, GzNode *node) {
  for (uint32_t lane = 0; lane < node->count; lane++) {
    if (node->children[lane] & GZ_LEAF) continue;
    GzFloatBox bounds = refit(bvh, gzNode(&bvh->tree, node->children[lane]));
    gzSetLaneBox(node, lane, bounds);
    bvh->growth += gzMax(gzPerimeter(bounds), 0);
  }
  return gzNodeBounds(node);
}

void gzFinishMoves(GzMutableTree *bvh) {
  if (bvh->needsRefit) {
    bvh->growth = -bvh->perimeter;
    bvh->tree.bounds = refit(bvh, gzNode(&bvh->tree, 0));
  }
  bvh->moves = 0;
  bvh->needsRefit = false;
}

static void sortAlongLongerSide(GzTreeEntry entries[GZ_FAN + 1]) {
  GzFloatBox all = gzEmptyFloatBox();
  for (int i = 0; i <= GZ_FAN; i++) all = gzFloatBoxUnion(all, entries[i].bounds);
  bool wide = all.maxX - all.minX > all.maxY - all.minY;
  float keys[GZ_FAN + 1];
  for (int i = 0; i <= GZ_FAN; i++) {
    GzTreeEntry entry = entries[i];
    float key =
        wide ? entry.bounds.minX + entry.bounds.maxX : entry.bounds.minY + entry.bounds.maxY;
    int place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      entries[place] = entries[place - 1];
    }
    keys[place] = key;
    entries[place] = entry;
  }
}

// A full node splits, and its parent takes the new half, as in an R-tree. If that is full too, the
// halves go a level down, as splits that ran up the tree would leave large boxes overlapping.
static void addEntry(GzMutableTree *bvh, GzBoxSource source, uint32_t index, GzTreeEntry entry) {
  GzTree *tree = &bvh->tree;
  GzNode *node = gzNode(tree, index);
  if (node->count < GZ_FAN) {
    gzSetEntry(tree, source, index * GZ_FAN + node->count++, entry);
    return;
  }
  GzTreeEntry entries[GZ_FAN + 1] = {entry}, halves[2];
  for (uint32_t lane = 0; lane < GZ_FAN; lane++)
    entries[lane + 1] = (GzTreeEntry){gzLaneBox(node, lane), node->children[lane]};
  sortAlongLongerSide(entries);
  uint32_t place = node->place;
  bool sinks = index == 0 || gzNode(tree, place / GZ_FAN)->count == GZ_FAN;
  halves[0] = gzRefillNode(tree, source, sinks ? gzNewNode(bvh) : index, entries, GZ_FAN / 2);
  halves[1] = gzRefillNode(tree, source, gzNewNode(bvh), entries + GZ_FAN / 2, GZ_FAN / 2 + 1);
  if (sinks) halves[0] = gzRefillNode(tree, source, index, halves, 2);
  if (index != 0) gzSetEntry(tree, source, place, halves[0]);
  if (!sinks) addEntry(bvh, source, place / GZ_FAN, halves[1]);
}

// The search for the node that a box costs least in, by branch and bound (Bittner, Hapala and
// Havran, 2013). Where boxes overlap, a greedy descent would choose wrongly, and make them overlap
// more.
typedef struct {
  const GzTree *tree;
  GzFloatBox bounds;
  float least;
  uint32_t best, visitsLeft;
} Placing;

// A node costs its perimeter, so an entry costs an eighth of that, plus all that it makes nodes
// grow.
static void findPlace(Placing *placing, uint32_t index, float perimeter, float growth) {
  const GzNode *node = gzNode(placing->tree, index);
  float growths[GZ_FAN], perimeters[GZ_FAN];
  if (growth + perimeter / GZ_FAN <= placing->least)
    placing->least = growth + perimeter / GZ_FAN, placing->best = index;
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) {
    GzFloatBox own = gzLaneBox(node, lane);
    perimeters[lane] = gzPerimeter(gzFloatBoxUnion(own, placing->bounds));
    growths[lane] = lane >= node->count || node->children[lane] & GZ_LEAF
                        ? INFINITY
                        : growth + (perimeters[lane] - gzPerimeter(own));
  }
  while (placing->visitsLeft > 0) {
    uint32_t next = 0;
    for (uint32_t lane = 1; lane < GZ_FAN; lane++)
      next = growths[lane] < growths[next] ? lane : next;
    if (growths[next] + gzPerimeter(placing->bounds) / GZ_FAN >= placing->least) return;
    placing->visitsLeft--;
    findPlace(placing, node->children[next], perimeters[next], growths[next]);
    growths[next] = INFINITY;
  }
}

bool gzInsertLeaf(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source, uint32_t id) {
  GzTree *tree = &bvh->tree;
  if (!gzReserve(allocator, &tree->nodes, tree->nodes.count + 2, sizeof(GzNode))) return false;
  GZ_ASSERT(tree->nodes.count > 0 && !bvh->needsRefit);
  GzLeaf *leaf = gzLeafOf(source, id);
  GzTreeEntry entry = {gzFloatBoxOf(tree, source.boxOf(leaf)), childFor(source, id)};
  Placing placing = {tree, entry.bounds, INFINITY, 0, GZ_MAX_DEPTH};
  findPlace(&placing, 0, gzPerimeter(gzFloatBoxUnion(tree->bounds, entry.bounds)), 0);
  uint32_t index = placing.best;
  growAbove(bvh, index, entry.bounds);
  addEntry(bvh, source, index, entry);
  leaf->inserted = true;
  bvh->count++;
  bvh->changes++;
  bvh->edits++;
  gzRaiseAbove(tree, leaf->place / GZ_FAN);
  if (bvh->count > GZ_SMALL_TREE) gzTendTree(bvh, allocator, source, leaf);
  return true;
}

// A node that is left empty goes too, and the boxes above shrink.
static void removeEntry(GzMutableTree *bvh, GzBoxSource source, uint32_t place) {
  GzTree *tree = &bvh->tree;
  uint32_t index = place / GZ_FAN;
  GzNode *node = gzNode(tree, index);
  GZ_ASSERT(place % GZ_FAN < node->count);
  uint32_t last = --node->count;
  gzSetEntry(tree, source, place, (GzTreeEntry){gzLaneBox(node, last), node->children[last]});
  gzSetLaneBox(node, last, gzEmptyFloatBox());
  if (last == 0 && index != 0) {
    removeEntry(bvh, source, node->place);
    gzFreeNode(bvh, index);
    return;
  }
  for (; index != 0 && !bvh->needsRefit; index = node->place / GZ_FAN, node = gzNode(tree, index)) {
    GzFloatBox bounds = gzNodeBounds(node);
    if (gzFloatBoxContains(bounds, gzBoxAt(tree, node->place))) return;
    gzSetLaneBox(gzNode(tree, node->place / GZ_FAN), node->place % GZ_FAN, bounds);
  }
}

void gzRemoveLeaf(GzMutableTree *bvh, GzBoxSource source, const GzLeaf *leaf) {
  removeEntry(bvh, source, leaf->place);
  bvh->count--;
  bvh->edits++;
  bvh->changes = leaf->inserted ? bvh->changes - 1 : bvh->changes + 1;
}
