// A shape is stored as its points as built and its pose, and is read through the constructors' own
// definitions. A new anchor leaves posed points a rounding from what the pose gives, so then those
// are stored too.
#include "shapes.h"
#include "../base/trig.h"
#include "../shape/group.h"
#include "../shape/pose.h"

// These numbers are the format's: GzType and GzForm must keep them.
GZ_STATIC_ASSERT(StoredTypes,
                 GZ_SEGMENT == 0 && GZ_CHAIN == 11 && GZ_GROUP == 12 && GZ_FORM_EDGES == 3);

#define BAD_SHAPE "a shape's numbers do not suit its type"
enum { POINT_BYTES = 16, LEAST_PART_BYTES = 80 };

static GzPose streamPose(GzStream *stream, GzPose pose) {
  pose.position = gzStreamVec(stream, pose.position);
  pose.anchor = gzStreamVec(stream, pose.anchor);
  pose.angle = gzStreamNumber(stream, pose.angle);
  return pose;
}

static void writePart(GzStream *stream, const GzShape *shape) {
  uint32_t rings = 0;
  for (uint32_t first = 0; first < shape->count; first = gzRingEnd(shape, first) + 1) rings++;
  gzStreamInteger(stream, shape->type, 1);
  gzStreamInteger(stream, shape->form, 1);
  gzStreamNumber(stream, shape->radius);
  gzStreamCount(stream, rings, 1);
  for (uint32_t first = 0; first < shape->count; first = gzRingEnd(shape, first) + 1)
    gzStreamCount(stream, gzRingEnd(shape, first) + 1 - first, 1);
  for (uint32_t i = 0; i < shape->count; i++) gzStreamVec(stream, gzBuiltPoints(shape)[i]);
  streamPose(stream, *gzPoseOf(shape));
}

// Whether points can stand for those that a part's pose gives.
static bool areNear(const GzVec *points, const GzShape *part, const GzShape *whole) {
  const GzVec *posed = part->points;
  double scale = gzMaxAbs(gzPoseOf(part)->anchor) + gzMaxAbs(gzPoseOf(part)->position) +
                 gzMaxAbs(gzPoseOf(whole)->anchor) + gzMaxAbs(gzPoseOf(whole)->position);
  for (uint32_t i = 0; i < part->count; i++) {
    bool place = i == 0 || (part->form != GZ_FORM_ELLIPSE && part->type != GZ_RAY &&
                            part->type != GZ_HALF_PLANE);
    uint32_t end = gzRingEnd(part, i);
    if (gzMaxAbs(gzSub(points[i], posed[i])) > GZ_TIE * (place * scale + gzMaxAbs(posed[i])) ||
        (i < end && gzEqual(gzBuiltPoints(part)[i], gzBuiltPoints(part)[end]) &&
         part->form != GZ_FORM_ELLIPSE && part->form != GZ_FORM_UNBOUNDED &&
         !gzEqual(points[i], points[end])))
      return false;
  }
  return part->type != GZ_LINE || !gzEqual(points[0], points[1]);
}

static void repose(GzShape *shape) {
  gzApplyPose(shape, *gzPoseOf(shape), gzRotation(gzPoseOf(shape)->angle));
}

void gzWriteShape(GzStream *stream, GzAllocator *allocator, GzWork *work, const GzShape *shape) {
  if (!gzRequire(stream, GZ_RESERVE(allocator, &work->trial, gzShapeSize(shape)),
                 GZ_NO_MEMORY_FAULT))
    return;
  GzShape *copy = memcpy(work->trial.data, shape, gzShapeSize(shape));
  repose(copy);
  gzStreamCount(stream, gzIsGroup(shape) ? gzPartCount(shape) : 0, 1);
  for (uint32_t i = 0; i < gzPartCount(shape); i++) writePart(stream, gzPart(shape, i));
  if (gzIsGroup(shape)) streamPose(stream, *gzPoseOf(shape));
  for (uint32_t i = 0; i < gzPartCount(shape); i++) {
    const GzShape *part = gzPart(shape, i), *posed = gzPart(copy, i);
    bool differ = false;
    for (uint32_t j = 0; j < part->count; j++)
      differ |= !gzEqual(part->points[j], posed->points[j]);
    if (!gzStreamInteger(stream, differ && areNear(part->points, posed, copy), 1)) continue;
    for (uint32_t j = 0; j < part->count; j++) gzStreamVec(stream, part->points[j]);
  }
}

static bool readPoints(GzStream *stream, GzAllocator *allocator, GzWork *work, size_t count,
                       bool posed) {
  if (!gzRequire(stream, count <= (stream->size - stream->at) / POINT_BYTES,
                 "a count is more than the string can hold") ||
      !gzRequire(stream, GZ_RESERVE(allocator, &work->points, count + 1), GZ_NO_MEMORY_FAULT))
    return false;
  for (size_t i = 0; i < count; i++)
    work->points.data[i] = gzFlushVec((posed ? gzStreamVecSum : gzStreamVec)(stream, gzVec(0, 0)));
  return !stream->fault;
}

static bool define(GzStream *stream, GzAllocator *allocator, GzWork *work, GzShapeDef *def) {
  GzShapeDef given = *def;
  GzType type = given.type;
  GzVec *points = work->points.data;
  bool round = type == GZ_CIRCLE || type == GZ_CAPSULE || type == GZ_ELLIPSE,
       valid = given.rings == 1;
  if (given.form == GZ_FORM_EDGES && (type == GZ_CHAIN || type == GZ_POLYGON ||
                                      given.count == (type == GZ_RECTANGLE  ? 5u
                                                      : type == GZ_TRIANGLE ? 4u
                                                                            : 0u))) {
    GzValidation result = {.kind = GZ_VALID};
    if (type == GZ_CHAIN)
      *def = gzDefineChain(points, given.count + 1, false);
    else
      result = gzDefinePolygon(allocator, type, points, work->ids.data, given.rings, def);
    gzRequire(stream, result.kind != GZ_UNCHECKED, GZ_NO_MEMORY_FAULT);
    gzRequire(stream, result.kind == GZ_VALID, "a polygon crosses itself, or has a stray hole");
    valid |= type == GZ_POLYGON;
  } else if (given.form == GZ_FORM_ELLIPSE && type == GZ_ELLIPSE && given.count == 3) {
    *def = gzDefineEllipse(points[0], points[2], 0);
    memcpy(def->few, points, 2 * sizeof *points);
    valid &=
        gzMin(points[2].x, points[2].y) > 0 && fabs(gzLength(points[1]) - 1) <= GZ_NORMAL_ERROR;
  } else {
    *def = gzDefinePair(type, points[0], points[1], round ? given.radius : 0);
    bool single = type == GZ_POINT || type == GZ_CIRCLE || (type == GZ_ELLIPSE && given.radius > 0);
    valid &= !gzLacksDirection(def) && (!single || gzEqual(points[0], points[1]));
  }
  return gzRequire(stream,
                   valid && def->form == given.form && def->count == given.count &&
                       def->radius == given.radius && given.radius >= 0,
                   BAD_SHAPE);
}

// Appends a part to a buffer.
static void readPart(GzStream *stream, GzAllocator *allocator, GzWork *work,
                     GzShapeBuffer *buffer) {
  GzShapeDef def = {.type = (GzType)gzStreamInteger(stream, 0, 1)};
  def.form = (GzForm)gzStreamInteger(stream, 0, 1);
  def.radius = gzFlush(gzStreamNumber(stream, 0));
  def.rings = gzStreamCount(stream, 0, (size_t)2 * POINT_BYTES);
  if (!gzRequire(stream, def.type < GZ_GROUP && def.rings > 0, BAD_SHAPE) ||
      !gzRequire(stream, GZ_RESERVE(allocator, &work->ids, def.rings), GZ_NO_MEMORY_FAULT))
    return;
  uint64_t count = 0;
  for (uint32_t i = 0; i < def.rings; i++) {
    count += work->ids.data[i] = gzStreamCount(stream, 0, POINT_BYTES);
    gzRequire(stream, work->ids.data[i] >= 2, BAD_SHAPE);
  }
  def.count = (uint32_t)count;
  if (!gzRequire(stream, count <= (uint64_t)GZ_MAX_POINTS + def.rings,
                 "a shape has too many points") ||
      !readPoints(stream, allocator, work, def.count, false) ||
      !define(stream, allocator, work, &def))
    return;
  GzPose pose = streamPose(stream, (GzPose){{0, 0}, {0, 0}, 0});
  def.position = pose.position;
  def.anchor = pose.anchor;
  def.angle = pose.angle;
  if (!gzRequire(stream, GZ_RESERVE(allocator, buffer, buffer->count + gzDefinedSize(&def) + 8),
                 GZ_NO_MEMORY_FAULT))
    return;
  GzShape *part = (GzShape *)(buffer->data + buffer->count);
  gzBuildShape(&def, part);
  buffer->count += gzPartSize(part);
}

static void readGroup(GzStream *stream, GzAllocator *allocator, GzWork *work, uint32_t parts) {
  GzShapeBuffer *loose = &work->trial;
  size_t points = 0;
  loose->count = 0;
  gzRequire(stream, parts <= GZ_MAX_PARTS, "a group has too many parts");
  for (uint32_t i = 0; i < parts && !stream->fault; i++) {
    size_t start = loose->count;
    readPart(stream, allocator, work, loose);
    if (stream->fault) return;
    const GzShape *part = (GzShape *)(loose->data + start);
    gzRequire(stream, part->form != GZ_FORM_UNBOUNDED, "a part of a group is unbounded");
    gzRequire(stream, (points += part->count) <= GZ_MAX_POINTS + parts,
              "a shape has too many points");
  }
  GzPose pose = streamPose(stream, (GzPose){{0, 0}, {0, 0}, 0});
  if (stream->fault ||
      !gzRequire(stream, GZ_RESERVE(allocator, &work->body, gzGroupSize(parts, loose->count)),
                 GZ_NO_MEMORY_FAULT))
    return;
  GzShape *group = (GzShape *)work->body.data;
  gzStartGroup(group, parts);
  for (size_t i = 0, at = 0; i < parts; i++) {
    const GzShape *part = (GzShape *)(loose->data + at);
    memcpy(gzAddPart(group, (uint32_t)i, gzPartSize(part)), part, gzShapeSize(part));
    at += gzPartSize(part);
  }
  gzFinishGroup(group, pose.anchor);
  *gzPoseOf(group) = pose;
  repose(group);
}

GzShape *gzReadShape(GzStream *stream, GzAllocator *allocator, GzWork *work) {
  uint32_t parts = gzStreamCount(stream, 0, LEAST_PART_BYTES);
  work->body.count = 0;
  if (parts > 0)
    readGroup(stream, allocator, work, parts);
  else
    readPart(stream, allocator, work, &work->body);
  GzShape *shape = (GzShape *)work->body.data;
  for (uint32_t i = 0; !stream->fault && i < gzPartCount(shape); i++) {
    GzShape *part = gzPart(shape, i);
    bool given = gzStreamInteger(stream, 0, 1);
    if ((given && !readPoints(stream, allocator, work, part->count, true)) ||
        !gzRequire(stream, areNear(given ? work->points.data : part->points, part, shape),
                   "a shape's points are not where its pose puts them") ||
        !given)
      continue;
    memcpy(part->points, work->points.data, part->count * sizeof(GzVec));
    gzRefit(part);
  }
  if (stream->fault) return NULL;
  if (parts > 0) gzRefit(shape);
  return shape;
}
