#include "move.h"
#include "recover.h"

enum { MOST_PLANES = 8 };

// The place nearest to `aim` that is behind none of the planes through `position`. Sliding what is
// left of the first motion, not of the last slide, is what lets a body rest in a wedge.
static GzVec slideTarget(GzVec position, GzVec aim, const GzVec *normals, int count) {
  GzVec wish = gzSub(aim, position);
  double rounding = 0x1p-44 * gzMagnitude(wish);
  for (int i = count - 1; i >= -1; i--) {
    GzVec motion = wish, target = aim;
    if (i >= 0) {
      GzVec normal = normals[i], along = gzPerp(normal);
      if (gzDot(wish, normal) >= 0) continue;
      motion = gzScale(along, gzDot(wish, along));
      target = gzVec(normal.x == 0 ? aim.x : position.x + motion.x,
                     normal.y == 0 ? aim.y : position.y + motion.y);
    }
    bool free = true;
    for (int j = 0; j < count; j++)
      free = free && (j == i || gzDot(motion, normals[j]) >= -rounding);
    if (free) return target;
  }
  return position;
}

void gzSlide(GzMover *mover, GzVec goal) {
  GzVec aim = goal, target = goal, normals[MOST_PLANES];
  int planes = 0;
  for (int turn = 0; turn < GZ_MOST_TURNS && !gzEqual(target, mover->body.position); turn++) {
    GzVec before = mover->body.position;
    GzBlock block;
    if (!gzAdvance(mover, target, &block)) return;
    gzRecord(mover, &block, false);
    if (block.response == GZ_TOUCH) return;

    GzVec position = mover->body.position, normal = block.contact.normal;
    if (block.response == GZ_BOUNCE) {
      aim = target = gzAlong(target, normal, -2 * gzDot(gzSub(target, position), normal));
      planes = 0;
      continue;
    }
    // Where a slide kept to the aim's coordinate, that stays exact.
    GzVec left = gzAlong(position, gzSub(aim, before), 1 - block.contact.t);
    aim = gzVec(target.x == aim.x ? aim.x : left.x, target.y == aim.y ? aim.y : left.y);
    if (block.contact.t > 0) planes = 0;
    if (planes == MOST_PLANES) return;
    normals[planes++] = normal;
    target = slideTarget(position, aim, normals, planes);
  }
}

GzStatus gzPlanMove(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id, GzVec *goal) {
  GzMover mover;
  GzVec start = gzItemPosition(gzItem(world, id));
  gzStartMover(&mover, world, work, filter, id, gzSub(*goal, start));
  if (mover.status != GZ_OK) return mover.status;
  if (!gzPushOut(&mover, NULL)) {
    gzPlaceBody(&mover, start);
    gzDigOut(&mover);
  }
  bool touched = false;
  for (size_t i = 0; i < work->results.count; i++)
    touched |= ((const GzCollision *)work->results.data)[i].response == GZ_TOUCH;
  if (!touched) gzSlide(&mover, *goal);
  *goal = mover.body.position;
  return gzFinishMover(&mover);
}
