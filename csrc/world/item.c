// Stores an item's shape, inline where it fits.
#include "item.h"
#include "../shape/pose.h"

void gzDropShape(GzAllocator *allocator, GzItem *item) {
  if (item->storage == GZ_WHOLE_SHAPE) gzFree(allocator, item->shape, gzShapeSize(item->shape));
  item->storage = GZ_VACANT;
}

// A shape is stored plainly only if gzItemDef would give it back whole.
static GzStorage storageFor(const GzShape *shape) {
  const GzPose *pose = gzPoseOf(shape);
  if (pose->angle != 0 || !gzEqual(pose->anchor, gzBuiltPoints(shape)[0]) ||
      !gzEqual(pose->position, shape->points[0]))
    return GZ_WHOLE_SHAPE;
  if (shape->type == GZ_SEGMENT && gzEqual(pose->position, pose->anchor)) return GZ_PLAIN_SEGMENT;
  if (shape->type == GZ_RECTANGLE && shape->form == GZ_FORM_EDGES) return GZ_PLAIN_BOX;
  return shape->type == GZ_CIRCLE ? GZ_PLAIN_CIRCLE : GZ_WHOLE_SHAPE;
}

bool gzStoreShape(GzAllocator *allocator, GzItem *item, const GzShape *shape) {
  GzStorage storage = storageFor(shape);
  GzShape *copy = storage == GZ_WHOLE_SHAPE ? gzAllocate(allocator, gzShapeSize(shape)) : NULL;
  if (storage == GZ_WHOLE_SHAPE && !copy) return false;
  gzDropShape(allocator, item);
  item->storage = storage;
  item->plain[0] = shape->points[0];
  item->plain[1] = storage == GZ_PLAIN_BOX      ? gzBuiltPoints(shape)[2]
                   : storage == GZ_PLAIN_CIRCLE ? gzVec(shape->radius, shape->radius)
                                                : shape->points[1];
  if (copy) item->shape = memcpy(copy, shape, gzShapeSize(shape));
  return true;
}

GzShapeDef gzItemDef(const GzItem *item) {
  const GzVec *plain = item->plain;
  if (item->storage == GZ_PLAIN_BOX) return gzDefineRectangle(plain[0], plain[1], 0);
  if (item->storage == GZ_PLAIN_CIRCLE)
    return gzDefinePair(GZ_CIRCLE, plain[0], plain[0], plain[1].x);
  return gzDefinePair(GZ_SEGMENT, plain[0], plain[1], 0);
}

static GZ_NOINLINE bool makeWhole(GzAllocator *allocator, GzItem *item) {
  GzShapeDef def = gzItemDef(item);
  GzShape *shape = gzAllocate(allocator, gzDefinedSize(&def));
  if (!shape) return false;
  gzBuildShape(&def, shape);
  item->shape = shape;
  item->storage = GZ_WHOLE_SHAPE;
  return true;
}

const char *gzPoseItem(GzAllocator *allocator, GzItem *item, GzVec position, double angle) {
  if (item->storage != GZ_WHOLE_SHAPE) {
    if (angle == 0 && item->storage != GZ_PLAIN_SEGMENT) {
      item->plain[0] = position;
      return NULL;
    }
    if (!makeWhole(allocator, item)) return "not enough memory";
  }
  return gzSetPose(item->shape, position, angle);
}
