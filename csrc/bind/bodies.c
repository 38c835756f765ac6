// Gravity, velocities and world:step.
#include "plain.h"

GZ_PLAIN(setGravity, "Wnn", "", NULL) {
  call->world->gravity = gzPointArgument(call, 0);
  return 0;
}

GZ_PLAIN(getGravity, "w", "nn", NULL) {
  gzGiveVec(call, call->world->gravity);
  return 0;
}

// Or NULL, with the call refused.
GZ_INLINE const GzDynamics *dynamicsOfCall(GzCall *call) {
  const GzItem *item = gzItem(call->world, call->item);
  if (gzIsBody(item)) return gzDynamicsOf(item);
  gzRefuse(call, 2, "the item is not a body: give it the option body = true", NULL);
  return NULL;
}

GZ_PLAIN(setVelocity, "Winn", "", NULL) {
  if (!dynamicsOfCall(call)) return GZ_REFUSED;
  gzSetVelocity(call->world, call->item, gzPointArgument(call, 0));
  return 0;
}

GZ_PLAIN(getVelocity, "wi", "nn", NULL) {
  const GzDynamics *body = dynamicsOfCall(call);
  if (!body) return GZ_REFUSED;
  gzGiveVec(call, body->velocity);
  return 0;
}

GZ_PLAIN(applyImpulse, "Winn", "", NULL) {
  const GzDynamics *body = dynamicsOfCall(call);
  if (!body) return GZ_REFUSED;
  GzVec impulse = gzPointArgument(call, 0),
        velocity = gzAdd(body->velocity,
                         gzVec(impulse.x / body->options.mass, impulse.y / body->options.mass));
  if (!gzVecInRange(velocity))
    return gzRefuse(call, 3, "the velocity would be larger than 1e30", NULL);
  gzSetVelocity(call->world, call->item, velocity);
  return 0;
}

GZ_PLAIN(step, "pnl", "", &gzImpactList) {
  if (call->numbers[0] < 0) return gzRefuse(call, 2, "dt is negative", NULL);
  return gzFinish(call, gzPlanStep(call->world, call->work, call->numbers[0]));
}

const GzPlainCall *const gzBodyCalls[] = {&setGravity,   &getGravity, &setVelocity, &getVelocity,
                                          &applyImpulse, &step,       NULL};
