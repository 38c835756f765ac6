// The questions that every pair of shapes answers.
#include "plain.h"

#include "../collide/contain.h"
#include "../collide/distance.h"
#include "../collide/intersections.h"
#include "../collide/overlap.h"
#include "../collide/penetration.h"
#include "../collide/ray_cast.h"
#include "../collide/sweep.h"

GZ_PLAIN(intersects, "ss", "F|T", NULL) {
  const GzShape *a = call->shapes[0], *b = call->shapes[1];
  bool segments = a->type == GZ_SEGMENT && b->type == GZ_SEGMENT;
  return segments ? gzSegmentsMeet(a->points, b->points) : gzIntersects(a, b);
}

GZ_PLAIN(containsPoint, "snn", "FF|TT|TF", NULL) {
  return GZ_OUTSIDE - gzLocate(call->shapes[0], gzPointArgument(call, 0));
}

GZ_PLAIN(distance, "ss", "nnnnn", NULL) {
  GzNearest nearest = gzDistance(call->shapes[0], call->shapes[1]);
  gzGive(call, nearest.distance);
  gzGiveVec(call, nearest.onA);
  gzGiveVec(call, nearest.onB);
  return 0;
}

GZ_INLINE bool reserveTrial(const GzCall *call) {
  return GZ_RESERVE(call->allocator, &call->work->trial,
                    gzSpareSize(call->shapes[0], call->shapes[1]));
}

GZ_PLAIN(penetration, "Ss", "-|nnn", NULL) {
  GzSeparation separation;
  if (!reserveTrial(call)) return gzFinish(call, GZ_NO_MEMORY);
  if (!gzPenetration(call->shapes[0], call->shapes[1], (GzShape *)call->work->trial.data,
                     &separation))
    return 0;
  gzGive(call, -separation.distance);
  gzGiveVec(call, separation.normal);
  return 1;
}

GZ_PLAIN(contacts, "Ssl", "", &gzContactList) {
  GzWork *work = call->work;
  return gzFinish(call,
                  reserveTrial(call)
                      ? gzContacts(call->allocator, call->shapes[0], call->shapes[1],
                                   (GzShape *)work->trial.data, &work->meetings, &work->contacts)
                      : GZ_NO_MEMORY);
}

GZ_PLAIN(sweep, "Ssnno", "-|nnnnn|nnnnnk", NULL) {
  const GzShape *a = call->shapes[0], *b = call->shapes[1];
  GzVec motion = gzPointArgument(call, 0);
  double turn = isnan(call->numbers[2]) ? 0 : call->numbers[2];
  if (gzIsTooManyTurns(turn)) return gzRefuse(call, 5, GZ_TURNS_FAULT, NULL);
  if (turn != 0 && a->form == GZ_FORM_UNBOUNDED && b->form == GZ_FORM_UNBOUNDED)
    return gzRefuse(call, 5, "a turning sweep needs one of its shapes to be bounded", NULL);
  if (!reserveTrial(call)) return gzFinish(call, GZ_NO_MEMORY);
  GzShape *spare = (GzShape *)call->work->trial.data;
  GzHit hit;
  if (!(turn == 0 ? gzSweep(a, b, motion, spare, &hit)
                  : gzSweepTurning(a, b, &(GzTurningMotion){gzPoseOf(a)->position, motion, turn},
                                   spare, &hit)))
    return 0;
  gzGiveHit(call, &hit);
  return gzGivePart(call, &hit, 1);
}

GZ_PLAIN(rayCast, "snnnn", "-|nnnnn|nnnnnk", NULL) {
  GzHit hit;
  if (!gzRayCast(call->shapes[0], gzPointArgument(call, 0), gzPointArgument(call, 2), &hit))
    return 0;
  gzGiveHit(call, &hit);
  return gzGivePart(call, &hit, 1);
}

GZ_PLAIN(intersections, "Ssl", "", &gzPointList) {
  return gzFinish(call, gzIntersections(call->allocator, call->shapes[0], call->shapes[1],
                                        &call->work->points));
}

GZ_PLAIN(selfIntersections, "Sl", "", &gzPointList) {
  const GzShape *chain = call->shapes[0];
  if (chain->type != GZ_CHAIN)
    return gzRefuse(call, 1, "chain expected, got %s", gzTypeName(chain));
  return gzFinish(
      call, gzSelfIntersections(call->allocator, chain, &call->work->keys, &call->work->points));
}

const GzPlainCall *const gzQueryCalls[] = {
    &intersects, &containsPoint, &distance,      &penetration,       &contacts,
    &sweep,      &rayCast,       &intersections, &selfIntersections, NULL};
