// One thing in a world. The commonest shapes live in the item itself, which is one cache line.
#ifndef GZ_ITEM_H
#define GZ_ITEM_H

#include "../bvh/mutable_tree.h"
#include "../collide/convex_pieces.h"
#include "../shape/definition.h"
#include "dynamics.h"

typedef enum {
  GZ_VACANT,
  GZ_PLAIN_SEGMENT, // its two ends
  GZ_PLAIN_CIRCLE,  // its centre, then its radius twice
  GZ_PLAIN_BOX,     // its corner and size
  GZ_WHOLE_SHAPE,
} GzStorage;

#define GZ_NO_ITEM UINT32_MAX

typedef enum {
  GZ_STATIC_TREE,
  GZ_DYNAMIC_TREE,
  GZ_UNBOUNDED_TREE,
  GZ_BODY_TREE,
  GZ_TREES
} GzTreeKind;

// The face of another item that crushes a body, in that item's frame.
typedef struct {
  uint64_t rank;
  GzVec normal, point;
} GzPin;

enum { GZ_MOST_PINS = 4 };
typedef struct {
  int count;
  GzPin data[GZ_MOST_PINS];
} GzPins;

// What only a body, a character, or a mover that has been crushed, needs.
typedef struct {
  GzDynamics body;
  struct GzCharacter *character; // the latest, or NULL; its owner keeps it alive
  GzVec carried;                 // how far its floor has taken it since its own last step
  bool ridden;                   // another character has stood on it
  GzPins pins;
} GzBodyMemory;

// motion.h reads this.
typedef struct {
  GzVec from; // its pose before its updates since the last planned move of any item
  double fromAngle;
  GzVec frame; // the pose of its frame, relative to its own
  double frameTurn;
  uint64_t teleportedAt;
} GzMotionRecord;

#define GZ_SURFACE_OPTIONS(X, S)                                                                   \
  X(S, GzVec, surfaceVelocity, GZ_VECTOR, 2, {0, 0})                                               \
  X(S, double, friction, GZ_OPTIONAL_SIZE, 2, GZ_UNSET)                                            \
  X(S, double, restitution, GZ_OPTIONAL_SIZE, 2, GZ_UNSET)
GZ_DEFINE_OPTIONS(Surface, GZ_SURFACE_OPTIONS);

// What only an item that has moved, or has more than the plainest options, needs.
typedef struct {
  uint64_t placedAt, movedAt; // when the game last changed its pose, and when a mover last did
  GzBodyMemory *memory;       // or NULL
  uint32_t parent, firstChild, nextSibling, previousSibling; // or GZ_NO_ITEM
  GzMotionRecord motion;
  GzVec offset; // its pose in its parent's frame
  double turn;
  GzVec oneWay; // a unit vector toward the side that it is solid from, or zero
  GzSurfaceOptions surface;
} GzItemState;

typedef GZ_ARRAY(char) GzShapeBuffer;

typedef struct {
  union {
    GzLeaf leaf;          // its layer always holds, and its place while it is in a tree
    uint32_t queueIndex;  // while it waits to enter one
    uint32_t nextVacancy; // while the id is unused
  };
  uint64_t order : 40; // of insertion
  uint64_t storage : 3, tree : 4, waiting : 1, sensor : 1, isOneWay : 1, attached : 1;
  uint64_t version : 8;            // of its shape
  uint64_t marked : 1;             // only for a moment, within one loop
  uint64_t changed : 1, fresh : 1; // since the snapshots' base, and since the last save
  uint64_t answered : 2;           // by a move's filter, last time: only a guess at its next answer
  union {
    GzVec plain[2];
    GzShape *shape;
  };
  GzItemState *state; // or NULL
  uint64_t updatedAt; // when it was added or last updated, by the world's clock
} GzItem;

// Gives the item a copy of the shape. On failure the item is as it was.
bool gzStoreShape(GzAllocator *allocator, GzItem *item, const GzShape *shape);

// False when there is no memory.
bool gzGiveState(GzAllocator *allocator, GzItem *item);
bool gzGiveMemory(GzAllocator *allocator, GzItem *item);
// Frees its shape and state.
void gzVacate(GzAllocator *allocator, GzItem *item);

// The whole shape, to pose at will. NULL when there is no memory.
GzShape *gzCopyItemShape(GzAllocator *allocator, const GzItem *item, GzShapeBuffer *buffer);

// What a plain item's whole shape would be.
GzShapeDef gzItemDef(const GzItem *item);

// Makes ready to pose it, with no change that a call can see. Gives why that cannot be, or NULL.
const char *gzPreparePose(GzAllocator *allocator, GzItem *item, GzVec position, double angle);
void gzPoseItem(GzItem *item, GzVec position, double angle);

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

GZ_INLINE bool gzIsBody(const GzItem *item) { return item->tree == GZ_BODY_TREE; }
GZ_INLINE GzDynamics *gzDynamicsOf(const GzItem *body) {
  GZ_ASSERT(gzIsBody(body));
  return &body->state->memory->body;
}
// Whether it is in a tree whose leaves can be moved.
GZ_INLINE bool gzIsMobile(const GzItem *item) {
  return item->tree == GZ_DYNAMIC_TREE || gzIsBody(item);
}

GZ_INLINE bool gzIsPlainSolid(const GzItem *item) {
  return item->storage == GZ_PLAIN_BOX || item->storage == GZ_PLAIN_CIRCLE;
}

// Writes the piece of a plain box or circle, as if that were at a position. Gives its bounds.
GZ_INLINE GzBox gzTakePlainPiece(const GzItem *item, GzVec position, GzConvexPiece *piece) {
  bool isBox = item->storage == GZ_PLAIN_BOX;
  GzVec size = {item->plain[1].x, item->plain[1].y};
  return isBox
             ? gzSetPlainPiece(piece, (GzBox){position, gzFlushVec(gzAdd(position, size))}, 0, true)
             : gzSetPlainPiece(piece, (GzBox){position, position}, size.x, false);
}

// Whether another item can move it.
GZ_INLINE bool gzIsLoose(const GzItem *item) {
  return !item->attached && item->tree != GZ_UNBOUNDED_TREE;
}

GZ_INLINE GzVec gzOneWayOf(const GzItem *item) {
  return item->isOneWay ? item->state->oneWay : gzVec(0, 0);
}

// Whether a mover, rather than the game, left it where it is.
GZ_INLINE bool gzHasMovedItself(const GzItem *item) {
  return item->state && item->state->movedAt > item->state->placedAt;
}

// The clock when it came to be where it is.
GZ_INLINE uint64_t gzSettledAt(const GzItem *item) {
  if (!item->state) return item->updatedAt;
  return gzHasMovedItself(item) ? item->state->movedAt : item->state->placedAt;
}

// Or NULL, if nothing crushes it.
GZ_INLINE const GzPins *gzPinsOf(const GzItem *item) {
  const GzBodyMemory *memory = gzHasMovedItself(item) ? item->state->memory : NULL;
  return memory && memory->pins.count > 0 ? &memory->pins : NULL;
}

GZ_INLINE const GzSurfaceOptions *gzSurfaceOf(const GzItem *item) {
  return item->state ? &item->state->surface : &gzDefaultSurfaceOptions;
}

// Whether an item stops what comes at a face with this normal.
GZ_INLINE bool gzBlocks(const GzItem *item, GzVec normal) {
  return !item->isOneWay || gzDot(normal, item->state->oneWay) > 0;
}

#endif
