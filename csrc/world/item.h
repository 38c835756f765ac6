// One thing in a world. The commonest shapes live in the item itself, which is one cache line.
#ifndef GZ_ITEM_H
#define GZ_ITEM_H

#include "../bvh/mutable_tree.h"
#include "../shape/definition.h"

typedef enum {
  GZ_VACANT,
  GZ_PLAIN_SEGMENT, // its two ends
  GZ_PLAIN_CIRCLE,  // its centre, then its radius twice
  GZ_PLAIN_BOX,     // its corner and size
  GZ_WHOLE_SHAPE,
} GzStorage;

typedef struct {
  union {
    GzLeaf leaf;          // its layer always holds, and its place while it is in a tree
    uint32_t queueIndex;  // while it waits to enter one
    uint32_t nextVacancy; // while the id is unused
  };
  uint64_t order : 40; // of insertion
  uint64_t storage : 4, tree : 4, waiting : 1, sensor : 1, isOneWay : 1;
  uint64_t version : 8; // of its shape: a new one may have another anchor, which is no motion
  uint64_t marked : 1;  // only for a moment, within one loop
  union {
    GzVec plain[2];
    GzShape *shape;
  };
  GzVec oneWay; // a unit vector toward the side that it is solid from, or zero
} GzItem;

// Gives the item a copy of the shape. On failure the item is as it was.
bool gzStoreShape(GzAllocator *allocator, GzItem *item, const GzShape *shape);
void gzDropShape(GzAllocator *allocator, GzItem *item);

// What a plain item's whole shape would be.
GzShapeDef gzItemDef(const GzItem *item);

// Gives why the item cannot be posed so, or NULL.
const char *gzPoseItem(GzAllocator *allocator, GzItem *item, GzVec position, double angle);

GZ_INLINE GzVec gzItemPosition(const GzItem *item) {
  return item->storage == GZ_WHOLE_SHAPE ? gzPoseOf(item->shape)->position : item->plain[0];
}

GZ_INLINE double gzItemAngle(const GzItem *item) {
  return item->storage == GZ_WHOLE_SHAPE ? gzPoseOf(item->shape)->angle : 0;
}

GZ_INLINE GzBox gzItemAabb(const GzItem *item) {
  const GzVec *plain = item->plain;
  if (item->storage == GZ_PLAIN_SEGMENT) return gzBoxAround(plain[0], plain[1]);
  if (item->storage == GZ_PLAIN_CIRCLE)
    return (GzBox){gzSub(plain[0], plain[1]), gzAdd(plain[0], plain[1])};
  if (item->storage == GZ_PLAIN_BOX)
    return (GzBox){plain[0], gzFlushVec(gzAdd(plain[0], plain[1]))};
  return gzAabb(item->shape);
}

// The item's shape as far as queries need it, perhaps built in `small`.
GZ_INLINE const GzShape *gzItemShape(const GzItem *item, GzSmallShape *small) {
  if (item->storage == GZ_WHOLE_SHAPE) return item->shape;
  if (item->storage == GZ_PLAIN_BOX) return gzSmallBox(small, gzItemAabb(item));
  if (item->storage == GZ_PLAIN_SEGMENT)
    return gzSmallCapsule(small, item->plain[0], item->plain[1], 0);
  gzSmallCapsule(small, item->plain[0], item->plain[0], item->plain[1].x);
  small->shape.type = GZ_CIRCLE;
  return &small->shape;
}

// Whether an item stops what comes at a face with this normal.
GZ_INLINE bool gzBlocks(const GzItem *item, GzVec normal) {
  return !item->isOneWay || gzDot(normal, item->oneWay) > 0;
}

#endif
