// A character remembers the pose of each thing under it. Those that have since moved alike are one
// floor, however it is cut up, and the widest floor carries it.
#include "support.h"

static GzSupport supportOf(const GzMover *mover, uint32_t id, GzVec foot, double width) {
  GzRigidMotion pose = gzPlannedPose(mover->plan, id);
  return (GzSupport){gzRank(mover->world, id),
                     pose.to,
                     foot,
                     pose.angle,
                     width,
                     (uint8_t)gzItem(mover->world, id)->version};
}

void gzStandOn(const GzMover *mover, GzCharacter *self, const GzMeetingPoint *at) {
  self->supportCount = 1;
  self->supports[0] = supportOf(mover, at->other, at->point, 0);
}

static GzVec blend(GzVec a, double weightOfA, GzVec b, double weightOfB) {
  return weightOfB == 0 ? a : gzAlong(a, gzSub(b, a), weightOfB / (weightOfA + weightOfB));
}

// Keeps the widest, in order.
static void addSupport(GzCharacter *self, GzSupport next) {
  int at = 0;
  while (at < self->supportCount && self->supports[at].rank != next.rank) at++;
  if (at < self->supportCount) {
    next.foot = blend(self->supports[at].foot, self->supports[at].width, next.foot, next.width);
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
  for (const GzFace *face = work->faces.data; face < work->faces.data + work->faces.count; face++) {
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

// A new shape may have another anchor, which is no motion.
static GzRigidMotion motionOf(const GzPlan *plan, const GzSupport *support) {
  uint32_t id = gzIdOf((uint32_t)support->rank);
  GzRigidMotion pose = gzPlannedPose(plan, id);
  return gzItem(plan->world, id)->version == support->version
             ? (GzRigidMotion){support->position, pose.to, pose.angle - support->angle, pose.angle}
             : (GzRigidMotion){{0, 0}, {0, 0}, 0, 0};
}

uint32_t gzFindCarrier(const GzMover *mover, const GzCharacter *self, GzVec *shift) {
  const GzWorld *world = mover->world;
  const GzSupport *end = self->supports + self->supportCount;
  double near = GZ_NEAR_SLOPS * mover->body.slop, widest = -INFINITY;
  uint32_t carrier = GZ_NO_ITEM;
  for (const GzSupport *support = self->supports; support < end; support++) {
    if (!gzHasRank(world, support->rank)) continue;
    GzRigidMotion motion = motionOf(mover->plan, support);
    GzVec foot = support->foot;
    double width = support->width;
    for (const GzSupport *other = self->supports; other < end; other++) {
      if (other == support || !gzHasRank(world, other->rank) ||
          gzMaxAbs(gzSub(gzShiftAt(motionOf(mover->plan, other), other->foot),
                         gzShiftAt(motion, other->foot))) > near)
        continue;
      foot = blend(foot, width, other->foot, other->width);
      width += other->width;
    }
    // Between equals the faster carries it, and the order of insertion has no say.
    GzVec own = gzShiftAt(motion, foot);
    if (width < widest - near) continue;
    if (width <= widest + near &&
        !gzBefore(gzVec(gzDot(*shift, *shift), gzFloatCross(*shift, self->options.up)),
                  gzVec(gzDot(own, own), gzFloatCross(own, self->options.up))))
      continue;
    widest = width;
    carrier = gzIdOf((uint32_t)support->rank);
    *shift = own;
  }
  return carrier;
}
