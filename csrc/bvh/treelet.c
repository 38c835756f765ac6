// Treelet restructuring (Karras and Aila, 2013), with a top-down build.
#include "treelet.h"
#include "entries.h"

// A treelet is a node and the largest nodes below it. Rebuilding one at every so many insertions
// takes about as long as those did.
enum { INSERTIONS_PER_TREELET = 64, TREELET_ENTRIES = 384 };

typedef struct {
  GzTreeEntry entries[TREELET_ENTRIES];
  uint32_t opened[TREELET_ENTRIES];
  uint32_t count, openedCount;
} Treelet;

// Each ancestor of a new leaf has its turn, and the lower ones more often.
static uint32_t chooseTreelet(const GzMutableTree *bvh, const GzLeaf *leaf) {
  uint32_t index = leaf->place / GZ_FAN;
  for (int level = 2 + gzLowestBit(bvh->insertions / INSERTIONS_PER_TREELET | 1u << 8);
       level > 0 && index != 0; level--)
    index = gzNode(&bvh->tree, index)->place / GZ_FAN;
  return index;
}

static void openTreelet(const GzTree *tree, uint32_t index, Treelet *treelet) {
  float sizes[TREELET_ENTRIES] = {0};
  for (;;) {
    const GzNode *node = gzNode(tree, treelet->opened[treelet->openedCount++] = index);
    for (uint32_t lane = 0; lane < node->count; lane++) {
      GzTreeEntry entry = {gzLaneBox(node, lane), node->children[lane]};
      sizes[treelet->count] = entry.child & GZ_LEAF ? -1 : gzPerimeter(entry.bounds);
      treelet->entries[treelet->count++] = entry;
    }
    uint32_t largest = 0;
    for (uint32_t i = 1; i < treelet->count; i++) largest = sizes[i] > sizes[largest] ? i : largest;
    if (treelet->count == 0 || sizes[largest] < 0 || treelet->count + GZ_FAN > TREELET_ENTRIES ||
        treelet->openedCount == TREELET_ENTRIES)
      return;
    index = treelet->entries[largest].child;
    treelet->entries[largest] = treelet->entries[--treelet->count];
    sizes[largest] = sizes[treelet->count];
  }
}

typedef struct {
  GzTreeEntry *entries;
  uint32_t count;
} Part;

static float centerOf(const GzTreeEntry *entry, int axis) {
  return axis ? entry->bounds.minY + entry->bounds.maxY : entry->bounds.minX + entry->bounds.maxX;
}

enum { BINS = 16 };

typedef struct {
  int axis, bin; // the first of the second part
  float start, scale, cost;
} Cut;

static int binOf(const Cut *cut, const GzTreeEntry *entry) {
  return (int)((centerOf(entry, cut->axis) - cut->start) * cut->scale);
}

// The surface area heuristic, over bins (Wald, 2007). Unlike a Morton code, it finds the gaps
// between boxes.
static Cut findCut(Part part, int axis) {
  Cut cut = {axis, 0, INFINITY, 0, INFINITY};
  float end = -INFINITY, after[BINS];
  for (uint32_t i = 0; i < part.count; i++) {
    float center = centerOf(part.entries + i, axis);
    cut.start = center < cut.start ? center : cut.start;
    end = center > end ? center : end;
  }
  if (end - cut.start < GZ_LEAST_FLOAT_PADDING) return cut;
  cut.scale = (BINS - 0.5f) / (end - cut.start);
  GzFloatBox boxes[BINS], all = gzEmptyFloatBox();
  uint32_t counts[BINS] = {0}, count = 0;
  for (int bin = 0; bin < BINS; bin++) boxes[bin] = all;
  for (uint32_t i = 0; i < part.count; i++) {
    int bin = binOf(&cut, part.entries + i);
    boxes[bin] = gzFloatBoxUnion(boxes[bin], part.entries[i].bounds);
    counts[bin]++;
  }
  for (int bin = BINS; bin-- > 1;) after[bin] = gzPerimeter(all = gzFloatBoxUnion(all, boxes[bin]));
  all = gzEmptyFloatBox();
  for (int bin = 1; bin < BINS; bin++) {
    count += counts[bin - 1];
    float cost = gzPerimeter(all = gzFloatBoxUnion(all, boxes[bin - 1])) * (float)count +
                 after[bin] * (float)(part.count - count);
    if (cost < cut.cost) cut.cost = cost, cut.bin = bin;
  }
  return cut;
}

// Gives the second part.
static Part cutInTwo(Part *part) {
  Cut across = findCut(*part, 0), down = findCut(*part, 1),
      cut = across.cost <= down.cost ? across : down;
  uint32_t kept = cut.bin == 0 ? part->count / 2 : 0;
  for (uint32_t i = 0; i < part->count && cut.bin > 0; i++) {
    GzTreeEntry entry = part->entries[i];
    part->entries[i] = part->entries[kept];
    part->entries[kept] = entry;
    kept += binOf(&cut, &entry) < cut.bin;
  }
  Part rest = {part->entries + kept, part->count - kept};
  part->count = kept;
  return rest;
}

static GzTreeEntry buildTreelet(GzMutableTree *bvh, GzBoxSource source, Part all, uint32_t index) {
  if (all.count <= GZ_FAN) return gzRefillNode(&bvh->tree, source, index, all.entries, all.count);
  Part parts[GZ_FAN] = {all};
  GzTreeEntry entries[GZ_FAN];
  uint32_t count = 1;
  for (; count < GZ_FAN; count++) {
    Part *largest = parts;
    for (uint32_t i = 1; i < count; i++)
      largest = parts[i].count > largest->count ? parts + i : largest;
    if (largest->count <= GZ_FAN) break;
    parts[count] = cutInTwo(largest);
  }
  for (uint32_t i = 0; i < count; i++)
    entries[i] = parts[i].count == 1 ? *parts[i].entries
                                     : buildTreelet(bvh, source, parts[i], gzNewNode(bvh));
  return gzRefillNode(&bvh->tree, source, index, entries, count);
}

// With no memory, it stays as it is.
static void rebuildTreelet(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source,
                           uint32_t index) {
  GzTree *tree = &bvh->tree;
  if (!gzReserve(allocator, &tree->nodes, tree->nodes.count + TREELET_ENTRIES, sizeof(GzNode)))
    return;
  Treelet treelet;
  treelet.count = treelet.openedCount = 0;
  openTreelet(tree, index, &treelet);
  uint32_t place = gzNode(tree, index)->place;
  while (treelet.openedCount > 1) gzFreeNode(bvh, treelet.opened[--treelet.openedCount]);
  GzTreeEntry built = buildTreelet(bvh, source, (Part){treelet.entries, treelet.count}, index);
  if (index != 0) gzSetEntry(tree, source, place, built);
  gzRaiseAbove(tree, index);
}

void gzTendTree(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source,
                const GzLeaf *leaf) {
  if (++bvh->insertions % INSERTIONS_PER_TREELET == 0)
    rebuildTreelet(bvh, allocator, source, chooseTreelet(bvh, leaf));
}
