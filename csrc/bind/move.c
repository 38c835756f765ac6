// Where items are, and moving them.
#include "plain.h"

#include "../shape/pose.h"

GZ_PLAIN(getPosition, "wi", "nn", NULL) {
  gzGiveVec(call, gzItemPosition(gzItem(call->world, call->item)));
  return 0;
}

GZ_PLAIN(getAngle, "wi", "n", NULL) {
  gzGive(call, gzItemAngle(gzItem(call->world, call->item)));
  return 0;
}

GZ_PLAIN(getBounds, "wi", "nnnn", NULL) {
  const GzItem *item = gzItem(call->world, call->item);
  GzBox bounds = item->storage == GZ_WHOLE_SHAPE ? gzBounds(item->shape) : gzItemAabb(item);
  gzGiveVec(call, bounds.min);
  gzGiveVec(call, bounds.max);
  return 0;
}

// With no angle given, an item keeps its own.
GZ_INLINE double angleArgument(const GzCall *call) {
  return isnan(call->numbers[2]) ? gzItemAngle(gzItem(call->world, call->item)) : call->numbers[2];
}

GZ_PLAIN(update, "Winno", "", NULL) {
  const char *fault =
      gzUpdateItem(call->world, call->item, gzPointArgument(call, 0), angleArgument(call));
  return fault ? gzRefuse(call, 0, fault, NULL) : 0;
}

GZ_PLAIN(teleport, "Winno", "", NULL) {
  const char *fault =
      gzTeleportItem(call->world, call->item, gzPointArgument(call, 0), angleArgument(call));
  if (fault) return gzRefuse(call, 0, fault, NULL);
  gzLiftCharacters(call->world, call->item);
  return 0;
}

GZ_INLINE int planMove(GzCall *call) {
  if (gzItem(call->world, call->item)->tree == GZ_UNBOUNDED_TREE)
    return gzRefuse(call, 0, GZ_UNBOUNDED_FAULT, NULL);
  GzVec position = gzPointArgument(call, 0);
  GzStatus status = gzPlanMove(call->world, call->work, call->filters[0], call->item, &position);
  gzGiveVec(call, position);
  return gzFinish(call, status);
}

GZ_PLAIN(move, "pinngl", "nn", &gzCollisionList) { return planMove(call); }
GZ_PLAIN(check, "qinnml", "nn", &gzCollisionList) { return planMove(call); }

GZ_PLAIN(push, "pinnoml", "", &gzShovedList) {
  const GzItem *item = gzItem(call->world, call->item);
  double angle = angleArgument(call);
  GzVec position = gzPointArgument(call, 0);
  if (item->tree == GZ_UNBOUNDED_TREE) return gzRefuse(call, 0, GZ_UNBOUNDED_FAULT, NULL);
  if (gzIsTooManyTurns(angle - gzItemAngle(item))) return gzRefuse(call, 5, GZ_TURNS_FAULT, NULL);
  const char *fault =
      item->storage == GZ_WHOLE_SHAPE ? gzCheckPose(item->shape, position, angle) : NULL;
  if (fault) return gzRefuse(call, 0, fault, NULL);
  return gzFinish(
      call, gzPlanPush(call->world, call->work, call->filters[0], call->item, position, angle));
}

const GzPlainCall *const gzMoveCalls[] = {&getPosition, &getAngle, &getBounds, &update, &teleport,
                                          &move,        &check,    &push,      NULL};
