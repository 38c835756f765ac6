// Turns the numbers that a user gives into a definition, and builds the shape from it.
#include "definition.h"
#include "../base/trig.h"
#include "pose.h"
#include "ring.h"

enum { LEAF_EDGES = 8 };

GzShapeDef gzDefinePair(GzType type, GzVec first, GzVec second, double radius) {
  bool unbounded = type == GZ_RAY || type == GZ_LINE || type == GZ_HALF_PLANE;
  return (GzShapeDef){.type = type,
                      .form = unbounded ? GZ_FORM_UNBOUNDED : GZ_FORM_CAPSULE,
                      .solid = radius > 0 || type == GZ_HALF_PLANE,
                      .convex = true,
                      .radius = radius,
                      .position = first,
                      .anchor = first,
                      .count = 2,
                      .few = {first, second}};
}

const char *gzLacksDirection(const GzShapeDef *def) {
  if (def->type == GZ_LINE && gzEqual(def->few[0], def->few[1]))
    return "a line needs a direction, but its two points are the same";
  if (def->type == GZ_RAY && gzIsZero(def->few[1]))
    return "a ray needs a direction, but dx and dy are both 0";
  if (def->type == GZ_HALF_PLANE && gzIsZero(def->few[1]))
    return "a half-plane needs a normal, but nx and ny are both 0";
  return NULL;
}

// For a definition that was drawn about the origin.
static GzShapeDef placed(GzShapeDef def, GzVec position, double angle) {
  def.anchor = gzVec(0, 0);
  def.position = position;
  def.angle = angle;
  return def;
}

GzShapeDef gzDefineEllipse(GzVec center, GzVec radii, double angle) {
  GzShapeDef def = gzDefinePair(GZ_ELLIPSE, gzVec(0, 0), gzVec(0, 0), gzMaxAbs(radii));
  if (radii.x == 0 || radii.y == 0) {
    def = gzDefinePair(GZ_ELLIPSE, gzNegate(radii), radii, 0);
  } else if (radii.x != radii.y) {
    def.form = GZ_FORM_ELLIPSE;
    def.count = 3;
    def.few[1] = gzVec(1, 0);
    def.few[2] = radii;
  }
  return placed(def, center, angle);
}

GzShapeDef gzDefineRectangle(GzVec corner, GzVec size, double angle) {
  GzShapeDef box = {.type = GZ_RECTANGLE,
                    .form = GZ_FORM_EDGES,
                    .solid = true,
                    .convex = true,
                    .count = 5,
                    .few = {{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}}};
  bool flat = size.x == 0 || size.y == 0;
  return placed(flat ? gzDefinePair(GZ_RECTANGLE, gzVec(0, 0), size, 0) : box, corner, angle);
}

GzShapeDef gzDefineEdges(GzType type, const GzVec *points) {
  return (GzShapeDef){.type = type,
                      .form = GZ_FORM_EDGES,
                      .position = points[0],
                      .anchor = points[0],
                      .many = points};
}

GzShapeDef gzDefineChain(GzVec *points, uint32_t size, bool closed) {
  GzShapeDef def = gzDefineEdges(GZ_CHAIN, points);
  closed = closed || gzEqual(points[0], points[size - 2]);
  def.count = closed ? gzSimplifyRing(points, size - 1) : gzSimplifyPath(points, size - 1);
  if (def.count == 2) return gzDefinePair(GZ_CHAIN, points[0], points[1], 0);
  return def;
}

GzValidation gzDefinePolygon(GzAllocator *allocator, GzType type, GzVec *points,
                             uint32_t *ringSizes, uint32_t rings, GzShapeDef *def) {
  *def = gzDefineEdges(type, points);
  def->ringSizes = ringSizes;
  def->rings = rings;
  const GzVec *given = points;
  GzSpan extent = {0};
  for (uint32_t i = 0; i < rings; i++) {
    GzVec *ring = memmove(points + def->count, given, ringSizes[i] * sizeof *given);
    given += ringSizes[i];
    ringSizes[i] = gzSimplifyRing(ring, ringSizes[i] - 1);
    GzSpan ends;
    if (gzIsFlat(ring, ringSizes[i], &ends)) {
      // A flat hole takes nothing from a closed set.
      ringSizes[i] = 0;
      if (i == 0) extent = ends;
    } else {
      int winding = gzWind(ring, ringSizes[i], i == 0 ? 1 : -1);
      if (i == 0) def->solid = winding != 0;
    }
    def->count += ringSizes[i];
  }
  if (def->count == 0) {
    GzVec anchor = def->anchor;
    bool backward = gzEqual(extent.to, anchor);
    *def = gzDefinePair(type, backward ? extent.to : extent.from,
                        backward ? extent.from : extent.to, 0);
    def->position = def->anchor = anchor;
    return (GzValidation){.kind = GZ_VALID};
  }
  if (def->count == ringSizes[0]) {
    def->rings = 1;
    def->convex = gzIsConvex(points, def->count - 1);
  }
  return def->convex ? (GzValidation){.kind = GZ_VALID} : gzValidatePolygon(allocator, def);
}

static void writeHeader(const GzShapeDef *def, GzShape *shape) {
  *shape = (GzShape){.type = (uint8_t)def->type,
                     .form = (uint8_t)def->form,
                     .solid = def->solid,
                     .holed = def->rings > 1,
                     .convex = def->convex,
                     .simple = def->simple,
                     .count = def->count,
                     .radius = def->radius};
  while ((uint32_t)LEAF_EDGES << shape->depth < def->count - 1) shape->depth++;
}

size_t gzDefinedSize(const GzShapeDef *def) {
  GzShape header;
  writeHeader(def, &header);
  return gzOwnSize(&header);
}

void gzBuildShape(const GzShapeDef *def, GzShape *shape) {
  writeHeader(def, shape);
  memcpy(gzBuiltPoints(shape), def->many ? def->many : def->few, def->count * sizeof(GzVec));
  for (uint32_t ring = 0, point = 0; shape->holed && ring < def->rings; ring++)
    for (uint32_t end = point + def->ringSizes[ring]; point < end; point++)
      gzRingEnds(shape)[point] = end - 1;
  gzApplyPose(shape, (GzPose){def->position, def->anchor, def->angle}, gzRotation(def->angle));
}
