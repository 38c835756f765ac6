// A character remembers the pose of each thing under it. Those that have since moved alike are one
// floor, however it is cut up, and the widest floor carries it.
#include "walk.h"

static GzSupport supportOf(const GzMover *mover, uint32_t id, GzVec foot, double width) {
  GzRigidMotion frame = gzPlannedFrame(mover->plan, id);
  return (GzSupport){.rank = gzRank(mover->world, id),
                     .position = frame.to,
                     .foot = foot,
                     .angle = frame.angle,
                     .width = width};
}

void gzStandOn(const GzMover *mover, GzCharacter *self, const GzMeetingPoint *at) {
  self->supportCount = 1;
  self->supports[0] = supportOf(mover, at->other, at->point, 0);
}

// Keeps the widest, in order.
static void addSupport(GzCharacter *self, GzSupport next) {
  int at = 0;
  while (at < self->supportCount && self->supports[at].rank != next.rank) at++;
  if (at < self->supportCount) {
    next.foot =
        gzWeightedMean(self->supports[at].foot, self->supports[at].width, next.foot, next.width);
    next.width += self->supports[at].width;
  } else if (at < GZ_MOST_SUPPORTS) {
    self->supportCount++;
  } else if (self->supports[--at].width >= next.width) {
    return;
  }
  for (; at > 0 && self->supports[at - 1].width < next.width; at--)
    self->supports[at] = self->supports[at - 1];
  self->supports[at] = next;
}

void gzFindSupports(const GzMover *mover, GzCharacter *self) {
  const GzWork *work = mover->work;
  bool found = false;
  for (const GzFace *face = work->faces.data; face < GZ_END(work->faces); face++) {
    GzPair pair;
    if (!(face->forward && face->backward) || !gzIsWalkable(self, face->normal) ||
        !gzPairOfFace(mover, face, &pair))
      continue;
    GzManifold manifold = gzPairManifold(&pair, face->normal, 0);
    if (!found) self->supportCount = 0;
    found = true;
    addSupport(self,
               supportOf(mover, pair.neighbour->id, gzManifoldCenter(&manifold),
                         gzLength(gzSub(manifold.points[manifold.count - 1], manifold.points[0]))));
  }
}

// How a support has moved since the character stood on it. False if it has gone, or was teleported.
static bool findMotion(const GzMover *mover, const GzCharacter *self, const GzSupport *support,
                       GzRigidMotion *motion) {
  uint32_t id = gzIdOf((uint32_t)support->rank);
  if (!gzHasRank(mover->world, support->rank) ||
      gzHasTeleported(gzItem(mover->world, id), self->since))
    return false;
  GzRigidMotion frame = gzPlannedFrame(mover->plan, id);
  *motion = (GzRigidMotion){support->position, frame.to, frame.angle - support->angle, frame.angle};
  return true;
}

uint32_t gzFindCarrier(const GzMover *mover, const GzCharacter *self, double dt, GzVec *shift) {
  GzRigidMotion motions[GZ_MOST_SUPPORTS];
  GzVec belts[GZ_MOST_SUPPORTS], fastest = {0, 0};
  const GzSupport *supports[GZ_MOST_SUPPORTS];
  int count = 0;
  for (const GzSupport *next = self->supports; next < self->supports + self->supportCount; next++) {
    if (!findMotion(mover, self, next, &motions[count])) continue;
    belts[count] = gzBeltShift(gzItem(mover->world, gzIdOf((uint32_t)next->rank)), self, dt);
    supports[count++] = next;
  }
  double near = gzNearness(mover), widest = -INFINITY;
  uint32_t carrier = GZ_NO_ITEM;
  for (int i = 0; i < count; i++) {
    GzVec foot = supports[i]->foot;
    double width = supports[i]->width;
    for (int j = 0; j < count; j++) {
      if (j == i || !gzMoveAsOne(motions[i], motions[j], near) || !gzEqual(belts[i], belts[j]))
        continue;
      foot = gzWeightedMean(foot, width, supports[j]->foot, supports[j]->width);
      width += supports[j]->width;
    }
    // Between equals the faster carries it, and the order of insertion has no say.
    GzVec own = gzShiftAt(motions[i], foot), whole = gzAdd(own, belts[i]),
          speed = {gzDot(whole, whole), gzFloatCross(whole, self->options.up)};
    if (width < widest - near || (width <= widest + near && !gzBefore(fastest, speed))) continue;
    widest = width;
    fastest = speed;
    carrier = gzIdOf((uint32_t)supports[i]->rank);
    *shift = own;
  }
  return carrier;
}
