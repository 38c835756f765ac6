// Where a shape is, and how large.
#include "plain.h"

#include "../collide/mass.h"
#include "../shape/outline.h"
#include "../shape/pose.h"

GZ_PLAIN(getPosition, "s", "nn", NULL) {
  gzGiveVec(call, gzPoseOf(call->shapes[0])->position);
  return 0;
}

GZ_PLAIN(getAngle, "s", "n", NULL) {
  gzGive(call, gzPoseOf(call->shapes[0])->angle);
  return 0;
}

GZ_PLAIN(getCenter, "s", "nn", NULL) {
  gzGiveVec(call, gzIsGroup(call->shapes[0]) ? gzMass(call->shapes[0]).center
                                             : gzCenter(call->shapes[0]));
  return 0;
}

GZ_PLAIN(getArea, "s", "n", NULL) {
  gzGive(call, gzMass(call->shapes[0]).area);
  return 0;
}

GZ_PLAIN(getBounds, "s", "nnnn", NULL) {
  GzBox bounds = gzBounds(call->shapes[0]);
  gzGiveVec(call, bounds.min);
  gzGiveVec(call, bounds.max);
  return 0;
}

GZ_INLINE int refuseFault(GzCall *call, const char *fault) {
  return fault ? gzRefuse(call, 2, fault, NULL) : 0;
}

GZ_PLAIN(setPosition, "snn", "", NULL) {
  GzShape *shape = call->shapes[0];
  return refuseFault(call, gzSetPose(shape, gzPointArgument(call, 0), gzPoseOf(shape)->angle));
}

GZ_PLAIN(translate, "snn", "", NULL) {
  const GzPose *pose = gzPoseOf(call->shapes[0]);
  return refuseFault(call, gzSetPose(call->shapes[0],
                                     gzAdd(pose->position, gzPointArgument(call, 0)), pose->angle));
}

GZ_PLAIN(setAngle, "sn", "", NULL) {
  GzShape *shape = call->shapes[0];
  return refuseFault(call, gzSetPose(shape, gzPoseOf(shape)->position, call->numbers[0]));
}

GZ_PLAIN(setAnchor, "snn", "", NULL) {
  return refuseFault(call, gzSetAnchor(call->shapes[0], gzPointArgument(call, 0)));
}

const GzPlainCall *const gzPoseCalls[] = {&getPosition, &getAngle,    &getCenter, &getArea,
                                          &getBounds,   &setPosition, &translate, &setAngle,
                                          &setAnchor,   NULL};
