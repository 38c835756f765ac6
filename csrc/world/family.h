// Items attached to one another. A family is a whole tree of them.
#ifndef GZ_FAMILY_H
#define GZ_FAMILY_H

#include "item.h"

#define GZ_MAX_ATTACHMENT_DEPTH 64

// These take the world's array of items.

GZ_INLINE uint32_t gzParentOf(const GzItem *item) {
  return item->state ? item->state->parent : GZ_NO_ITEM;
}
GZ_INLINE uint32_t gzFirstChildOf(const GzItem *item) {
  return item->state ? item->state->firstChild : GZ_NO_ITEM;
}

GZ_INLINE uint32_t gzRootOf(const GzItem *items, uint32_t id) {
  while (items[id].attached) id = items[id].state->parent;
  return id;
}

// A walk down from `top`, each parent before its children. GZ_NO_ITEM at the end.
uint32_t gzNextDescendant(const GzItem *items, uint32_t top, uint32_t id);

// Why an item cannot have this parent, or NULL. The item is GZ_NO_ITEM if it is new.
const char *gzCheckParent(const GzItem *items, uint32_t id, uint32_t parent);

// Both items have state. GZ_NO_ITEM lets go.
void gzSetParent(GzItem *items, uint32_t id, uint32_t parent);

// Takes where an attached item is now as its pose relative to its parent.
void gzNoteRelativePose(GzItem *items, uint32_t id);

// Where an attached item goes when its parent has this pose.
GzVec gzAttachedPosition(const GzItem *item, GzVec parentPosition, double parentAngle);

#endif
