#include "live_tree.h"

typedef struct {
  GzCell cell;
  uint32_t child;
} Entry;

static GzLeaf *leafOf(GzBoxSource source, uint32_t id) {
  return (GzLeaf *)((char *)source.elements + id * source.stride);
}
static float girthOf(GzCell cell) { return (cell.maxX - cell.minX) + (cell.maxY - cell.minY); }
static GzCell cellAt(const GzTree *tree, uint32_t place) {
  return gzLaneCell(gzNode(tree, place / GZ_FAN), place % GZ_FAN);
}

static bool holds(GzCell outer, GzCell inner) {
  return (outer.minX <= inner.minX) & (outer.minY <= inner.minY) & (outer.maxX >= inner.maxX) &
         (outer.maxY >= inner.maxY);
}

// Puts an entry in a lane, and tells the child where it is.
static void seat(GzTree *tree, GzBoxSource source, uint32_t place, Entry entry) {
  GzNode *node = gzNode(tree, place / GZ_FAN);
  gzSetLaneCell(node, place % GZ_FAN, entry.cell);
  node->children[place % GZ_FAN] = entry.child;
  if (entry.child & GZ_LEAF) {
    leafOf(source, gzIdOf(entry.child))->place = place;
    node->groups |= gzGroupOf(entry.child);
  } else {
    gzNode(tree, entry.child)->place = place;
    node->groups |= gzNode(tree, entry.child)->groups;
  }
}

static uint32_t childFor(GzBoxSource source, uint32_t id) {
  return GZ_LEAF | (uint32_t)leafOf(source, id)->group << GZ_ID_BITS | id;
}

// Children come after their parents, so going backward gathers the groups upward.
static void link(GzLiveTree *live, GzBoxSource source) {
  for (uint32_t index = (uint32_t)live->tree.nodes.count; index-- > 0;) {
    const GzNode *node = gzNode(&live->tree, index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
      Entry entry = {gzLaneCell(node, lane), node->children[lane]};
      if (entry.child & GZ_LEAF) {
        leafOf(source, gzIdOf(entry.child))->inserted = false;
        entry.child = childFor(source, gzIdOf(entry.child));
      } else {
        live->girth += girthOf(entry.cell);
      }
      seat(&live->tree, source, index * GZ_FAN + lane, entry);
    }
  }
}

bool gzRebuildTree(GzLiveTree *live, GzAllocator *allocator, GzBoxSource source,
                   const uint32_t *added, uint32_t count) {
  size_t bytes = ((size_t)live->count + count + 1) * sizeof *added;
  uint32_t *ids = gzAllocate(allocator, bytes);
  if (!ids) return false;
  if (count > 0) memcpy(ids, added, count * sizeof *added);
  for (uint32_t index = 0; index < live->tree.nodes.count; index++) {
    const GzNode *node = gzNode(&live->tree, index);
    for (uint32_t lane = 0; lane < node->count; lane++)
      if (node->children[lane] & GZ_LEAF) ids[count++] = gzIdOf(node->children[lane]);
  }
  bool built = gzBuildTree(&live->tree, allocator, source, ids, count);
  gzFree(allocator, ids, bytes);
  if (!built) return false;
  *live = (GzLiveTree){.tree = live->tree, .count = count};
  link(live, source);
  return true;
}

static void growAbove(GzLiveTree *live, uint32_t index, GzCell cell) {
  for (; index != 0; index = gzNode(&live->tree, index)->place / GZ_FAN) {
    uint32_t place = gzNode(&live->tree, index)->place;
    GzCell old = cellAt(&live->tree, place), grown = gzCellUnion(old, cell);
    if (holds(old, cell)) return;
    gzSetLaneCell(gzNode(&live->tree, place / GZ_FAN), place % GZ_FAN, grown);
    live->swelling += girthOf(grown) - gzMax(girthOf(old), 0);
  }
  live->tree.bounds = gzCellUnion(live->tree.bounds, cell);
}

bool gzMoveLeafFar(GzLiveTree *live, uint32_t place, GzCell cell) {
  uint32_t index = place / GZ_FAN;
  GzNode *node = gzNode(&live->tree, index);
  GzCell around = index == 0 ? live->tree.bounds : cellAt(&live->tree, node->place);
  if (girthOf(gzCellUnion(around, cell)) > 2 * girthOf(around)) return false;
  gzSetLaneCell(node, place % GZ_FAN, cell);
  // When many leaves move, one pass over the tree beats growing boxes for each.
  if (++live->moves > live->count / 16) live->loose = true;
  if (!live->loose) growAbove(live, index, cell);
  live->edits++;
  return true;
}

static GzCell refit(GzLiveTree *live, GzNode *node) {
  GzCell all = gzNoCell();
  for (uint32_t lane = 0; lane < node->count; lane++) {
    if (node->children[lane] & GZ_LEAF) continue;
    GzCell cell = refit(live, gzNode(&live->tree, node->children[lane]));
    gzSetLaneCell(node, lane, cell);
    live->swelling += gzMax(girthOf(cell), 0);
  }
  for (uint32_t lane = 0; lane < GZ_FAN; lane++) all = gzCellUnion(all, gzLaneCell(node, lane));
  return all;
}

void gzFinishMoves(GzLiveTree *live) {
  if (live->loose) {
    live->swelling = -live->girth;
    live->tree.bounds = refit(live, gzNode(&live->tree, 0));
  }
  live->moves = 0;
  live->loose = false;
}

// Empties a node and fills it with these entries. Gives its own entry.
static Entry refill(GzTree *tree, GzBoxSource source, uint32_t index, const Entry *entries,
                    uint32_t count) {
  GzNode *node = gzNode(tree, index);
  gzClearNode(node);
  Entry all = {gzNoCell(), index};
  for (; node->count < count; entries++) {
    seat(tree, source, index * GZ_FAN + node->count++, *entries);
    all.cell = gzCellUnion(all.cell, entries->cell);
  }
  return all;
}

static void sortAlongLongerSide(Entry entries[GZ_FAN + 1]) {
  GzCell all = gzNoCell();
  for (int i = 0; i <= GZ_FAN; i++) all = gzCellUnion(all, entries[i].cell);
  bool wide = all.maxX - all.minX > all.maxY - all.minY;
  float keys[GZ_FAN + 1];
  for (int i = 0; i <= GZ_FAN; i++) {
    Entry entry = entries[i];
    float key = wide ? entry.cell.minX + entry.cell.maxX : entry.cell.minY + entry.cell.maxY;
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
static void addEntry(GzLiveTree *live, GzBoxSource source, uint32_t index, Entry entry) {
  GzTree *tree = &live->tree;
  GzNode *node = gzNode(tree, index);
  if (node->count < GZ_FAN) {
    seat(tree, source, index * GZ_FAN + node->count++, entry);
    return;
  }
  Entry entries[GZ_FAN + 1] = {entry}, halves[2];
  for (uint32_t lane = 0; lane < GZ_FAN; lane++)
    entries[lane + 1] = (Entry){gzLaneCell(node, lane), node->children[lane]};
  sortAlongLongerSide(entries);
  uint32_t place = node->place;
  halves[0] =
      refill(tree, source, index == 0 ? (uint32_t)tree->nodes.count++ : index, entries, GZ_FAN / 2);
  halves[1] =
      refill(tree, source, (uint32_t)tree->nodes.count++, entries + GZ_FAN / 2, GZ_FAN / 2 + 1);
  if (index == 0) {
    refill(tree, source, 0, halves, 2);
    live->newLevels++;
  } else {
    seat(tree, source, place, halves[0]);
    addEntry(live, source, place / GZ_FAN, halves[1]);
  }
}

// The child that the cell would grow least, or with a tie the smallest. A leaf means "here".
static uint32_t bestChild(const GzNode *node, GzCell cell) {
  uint32_t best = GZ_LEAF;
  float least = INFINITY;
  for (uint32_t lane = 0; lane < node->count; lane++) {
    GzCell own = gzLaneCell(node, lane);
    float grown = girthOf(gzCellUnion(own, cell)),
          cost = grown - 0.875f * (float)gzMax(girthOf(own), 0);
    if (cost >= least) continue;
    least = cost;
    best = girthOf(cell) > 4 * girthOf(own) ? GZ_LEAF : node->children[lane];
  }
  return best;
}

bool gzInsertLeaf(GzLiveTree *live, GzAllocator *allocator, GzBoxSource source, uint32_t id) {
  GzTree *tree = &live->tree;
  if (!gzReserve(allocator, &tree->nodes, tree->nodes.count + GZ_MAX_DEPTH + 1, sizeof(GzNode)))
    return false;
  GzLeaf *leaf = leafOf(source, id);
  Entry entry = {gzCellOf(tree, source.boxOf(leaf)), childFor(source, id)};
  uint32_t index = 0;
  for (uint32_t child = 0; !(child & GZ_LEAF); child = bestChild(gzNode(tree, index), entry.cell)) {
    index = child;
    gzNode(tree, index)->groups |= gzGroupOf(entry.child);
  }
  growAbove(live, index, entry.cell);
  addEntry(live, source, index, entry);
  leaf->inserted = true;
  live->count++;
  live->misfits++;
  live->edits++;
  return true;
}

void gzRemoveLeaf(GzLiveTree *live, GzBoxSource source, const GzLeaf *leaf) {
  GzNode *node = gzNode(&live->tree, leaf->place / GZ_FAN);
  uint32_t last = --node->count;
  seat(&live->tree, source, leaf->place, (Entry){gzLaneCell(node, last), node->children[last]});
  gzSetLaneCell(node, last, gzNoCell());
  live->count--;
  live->misfits = leaf->inserted ? live->misfits - 1 : live->misfits + 1;
}
