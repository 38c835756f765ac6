// Each parent has a doubly linked list of its children.
#include "family.h"
#include "../base/trig.h"

uint32_t gzNextDescendant(const GzItem *items, uint32_t top, uint32_t id) {
  if (gzFirstChildOf(&items[id]) != GZ_NO_ITEM) return gzFirstChildOf(&items[id]);
  for (; id != top; id = items[id].state->parent)
    if (items[id].state->nextSibling != GZ_NO_ITEM) return items[id].state->nextSibling;
  return GZ_NO_ITEM;
}

static int heightOf(const GzItem *items, uint32_t id) {
  int height = 0;
  for (uint32_t child = gzFirstChildOf(&items[id]); child != GZ_NO_ITEM;
       child = items[child].state->nextSibling) {
    int below = 1 + heightOf(items, child);
    if (below > height) height = below;
  }
  return height;
}

const char *gzCheckParent(const GzItem *items, uint32_t id, uint32_t parent) {
  int depth = id == GZ_NO_ITEM ? 0 : heightOf(items, id);
  for (; parent != GZ_NO_ITEM; parent = gzParentOf(&items[parent]), depth++)
    if (parent == id) return "that parent would make a cycle";
  return depth > GZ_MAX_ATTACHMENT_DEPTH
             ? "items are attached too deep: the limit is " GZ_TEXT(GZ_MAX_ATTACHMENT_DEPTH)
             : NULL;
}

void gzSetParent(GzItem *items, uint32_t id, uint32_t parent) {
  GzItemState *state = items[id].state;
  if (parent == state->parent) return;
  if (state->parent != GZ_NO_ITEM) {
    uint32_t next = state->nextSibling, previous = state->previousSibling;
    if (next != GZ_NO_ITEM) items[next].state->previousSibling = previous;
    *(previous != GZ_NO_ITEM ? &items[previous].state->nextSibling
                             : &items[state->parent].state->firstChild) = next;
  }
  state->parent = parent;
  state->previousSibling = state->nextSibling = GZ_NO_ITEM;
  items[id].attached = parent != GZ_NO_ITEM;
  if (parent == GZ_NO_ITEM) return;
  state->nextSibling = items[parent].state->firstChild;
  if (state->nextSibling != GZ_NO_ITEM) items[state->nextSibling].state->previousSibling = id;
  items[parent].state->firstChild = id;
  gzNoteRelativePose(items, id);
}

void gzNoteRelativePose(GzItem *items, uint32_t id) {
  GzItem *item = &items[id];
  const GzItem *parent = &items[item->state->parent];
  item->state->offset = gzUnrotate(gzSub(gzItemPosition(item), gzItemPosition(parent)),
                                   gzRotation(gzItemAngle(parent)));
  item->state->turn = gzItemAngle(item) - gzItemAngle(parent);
}

GzVec gzAttachedPosition(const GzItem *item, GzVec parentPosition, double parentAngle) {
  return gzFlushVec(gzAdd(parentPosition, gzRotate(item->state->offset, gzRotation(parentAngle))));
}
