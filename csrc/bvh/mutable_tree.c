// Edits a tree in place: insertion and node splits as in Guttman's R-tree (1984), and refitting.
#include "mutable_tree.h"

typedef struct {
  GzFloatBox bounds;
  uint32_t child;
} Entry;

static float perimeterOf(GzFloatBox bounds) {
  return (bounds.maxX - bounds.minX) + (bounds.maxY - bounds.minY);
}
static GzFloatBox boxAt(const GzTree *tree, uint32_t place) {
  return gzLaneBox(gzNode(tree, place / GZ_FAN), place % GZ_FAN);
}

// Puts an entry in a lane, and tells the child where it is.
static void setEntry(GzTree *tree, GzBoxSource source, uint32_t place, Entry entry) {
  GzNode *node = gzNode(tree, place / GZ_FAN);
  gzSetLaneBox(node, place % GZ_FAN, entry.bounds);
  node->children[place % GZ_FAN] = entry.child;
  if (entry.child & GZ_LEAF) {
    gzLeafOf(source, gzIdOf(entry.child))->place = place;
    node->layers |= gzLayerBit(entry.child);
  } else {
    gzNode(tree, entry.child)->place = place;
    node->layers |= gzNode(tree, entry.child)->layers;
  }
}

static uint32_t childFor(GzBoxSource source, uint32_t id) {
  return GZ_LEAF | (uint32_t)gzLeafOf(source, id)->layer << GZ_ID_BITS | id;
}

// Children come after their parents, so going backward gathers the layers upward.
static void link(GzMutableTree *bvh, GzBoxSource source) {
  for (uint32_t index = (uint32_t)bvh->tree.nodes.count; index-- > 0;) {
    GzNode *node = gzNode(&bvh->tree, index);
    node->layers = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
      Entry entry = {gzLaneBox(node, lane), node->children[lane]};
      if (entry.child & GZ_LEAF) {
        gzLeafOf(source, gzIdOf(entry.child))->inserted = false;
        entry.child = childFor(source, gzIdOf(entry.child));
      } else {
        bvh->perimeter += perimeterOf(entry.bounds);
      }
      setEntry(&bvh->tree, source, index * GZ_FAN + lane, entry);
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
    GzFloatBox old = boxAt(&bvh->tree, place), grown = gzFloatBoxUnion(old, bounds);
    if (gzFloatBoxContains(old, bounds)) return;
    gzSetLaneBox(gzNode(&bvh->tree, place / GZ_FAN), place % GZ_FAN, grown);
    bvh->growth += perimeterOf(grown) - gzMax(perimeterOf(old), 0);
  }
  bvh->tree.bounds = gzFloatBoxUnion(bvh->tree.bounds, bounds);
}

bool gzMoveLeafFar(GzMutableTree *bvh, uint32_t place, GzFloatBox bounds) {
  uint32_t index = place / GZ_FAN;
  GzNode *node = gzNode(&bvh->tree, index);
  GzFloatBox around = index == 0 ? bvh->tree.bounds : boxAt(&bvh->tree, node->place);
  if (perimeterOf(gzFloatBoxUnion(around, bounds)) > 2 * perimeterOf(around)) return false;
  gzSetLaneBox(node, place % GZ_FAN, bounds);
  // When many leaves move, one pass over the tree beats growing boxes for each.
  if (++bvh->moves > bvh->count / 16) bvh->needsRefit = true;
  if (!bvh->needsRefit) growAbove(bvh, index, bounds);
  bvh->edits++;
  return true;
}

static GzFloatBox refit(GzMutableTree *bvh, GzNode *node) {
  GzFloatBox all = gzEmptyFloatBox();
  for (uint32_t lane = 0; lane < node->count; lane++) {
    if (node->children[lane] & GZ_LEAF) continue;
    GzFloatBox bounds = refit(bvh, gzNode(&bvh->tree, node->children[lane]));
    gzSetLaneBox(node, lane, bounds);
    bvh->growth += gzMax(perimeterOf(bounds), 0);
  }
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) all = gzFloatBoxUnion(all, gzLaneBox(node, lane));
  return all;
}

void gzFinishMoves(GzMutableTree *bvh) {
  if (bvh->needsRefit) {
    bvh->growth = -bvh->perimeter;
    bvh->tree.bounds = refit(bvh, gzNode(&bvh->tree, 0));
  }
  bvh->moves = 0;
  bvh->needsRefit = false;
}

// Empties a node and fills it with these entries. Gives its own entry.
static Entry refill(GzTree *tree, GzBoxSource source, uint32_t index, const Entry *entries,
                    uint32_t count) {
  GzNode *node = gzNode(tree, index);
  gzClearNode(node);
  Entry all = {gzEmptyFloatBox(), index};
  for (; node->count < count; entries++) {
    setEntry(tree, source, index * GZ_FAN + node->count++, *entries);
    all.bounds = gzFloatBoxUnion(all.bounds, entries->bounds);
  }
  return all;
}

static void sortAlongLongerSide(Entry entries[GZ_FAN + 1]) {
  GzFloatBox all = gzEmptyFloatBox();
  for (int i = 0; i <= GZ_FAN; i++) all = gzFloatBoxUnion(all, entries[i].bounds);
  bool wide = all.maxX - all.minX > all.maxY - all.minY;
  float keys[GZ_FAN + 1];
  for (int i = 0; i <= GZ_FAN; i++) {
    Entry entry = entries[i];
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

// A full node splits, and its parent takes the new half, as in an R-tree. So depth grows only at
// the root, however the leaves arrive.
static void addEntry(GzMutableTree *bvh, GzBoxSource source, uint32_t index, Entry entry) {
  GzTree *tree = &bvh->tree;
  GzNode *node = gzNode(tree, index);
  if (node->count < GZ_FAN) {
    setEntry(tree, source, index * GZ_FAN + node->count++, entry);
    return;
  }
  Entry entries[GZ_FAN + 1] = {entry}, halves[2];
  for (uint32_t lane = 0; lane < GZ_FAN; lane++)
    entries[lane + 1] = (Entry){gzLaneBox(node, lane), node->children[lane]};
  sortAlongLongerSide(entries);
  uint32_t place = node->place;
  halves[0] =
      refill(tree, source, index == 0 ? (uint32_t)tree->nodes.count++ : index, entries, GZ_FAN / 2);
  halves[1] =
      refill(tree, source, (uint32_t)tree->nodes.count++, entries + GZ_FAN / 2, GZ_FAN / 2 + 1);
  if (index == 0) {
    refill(tree, source, 0, halves, 2);
    bvh->newLevels++;
  } else {
    setEntry(tree, source, place, halves[0]);
    addEntry(bvh, source, place / GZ_FAN, halves[1]);
  }
}

// The child that the cell would grow least, or with a tie the smallest. A leaf means "here".
static uint32_t bestChild(const GzNode *node, GzFloatBox bounds) {
  uint32_t best = GZ_LEAF;
  float least = INFINITY;
  for (uint32_t lane = 0; lane < node->count; lane++) {
    GzFloatBox own = gzLaneBox(node, lane);
    float grown = perimeterOf(gzFloatBoxUnion(own, bounds)),
          cost = grown - 0.875f * (float)gzMax(perimeterOf(own), 0);
    if (cost >= least) continue;
    least = cost;
    best = perimeterOf(bounds) > 4 * perimeterOf(own) ? GZ_LEAF : node->children[lane];
  }
  return best;
}

bool gzInsertLeaf(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source, uint32_t id) {
  GzTree *tree = &bvh->tree;
  if (!gzReserve(allocator, &tree->nodes, tree->nodes.count + GZ_MAX_DEPTH + 1, sizeof(GzNode)))
    return false;
  GZ_ASSERT(tree->nodes.count > 0 && !bvh->needsRefit);
  GzLeaf *leaf = gzLeafOf(source, id);
  Entry entry = {gzFloatBoxOf(tree, source.boxOf(leaf)), childFor(source, id)};
  uint32_t index = 0;
  for (uint32_t child = 0; !(child & GZ_LEAF);
       child = bestChild(gzNode(tree, index), entry.bounds)) {
    index = child;
    gzNode(tree, index)->layers |= gzLayerBit(entry.child);
  }
  growAbove(bvh, index, entry.bounds);
  addEntry(bvh, source, index, entry);
  leaf->inserted = true;
  bvh->count++;
  bvh->changes++;
  bvh->edits++;
  return true;
}

void gzRemoveLeaf(GzMutableTree *bvh, GzBoxSource source, const GzLeaf *leaf) {
  GzNode *node = gzNode(&bvh->tree, leaf->place / GZ_FAN);
  GZ_ASSERT(leaf->place % GZ_FAN < node->count);
  uint32_t last = --node->count;
  setEntry(&bvh->tree, source, leaf->place, (Entry){gzLaneBox(node, last), node->children[last]});
  gzSetLaneBox(node, last, gzEmptyFloatBox());
  bvh->count--;
  bvh->changes = leaf->inserted ? bvh->changes - 1 : bvh->changes + 1;
}
