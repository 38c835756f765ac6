// Poses a shape by a rotation and a translation, and refits its tree of edge boxes.
#include "pose.h"
#include "../base/trig.h"
#include "group.h"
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

void gzRefit(GzShape *shape) {
  if (gzIsGroup(shape)) {
    gzRefitGroup(shape);
    return;
  }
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

static void posePoints(GzShape *shape, const GzVec *from, const GzPose *pose, GzVec rotation) {
  uint32_t places = positionCount(shape);
  for (uint32_t i = 0; i < places; i++) shape->points[i] = posed(pose, rotation, from[i]);
  if (places < shape->count) {
    GzVec direction = gzRotate(from[1], rotation);
    // Flushing must not leave a direction of nothing.
    shape->points[1] =
        gzIsZero(gzFlushVec(direction)) ? gzFlushVec(gzScale(direction, 2)) : gzFlushVec(direction);
  }
  // An ellipse far thinner than its tolerance would only be lost in rounding.
  if (shape->form == GZ_FORM_ELLIPSE)
    shape->points[2] = gzUpper(from[2], gzScale(gzVec(1, 1), gzTolerance(shape) / 16));
}

void gzApplyPose(GzShape *shape, GzPose pose, GzVec rotation) {
  *gzPoseOf(shape) = pose;
  if (gzKeepsRotation(shape)) gzBuiltPoints(shape)[shape->count] = rotation;
  if (!gzIsGroup(shape)) posePoints(shape, gzBuiltPoints(shape), &pose, rotation);
  for (uint32_t i = 0; gzIsGroup(shape) && i < gzPartCount(shape); i++) {
    GzShape *part = gzPart(shape, i);
    posePoints(part, gzBuiltPoints(part), gzPoseOf(part), rotationOf(part));
    posePoints(part, part->points, &pose, rotation);
    gzRefit(part);
  }
  gzRefit(shape);
}

void gzCopyPart(const GzShape *shape, uint32_t index, GzShape *copy) {
  memcpy(copy, gzPart(shape, index), gzShapeSize(gzPart(shape, index)));
  if (!gzIsGroup(shape)) return;
  GzPose *pose = gzPoseOf(copy);
  pose->position = posed(gzPoseOf(shape), rotationOf(shape), pose->position);
  pose->angle += gzPoseOf(shape)->angle;
  if (gzKeepsRotation(copy)) gzBuiltPoints(copy)[copy->count] = gzRotation(pose->angle);
}

const char *gzCheckPose(const GzShape *shape, GzVec position, double angle) {
  if (!gzVecInRange(position)) return "the position would be larger than 1e30";
  if (shape->type != GZ_LINE) return NULL;
  GzPose pose = {gzFlushVec(position), gzPoseOf(shape)->anchor, angle};
  GzVec rotation = gzRotation(angle), *built = gzBuiltPoints(shape);
  return gzEqual(posed(&pose, rotation, built[0]), posed(&pose, rotation, built[1]))
             ? "that far out, the line's two points would round to one"
             : NULL;
}

const char *gzSetPose(GzShape *shape, GzVec position, double angle) {
  const char *fault = gzCheckPose(shape, position, angle);
  const GzPose *old = gzPoseOf(shape);
  if (!fault)
    gzApplyPose(shape, (GzPose){gzFlushVec(position), old->anchor, angle},
                angle == old->angle ? rotationOf(shape) : gzRotation(angle));
  return fault;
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
  for (uint32_t i = 0; gzIsGroup(shape) && i < gzPartCount(shape); i++)
    gzShiftCopy(gzPart(copy, i), gzPart(shape, i), shift);
  gzRefit(copy);
}
