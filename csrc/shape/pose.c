// Poses a shape by a rotation and a translation, and refits its tree of edge boxes.
#include "pose.h"
#include "../base/trig.h"
#include "ring.h"

static GzVec rotationOf(const GzShape *shape) {
  return gzKeepsRotation(shape) ? gzBuiltPoints(shape)[shape->count]
                                : gzRotation(gzPoseOf(shape)->angle);
}

static GzVec posed(const GzPose *pose, GzVec rotation, GzVec point) {
  // As built, the points are the user's own, bit for bit.
  if (pose->angle == 0 && gzEqual(pose->position, pose->anchor)) return point;
  return gzFlushVec(gzAdd(pose->position, gzRotate(gzSub(point, pose->anchor), rotation)));
}

// How many of the points are positions. The rest are directions and sizes.
static uint32_t positionCount(const GzShape *shape) {
  return shape->form == GZ_FORM_ELLIPSE || shape->type == GZ_RAY || shape->type == GZ_HALF_PLANE
             ? 1
             : shape->count;
}

static bool runsAlongAxes(const GzVec *points, uint32_t count) {
  for (uint32_t i = 1; i < count; i++)
    if (points[i].x != points[i - 1].x && points[i].y != points[i - 1].y) return false;
  return true;
}

static void refit(GzShape *shape) {
  const GzVec *points = shape->points;
  shape->strictlyConvex =
      shape->form == GZ_FORM_EDGES && shape->convex && gzIsConvex(points, shape->count - 1);
  shape->axisAligned = (shape->form == GZ_FORM_CAPSULE || shape->strictlyConvex) &&
                       runsAlongAxes(points, shape->count);
  if (shape->form != GZ_FORM_EDGES) return;
  for (uint32_t node = (2u << shape->depth) - 1; node > 0; node--) {
    GzBox box;
    if (gzIsLeaf(shape, node)) {
      GzRun run = gzRunOf(shape, node);
      box = (GzBox){points[run.last], points[run.last]};
      for (uint32_t i = run.first; i < run.last; i++)
        box = gzBoxUnion(box, (GzBox){points[i], points[i]});
    } else {
      box = gzBoxUnion(*gzEdgeBox(shape, 2 * node), *gzEdgeBox(shape, 2 * node + 1));
    }
    *(GzBox *)gzEdgeBox(shape, node) = box;
  }
}

void gzApplyPose(GzShape *shape, GzPose pose, GzVec rotation) {
  *gzPoseOf(shape) = pose;
  if (gzKeepsRotation(shape)) gzBuiltPoints(shape)[shape->count] = rotation;
  const GzVec *built = gzBuiltPoints(shape);
  uint32_t places = positionCount(shape);
  for (uint32_t i = 0; i < places; i++) shape->points[i] = posed(&pose, rotation, built[i]);
  if (places < shape->count) {
    GzVec direction = gzRotate(built[1], rotation);
    // Flushing must not leave a direction of nothing.
    shape->points[1] =
        gzIsZero(gzFlushVec(direction)) ? gzFlushVec(gzScale(direction, 2)) : gzFlushVec(direction);
  }
  // An ellipse far thinner than its tolerance would only be lost in rounding.
  if (shape->form == GZ_FORM_ELLIPSE)
    shape->points[2] = gzUpper(built[2], gzScale(gzVec(1, 1), gzTolerance(shape) / 16));
  refit(shape);
}

const char *gzSetPose(GzShape *shape, GzVec position, double angle) {
  if (!gzVecInRange(position)) return "the position would be larger than 1e30";
  GzPose pose = *gzPoseOf(shape);
  GzVec rotation = angle == pose.angle ? rotationOf(shape) : gzRotation(angle);
  pose.position = gzFlushVec(position);
  pose.angle = angle;
  const GzVec *built = gzBuiltPoints(shape);
  if (shape->type == GZ_LINE &&
      gzEqual(posed(&pose, rotation, built[0]), posed(&pose, rotation, built[1])))
    return "that far out, the line's two points would round to one";
  gzApplyPose(shape, pose, rotation);
  return NULL;
}

const char *gzSetAnchor(GzShape *shape, GzVec position) {
  GzPose *pose = gzPoseOf(shape);
  bool asBuilt = pose->angle == 0 && gzEqual(pose->position, pose->anchor);
  GzVec anchor =
      asBuilt ? position
              : gzAdd(pose->anchor, gzUnrotate(gzSub(position, pose->position), rotationOf(shape)));
  if (!gzVecInRange(anchor)) return "the anchor is more than 1e30 from the shape";
  pose->anchor = anchor;
  pose->position = position;
  return NULL;
}

void gzShiftCopy(GzShape *copy, const GzShape *shape, GzVec shift) {
  for (uint32_t i = positionCount(shape); i-- > 0;)
    copy->points[i] = gzFlushVec(gzAdd(shape->points[i], shift));
  refit(copy);
}
