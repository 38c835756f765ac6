// A group: the union of bounded parts. It has one point, its first part's, and a tree of boxes over
// its parts. After its rotation come GzGroup and the parts, each a whole shape.
//
// A part keeps the pose that it was given in. Its points are posed by that and then by the group's,
// so corners that parts share stay shared to the last bit.
#ifndef GZ_GROUP_H
#define GZ_GROUP_H

#include "pieces.h"

#define GZ_MAX_PARTS 4096

GZ_INLINE uint32_t gzPartCount(const GzShape *shape) {
  return gzIsGroup(shape) ? gzGroupOf(shape)->count : 1;
}

// Parts count from 0 here. Any other shape is its own only part.
GZ_INLINE GzShape *gzPart(const GzShape *shape, uint32_t index) {
  return (GzShape *)((char *)shape +
                     (gzIsGroup(shape) ? gzGroupOf(shape)->parts[index].offset : 0));
}

// A walk over the parts whose boxes meet a region.
typedef struct {
  const GzShape *shape;
  GzRegion region; // may be narrowed on the way
  GzRun run;
  uint32_t number; // of the latest part, from 1; 0 for a shape that is no group
  uint32_t waiting, nodes[16];
} GzPartIterator;

GZ_INLINE void gzIterateParts(GzPartIterator *it, const GzShape *shape, GzRegion region) {
  it->shape = shape;
  it->region = region;
  it->run = (GzRun){0, 0};
  it->number = 0;
  it->waiting = it->nodes[0] = 1;
}

// NULL when there are no more.
const GzShape *gzNextPart(GzPartIterator *it);

// A group is built in steps: its size from the sum of gzPartSize, then each part, then the tree.
GZ_INLINE size_t gzPartSize(const GzShape *part) { return (gzShapeSize(part) + 7) / 8 * 8; }
size_t gzGroupSize(uint32_t parts, size_t partBytes);
void gzStartGroup(GzShape *group, uint32_t parts);
// The room for the next part, for the caller to fill.
GzShape *gzAddPart(GzShape *group, uint32_t index, size_t bytes);
void gzFinishGroup(GzShape *group, GzVec anchor);

// Fits the tree to the parts as they are posed.
void gzRefitGroup(GzShape *group);

#endif
