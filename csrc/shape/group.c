// Builds and walks a group's tree, which halves its parts at the median along the longer side.
#include "group.h"

enum { LEAF_PARTS = 4 };

static GzRun runOf(const GzShape *group, uint32_t node) {
  return gzShareOf(gzGroupOf(group)->count, node);
}

const GzShape *gzNextPart(GzPartIterator *it) {
  const GzShape *group = it->shape;
  if (!gzIsGroup(group)) return it->waiting && it->waiting-- ? group : NULL;
  for (;;) {
    while (it->run.first < it->run.last) {
      it->number = gzGroupOf(group)->parts[it->run.first++].inTreeOrder + 1;
      const GzShape *part = gzPart(group, it->number - 1);
      if (gzRegionMeets(&it->region, gzAabb(part))) return part;
    }
    if (it->waiting == 0) return NULL;
    uint32_t node = it->nodes[--it->waiting];
    if (!gzRegionMeets(&it->region, *gzEdgeBox(group, node))) continue;
    if (gzIsLeaf(group, node)) {
      it->run = runOf(group, node);
    } else {
      it->nodes[it->waiting++] = 2 * node + 1;
      it->nodes[it->waiting++] = 2 * node;
    }
  }
}

static void writeHeader(GzShape *header, uint32_t parts) {
  *header = (GzShape){.type = GZ_GROUP, .form = GZ_FORM_GROUP, .count = 1};
  while ((uint32_t)LEAF_PARTS << header->depth < parts) header->depth++;
}

size_t gzGroupSize(uint32_t parts, size_t partBytes) {
  GzShape header;
  writeHeader(&header, parts);
  return gzOwnSize(&header) + sizeof(GzGroup) + parts * sizeof *((GzGroup *)0)->parts + partBytes;
}

void gzStartGroup(GzShape *group, uint32_t parts) {
  writeHeader(group, parts);
  *gzGroupOf(group) = (GzGroup){parts, (uint32_t)gzGroupSize(parts, 0)};
}

GzShape *gzAddPart(GzShape *group, uint32_t index, size_t bytes) {
  GzGroup *table = gzGroupOf(group);
  table->parts[index].offset = table->bytes;
  table->parts[index].inTreeOrder = index;
  table->bytes += (uint32_t)bytes;
  return gzPart(group, index);
}

static GzBox boxAt(const GzShape *group, uint32_t place) {
  return gzAabb(gzPart(group, gzGroupOf(group)->parts[place].inTreeOrder));
}

static GzBox boxOfRun(const GzShape *group, GzRun run) {
  GzBox box = boxAt(group, run.first);
  while (++run.first < run.last) box = gzBoxUnion(box, boxAt(group, run.first));
  return box;
}

// Shell's sort needs no memory, and is quick enough for a group's few thousand parts.
static void sortRun(GzShape *group, GzRun run) {
  GzVec size = gzBoxSize(boxOfRun(group, run)), axis = gzVec(size.x > size.y, size.x <= size.y);
  GzGroup *table = gzGroupOf(group);
  for (uint32_t gap = run.last - run.first; gap > 1;) {
    gap = gap / 3 + 1;
    for (uint32_t i = run.first + gap; i < run.last; i++) {
      uint32_t part = table->parts[i].inTreeOrder, place = i;
      double key = gzDot(gzBoxCenter(boxAt(group, i)), axis);
      for (; place >= run.first + gap && gzDot(gzBoxCenter(boxAt(group, place - gap)), axis) > key;
           place -= gap)
        table->parts[place].inTreeOrder = table->parts[place - gap].inTreeOrder;
      table->parts[place].inTreeOrder = part;
    }
  }
}

void gzFinishGroup(GzShape *group, GzVec anchor) {
  for (uint32_t node = 1; !gzIsLeaf(group, node); node++) sortRun(group, runOf(group, node));
  for (uint32_t i = 0; i < gzPartCount(group); i++) group->solid |= gzPart(group, i)->solid;
  *gzPoseOf(group) = (GzPose){anchor, anchor, 0};
  gzBuiltPoints(group)[0] = gzPart(group, 0)->points[0];
  gzBuiltPoints(group)[1] = gzVec(1, 0);
  gzRefitGroup(group);
}

void gzRefitGroup(GzShape *group) {
  group->points[0] = gzPart(group, 0)->points[0];
  for (uint32_t node = (2u << group->depth) - 1; node > 0; node--)
    *(GzBox *)gzEdgeBox(group, node) =
        gzIsLeaf(group, node)
            ? boxOfRun(group, runOf(group, node))
            : gzBoxUnion(*gzEdgeBox(group, 2 * node), *gzEdgeBox(group, 2 * node + 1));
}
