// A linear BVH (Lauterbach and others, 2009): box centres are sorted by Morton code, and ranges are
// split at the highest bit that differs.
#include "../base/sort.h"
#include "tree.h"

// A key is a Z-order code (32 bits), the exponent of the box's size (8) and its id (24).
enum { CODE_SHIFT = 32, GRID_BITS = 16, LOOK_AHEAD = 24 };
// Below this depth ranges are halved, which ends any tree within 24 more levels.
enum { DEEPEST_SPATIAL_CUT = 24 };

typedef struct {
  GzTree tree;
  GzAllocator *allocator;
  GzBoxSource source;
  uint64_t *spare; // right after the keys
} Builder;

typedef struct {
  uint64_t *keys;
  uint32_t count;
  int gridExponent; // of the side of the square that the codes divide
} Range;

static uint32_t idOf(uint64_t key) { return gzIdOf((uint32_t)key); }
static int sizeOf(uint64_t key) { return (int)(key >> GZ_ID_BITS & 0xff); }
static uint32_t codeOf(uint64_t key) { return (uint32_t)(key >> CODE_SHIFT); }

static const char *elementOf(const Builder *builder, uint64_t key) {
  return (const char *)builder->source.elements + idOf(key) * builder->source.stride;
}

static GzBox boxOf(const Builder *builder, uint64_t key) {
  return builder->source.boxOf(elementOf(builder, key));
}

// Leaves are made in key order, from boxes scattered all over memory.
static GzFloatBox leafBox(const Builder *builder, const uint64_t *key) {
  if (builder->spare - key > LOOK_AHEAD) {
    GZ_PREFETCH(elementOf(builder, key[LOOK_AHEAD]));
    GZ_PREFETCH(elementOf(builder, key[LOOK_AHEAD]) + builder->source.stride - 1);
  }
  return gzFloatBoxOf(&builder->tree, boxOf(builder, *key));
}

static int exponentOf(double size) {
  float rounded = (float)size;
  uint32_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  return (int)(bits >> 23 & 0xff);
}

// Lays a fresh grid over the range, so that a cluster is resolved however tight it is.
static void sortAlongCurve(const Builder *builder, Range *range) {
  GzBox centers = gzNowhere();
  for (uint32_t i = 0; i < range->count; i++) {
    GzVec center = gzBoxCenter(boxOf(builder, range->keys[i]));
    centers = gzBoxUnion(centers, (GzBox){center, center});
  }
  double side = gzMaxAbs(gzSub(centers.max, centers.min));
  double scale = side > 0 ? ((1 << GRID_BITS) - 1) / side : 0;
  range->gridExponent = exponentOf(side);
  for (uint32_t i = 0; i < range->count; i++) {
    GzBox box = boxOf(builder, range->keys[i]);
    GzVec cell = gzScale(gzSub(gzBoxCenter(box), centers.min), scale);
    uint64_t code = gzMortonCode((uint32_t)cell.x, (uint32_t)cell.y);
    uint64_t size = (uint64_t)exponentOf(gzMaxAbs(gzSub(box.max, box.min)));
    range->keys[i] = code << CODE_SHIFT | size << GZ_ID_BITS | idOf(range->keys[i]);
  }
  gzSortKeys(range->keys, builder->spare, range->count, CODE_SHIFT);
}

static uint32_t differingBits(Range range) {
  return codeOf(range.keys[0]) ^ codeOf(range.keys[range.count - 1]);
}

// Moves boxes larger than the range's own square to its end, where they cannot bloat the nodes of
// the small ones. Gives the number of small ones.
static uint32_t setLargeAside(const Builder *builder, Range range) {
  int largest = range.gridExponent - GRID_BITS + gzHighestBit(differingBits(range) | 1) / 2 + 1;
  uint32_t small = 0, large = 0;
  for (uint32_t i = 0; i < range.count; i++) large += sizeOf(range.keys[i]) > largest;
  if (large == 0 || large == range.count) return range.count;
  large = 0;
  for (uint32_t i = 0; i < range.count; i++) {
    uint64_t key = range.keys[i];
    if (sizeOf(key) > largest)
      builder->spare[large++] = key;
    else
      range.keys[small++] = key;
  }
  memcpy(range.keys + small, builder->spare, large * sizeof *range.keys);
  return small;
}

// Where the highest bit that differs within the range turns to 1.
static uint32_t findJump(Range range) {
  uint32_t differing = differingBits(range);
  if (!differing) return range.count / 2;
  uint64_t bit = (uint64_t)1 << (CODE_SHIFT + gzHighestBit(differing));
  uint32_t last = 0;
  for (uint32_t width = range.count; width > 1; width -= width / 2)
    last += range.keys[last + width / 2] & bit ? 0 : width / 2;
  return last + 1;
}

static Range cutOff(Range *range, uint32_t kept) {
  Range rest = {range->keys + kept, range->count - kept, range->gridExponent};
  range->count = kept;
  return rest;
}

static uint32_t divide(const Builder *builder, Range range, int depth, Range parts[GZ_FAN]) {
  // Cutting only down to what a well-filled subtree holds leaves the slack high up, not in the
  // many nodes near the leaves. The top two levels are filled regardless, as every search crosses
  // them.
  uint32_t subtree = GZ_FAN, count = 1;
  while (subtree * 6 < range.count) subtree *= 6;

  bool spatial = depth < DEEPEST_SPATIAL_CUT;
  if (spatial && !differingBits(range)) sortAlongCurve(builder, &range);
  parts[0] = range;
  uint32_t small =
      spatial && range.count > 4 * GZ_FAN ? setLargeAside(builder, range) : range.count;
  if (small < range.count) parts[count++] = cutOff(&parts[0], small);
  while (count < GZ_FAN) {
    Range *largest = parts;
    for (uint32_t i = 1; i < count; i++)
      if (parts[i].count > largest->count) largest = &parts[i];
    if (largest->count <= (depth < 2 ? GZ_FAN : subtree)) break;
    parts[count++] = cutOff(largest, spatial ? findJump(*largest) : largest->count / 2);
  }
  return count;
}

// Gives the new node's index and its box, or false when there is no memory.
static bool buildNode(Builder *builder, Range range, int depth, uint32_t *index,
                      GzFloatBox *bounds) {
  *index = (uint32_t)builder->tree.nodes.count;
  GzNode *node = gzAppend(builder->allocator, &builder->tree.nodes, sizeof *node);
  if (!node) return false;
  gzClearNode(node);
  node->layers = gzLayerBit(0);
  Range parts[GZ_FAN];
  uint32_t count = range.count;
  if (count > GZ_FAN)
    count = divide(builder, range, depth, parts);
  else
    for (uint32_t i = 0; i < count; i++) parts[i] = (Range){range.keys + i, 1, 0};

  GzFloatBox all = gzEmptyFloatBox();
  for (uint32_t lane = 0; lane < count; lane++) {
    uint32_t child = GZ_LEAF | idOf(parts[lane].keys[0]);
    GzFloatBox cell;
    if (parts[lane].count == 1)
      cell = leafBox(builder, parts[lane].keys);
    else if (!buildNode(builder, parts[lane], depth + 1, &child, &cell))
      return false;
    node = gzNode(&builder->tree, *index);
    node->children[node->count++] = child;
    gzSetLaneBox(node, lane, cell);
    all = gzFloatBoxUnion(all, cell);
  }
  *bounds = all;
  return true;
}

// The median of three boxes' centres, which one stray box cannot drag away from the scene.
static GzVec chooseOrigin(const Builder *builder, Range range) {
  GzVec a = gzBoxCenter(boxOf(builder, range.keys[range.count / 4]));
  GzVec b = gzBoxCenter(boxOf(builder, range.keys[range.count / 2]));
  GzVec c = gzBoxCenter(boxOf(builder, range.keys[range.count / 4 * 3]));
  return gzBoxClamp(gzBoxAround(a, b), c);
}

bool gzBuildTree(GzTree *tree, GzAllocator *allocator, GzBoxSource source, const uint32_t *ids,
                 uint32_t count) {
  Builder builder = {.tree = {.elements = source.elements, .stride = source.stride},
                     .allocator = allocator,
                     .source = source};
  if (count > 0) {
    size_t keyBytes = 2 * sizeof(uint64_t) * count;
    Range all = {gzAllocate(allocator, keyBytes), count, 0};
    if (!all.keys) return false;
    builder.spare = all.keys + count;
    for (uint32_t i = 0; i < count; i++) all.keys[i] = ids ? ids[i] : i;
    builder.tree.origin = chooseOrigin(&builder, all);
    uint32_t root;
    bool built = gzReserve(allocator, &builder.tree.nodes, count / 4 + 1, sizeof(GzNode)) &&
                 buildNode(&builder, all, 0, &root, &builder.tree.bounds);
    gzFree(allocator, all.keys, keyBytes);
    if (!built) {
      gzFreeArray(allocator, &builder.tree.nodes);
      return false;
    }
  }
  gzFreeArray(allocator, &tree->nodes);
  *tree = builder.tree;
  return true;
}
