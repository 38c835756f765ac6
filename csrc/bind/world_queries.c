// Asking a world.
#include "plain.h"

#include "../visibility/visibility.h"
#include "../world/overlaps.h"
#include "../world/sweeps.h"

GZ_INLINE int giveItemHit(GzCall *call, uint32_t id, const GzHit *hit) {
  if (id == GZ_NO_ITEM) return 0;
  gzGiveItem(call, id);
  if (!hit) return 1;
  gzGiveHit(call, hit);
  return gzGivePart(call, hit, 1);
}

GZ_INLINE int castRay(GzCall *call, GzHit *hit) {
  return giveItemHit(call,
                     gzCastRay(call->world, call->filters[0], gzPointArgument(call, 0),
                               gzPointArgument(call, 2), hit),
                     hit);
}

GZ_PLAIN(rayCast, "qnnnnf", "-|innnnn|innnnnk", NULL) {
  GzHit hit;
  return castRay(call, &hit);
}

GZ_PLAIN(rayCastAny, "qnnnnf", "-|i", NULL) { return castRay(call, NULL); }

GZ_PLAIN(rayCastAll, "qnnnnfl", "", &gzHitList) {
  return gzFinish(call, gzCastRayAll(call->world, call->work, call->filters[0],
                                     gzPointArgument(call, 0), gzPointArgument(call, 2)));
}

GZ_INLINE int refuseNegative(GzCall *call, int argument, const char *name) {
  return gzRefuse(call, argument, "%s is negative", name);
}

GZ_PLAIN(rayBounce, "qnnnnnnfl", "", &gzPointList) {
  GzVec direction = gzPointArgument(call, 2);
  double distance = call->numbers[4], bounces = call->numbers[5];
  if (distance < 0) return refuseNegative(call, 6, "distance");
  if (bounces < 0) return refuseNegative(call, 7, "maxBounces");
  if (gzIsZero(direction))
    return gzRefuse(call, 4, "a ray needs a direction, but dx and dy are both 0", NULL);
  if (bounces > GZ_MAX_BOUNCES)
    return gzRefuse(call, 7, "too many bounces: the limit is %s", GZ_TEXT(GZ_MAX_BOUNCES));
  return gzFinish(call,
                  gzBounceRay(call->world, call->work, call->filters[0], gzPointArgument(call, 0),
                              direction, distance, (uint32_t)bounces));
}

// A filter may move the shape in a query, which gives odd answers but never changes its size.
GZ_PLAIN(sweep, "qsnnf", "-|innnnn|innnnnk", NULL) {
  uint32_t id;
  GzHit hit;
  GzStatus status = gzCastShape(call->world, call->work, call->filters[0], call->shapes[0],
                                gzPointArgument(call, 0), &id, &hit);
  return status == GZ_OK ? giveItemHit(call, id, &hit) : gzFinish(call, status);
}

GZ_PLAIN(cast, "qinnofl", "", &gzCastList) {
  double turn = isnan(call->numbers[2]) ? 0 : call->numbers[2];
  if (gzIsTooManyTurns(turn)) return gzRefuse(call, 5, GZ_TURNS_FAULT, NULL);
  if (gzItem(call->world, call->item)->tree == GZ_UNBOUNDED_TREE)
    return gzRefuse(call, 2, "an unbounded item cannot be cast; use world:sweep", NULL);
  return gzFinish(call, gzCastItem(call->world, call->work, call->filters[0], call->item,
                                   gzPointArgument(call, 0), turn));
}

GZ_PLAIN(contacts, "qifl", "", &gzItemContactList) {
  return gzFinish(call, gzItemContacts(call->world, call->work, call->filters[0], call->item));
}

GZ_INLINE int listMeeting(GzCall *call, const GzShape *shape) {
  return gzFinish(call, gzQueryShape(call->world, call->work, call->filters[0], shape));
}

GZ_PLAIN(queryPoint, "qnnfl", "", &gzItemList) {
  GzSmallShape small;
  GzVec point = gzPointArgument(call, 0);
  return listMeeting(call, gzSmallCapsule(&small, point, point, 0));
}

GZ_PLAIN(queryRect, "qnnnnfl", "", &gzItemList) {
  GzSmallShape small;
  GzVec corner = gzPointArgument(call, 0), size = gzPointArgument(call, 2);
  if (size.x < 0) return refuseNegative(call, 4, "width");
  if (size.y < 0) return refuseNegative(call, 5, "height");
  GzVec far = gzFlushVec(gzAdd(corner, size));
  return listMeeting(call, far.x == corner.x || far.y == corner.y
                               ? gzSmallCapsule(&small, corner, far, 0)
                               : gzSmallBox(&small, (GzBox){corner, far}));
}

GZ_PLAIN(queryShape, "qsfl", "", &gzItemList) { return listMeeting(call, call->shapes[0]); }

GZ_PLAIN(getItems, "ql", "", &gzItemList) {
  return gzFinish(call,
                  gzQueryShape(call->world, call->work, &(GzFilter){.layers = UINT64_MAX}, NULL));
}

GZ_PLAIN(queryPairs, "qffl", "", &gzPairList) {
  return gzFinish(call, gzQueryPairs(call->world, call->work, call->filters[0], call->filters[1]));
}

GZ_PLAIN(nearest, "qnnf", "-|innn", NULL) {
  GzNearest found;
  if (!giveItemHit(call,
                   gzNearestItem(call->world, call->filters[0], gzPointArgument(call, 0), &found),
                   NULL))
    return 0;
  gzGive(call, found.distance);
  gzGiveVec(call, found.onB);
  return 1;
}

GZ_PLAIN(nearestAll, "qnnnofl", "", &gzNearList) {
  double count = call->numbers[2], most = call->numbers[3];
  if (count < 0) return refuseNegative(call, 4, "count");
  if (most < 0) return refuseNegative(call, 5, "maxDistance");
  return gzFinish(call, gzNearestItems(call->world, call->work, call->filters[0],
                                       gzPointArgument(call, 0), (size_t)gzMin(count, GZ_MAX_IDS),
                                       isnan(most) ? INFINITY : most));
}

GZ_INLINE int see(GzCall *call, double angle, double spread) {
  GzView view = {gzPointArgument(call, 0), call->numbers[2], angle, spread};
  if (view.radius < 0) return refuseNegative(call, 4, "radius");
  if (spread < 0) return refuseNegative(call, 6, "spread");
  return gzFinish(call, gzVisibility(call->world, call->work, call->filters[0], view));
}

GZ_PLAIN(visibility, "qnnnfl", "", &gzPointList) { return see(call, 0, INFINITY); }
GZ_PLAIN(visibilityCone, "qnnnnnfl", "", &gzPointList) {
  return see(call, call->numbers[3], call->numbers[4]);
}

const GzPlainCall *const gzWorldQueryCalls[] = {
    &rayCast,  &rayCastAny, &rayCastAll, &rayBounce,      &sweep,    &cast,
    &contacts, &queryPoint, &queryRect,  &queryShape,     &getItems, &queryPairs,
    &nearest,  &nearestAll, &visibility, &visibilityCone, NULL};
