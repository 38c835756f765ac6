// Stores an item's shape, inline where it fits.
#include "item.h"
#include "../shape/pose.h"

static void dropShape(GzAllocator *allocator, GzItem *item) {
  if (item->storage == GZ_WHOLE_SHAPE) gzFree(allocator, item->shape, gzShapeSize(item->shape));
  item->storage = GZ_VACANT;
}

bool gzGiveState(GzAllocator *allocator, GzItem *item) {
  if (item->state) return true;
  item->state = gzAllocate(allocator, sizeof *item->state);
  if (item->state)
    *item->state =
        (GzItemState){.motion = {.from = gzItemPosition(item), .fromAngle = gzItemAngle(item)},
                      .surface = gzDefaultSurfaceOptions,
                      .placedAt = item->updatedAt,
                      .parent = GZ_NO_ITEM,
                      .firstChild = GZ_NO_ITEM,
                      .nextSibling = GZ_NO_ITEM,
                      .previousSibling = GZ_NO_ITEM};
  return item->state;
}

bool gzGiveMemory(GzAllocator *allocator, GzItem *item) {
  if (!gzGiveState(allocator, item)) return false;
  if (item->state->memory) return true;
  item->state->memory = gzAllocate(allocator, sizeof(GzBodyMemory));
  if (item->state->memory) *item->state->memory = (GzBodyMemory){0};
  return item->state->memory;
}

void gzVacate(GzAllocator *allocator, GzItem *item) {
  if (item->state) gzFree(allocator, item->state->memory, sizeof(GzBodyMemory));
  dropShape(allocator, item);
  gzFree(allocator, item->state, sizeof *item->state);
  item->state = NULL;
}

// A part of a scaled group can be a rectangle that was built askew.
static bool isUprightBox(const GzVec *corners) {
  return corners[1].x > 0 && corners[1].y == 0 && corners[2].x == corners[1].x &&
         corners[3].x == 0 && corners[3].y == corners[2].y;
}

// A shape is stored plainly only if gzItemDef would give it back whole.
static GzStorage storageFor(const GzShape *shape) {
  const GzPose *pose = gzPoseOf(shape);
  if (pose->angle != 0 || !gzEqual(pose->anchor, gzBuiltPoints(shape)[0]) ||
      !gzEqual(pose->position, shape->points[0]))
    return GZ_WHOLE_SHAPE;
  if (shape->type == GZ_SEGMENT && gzEqual(pose->position, pose->anchor)) return GZ_PLAIN_SEGMENT;
  if (shape->type == GZ_RECTANGLE && shape->form == GZ_FORM_EDGES && gzIsZero(pose->anchor) &&
      isUprightBox(gzBuiltPoints(shape)))
    return GZ_PLAIN_BOX;
  return shape->type == GZ_CIRCLE ? GZ_PLAIN_CIRCLE : GZ_WHOLE_SHAPE;
}

bool gzStoreShape(GzAllocator *allocator, GzItem *item, const GzShape *shape) {
  GzStorage storage = storageFor(shape);
  GzShape *copy = storage == GZ_WHOLE_SHAPE ? gzAllocate(allocator, gzShapeSize(shape)) : NULL;
  if (storage == GZ_WHOLE_SHAPE && !copy) return false;
  dropShape(allocator, item);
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

GzShape *gzCopyItemShape(GzAllocator *allocator, const GzItem *item, GzShapeBuffer *buffer) {
  if (item->storage == GZ_WHOLE_SHAPE)
    return GZ_RESERVE(allocator, buffer, gzShapeSize(item->shape))
               ? memcpy(buffer->data, item->shape, gzShapeSize(item->shape))
               : NULL;
  GzShapeDef def = gzItemDef(item);
  if (!GZ_RESERVE(allocator, buffer, gzDefinedSize(&def))) return NULL;
  gzBuildShape(&def, (GzShape *)buffer->data);
  return (GzShape *)buffer->data;
}

const char *gzPreparePose(GzAllocator *allocator, GzItem *item, GzVec position, double angle) {
  if (!gzVecInRange(position) || !gzInRange(angle)) return "the position would be larger than 1e30";
  bool staysPlain = angle == 0 && item->storage != GZ_PLAIN_SEGMENT;
  if (!gzGiveState(allocator, item) ||
      (item->storage != GZ_WHOLE_SHAPE && !staysPlain && !makeWhole(allocator, item)))
    return "not enough memory";
  return item->storage == GZ_WHOLE_SHAPE ? gzCheckPose(item->shape, position, angle) : NULL;
}

void gzPoseItem(GzItem *item, GzVec position, double angle) {
  if (item->storage == GZ_WHOLE_SHAPE)
    gzSetPose(item->shape, position, angle);
  else
    item->plain[0] = position;
}
