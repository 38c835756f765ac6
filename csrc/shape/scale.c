// Scales the posed points. A stretched ellipse gets its new axes from a 2x2 eigenproblem.
#include "scale.h"
#include "outline.h"

typedef struct {
  GzVec origin, scale;
  bool inRange;
} Scaling;

static GzVec scaleVector(Scaling *scaling, GzVec v) {
  v = gzVec(v.x * scaling->scale.x, v.y * scaling->scale.y);
  scaling->inRange &= gzVecInRange(v);
  return gzFlushVec(v);
}

// An axis with a scale of 1 keeps its coordinates to the last bit.
static GzVec scalePoint(Scaling *scaling, GzVec point) {
  GzVec scaled = gzAdd(scaling->origin, scaleVector(scaling, gzSub(point, scaling->origin)));
  scaling->inRange &= gzVecInRange(scaled);
  return gzFlushVec(gzVec(scaling->scale.x == 1 ? point.x : scaled.x,
                          scaling->scale.y == 1 ? point.y : scaled.y));
}

// The ellipse center + u cos + v sin.
static GzShapeDef defineEllipse(GzVec center, GzVec u, GzVec v) {
  GzVec radii = {gzLength(gzVec(u.x, v.x)), gzLength(gzVec(u.y, v.y))};
  double skew = u.x * u.y + v.x * v.y, spread = (radii.x - radii.y) * (radii.x + radii.y) / 2;
  if (skew == 0) return gzDefineEllipse(center, radii, 0);
  double root = gzLength(gzVec(spread, skew)), major = sqrt(gzDot(radii, radii) / 2 + root);
  GzVec axis = gzUnit(spread > 0 ? gzVec(spread + root, skew) : gzVec(skew, root - spread));
  GzShapeDef def =
      gzDefineEllipse(center, gzVec(major, gzFlush(fabs(gzFloatCross(u, v)) / major)), 0);
  for (int i = 0; i < 2; i++) def.few[i] = gzFlushVec(gzRotate(def.few[i], axis));
  return def;
}

static uint32_t mostPoints(const GzShape *shape) { return shape->count + GZ_CURVE_CHORDS + 2; }

size_t gzScalingSize(const GzShape *shape) {
  return mostPoints(shape) * (sizeof(GzVec) + sizeof(uint32_t));
}

static GzValidation defineOutline(GzAllocator *allocator, Scaling *scaling, const GzShape *shape,
                                  GzType type, GzVec *points, GzShapeDef *def) {
  uint32_t *sizes = (uint32_t *)(points + mostPoints(shape)), rings = 0, used = 0;
  for (uint32_t first = 0; first < shape->count; first = gzRingEnd(shape, first) + 1) {
    GzOutline outline;
    gzTraceOutline(shape, first, &outline);
    for (uint32_t i = 0; i < outline.count; i++)
      points[used + i] = scalePoint(scaling, outline.points[i]);
    used += sizes[rings++] = outline.count + 1;
  }
  if (!scaling->inRange) return (GzValidation){.kind = GZ_VALID};
  if (type != GZ_CHAIN) return gzDefinePolygon(allocator, type, points, sizes, rings, def);
  *def = gzDefineChain(points, used, false);
  return (GzValidation){.kind = GZ_VALID};
}

const char *gzDefineScaled(GzAllocator *allocator, const GzShape *shape, GzVec origin, GzVec scale,
                           void *room, GzShapeDef *def) {
  Scaling scaling = {origin, scale, true};
  const GzVec *points = shape->points;
  GzType type = shape->type;
  GzVec first = scalePoint(&scaling, points[0]);
  bool even = fabs(scale.x) == fabs(scale.y);
  GzValidation result = {.kind = GZ_VALID};
  if (type == GZ_RAY) {
    *def = gzDefinePair(type, first, scaleVector(&scaling, points[1]), 0);
  } else if (type == GZ_HALF_PLANE) {
    *def = gzDefinePair(type, first,
                        gzFlushVec(gzUnit(gzVec(points[1].x / scale.x, points[1].y / scale.y))), 0);
  } else if (shape->form == GZ_FORM_ELLIPSE ||
             (type != GZ_CAPSULE && shape->radius > 0 && (!even || type == GZ_ELLIPSE))) {
    bool round = shape->form != GZ_FORM_ELLIPSE;
    GzVec axis = round ? gzVec(1, 0) : points[1],
          radii = round ? gzVec(shape->radius, shape->radius) : gzBuiltPoints(shape)[2];
    *def = defineEllipse(first, scaleVector(&scaling, gzScale(axis, radii.x)),
                         scaleVector(&scaling, gzScale(gzPerp(axis), radii.y)));
  } else if (type == GZ_ELLIPSE) {
    GzVec half = scaleVector(&scaling, gzScale(gzSub(points[1], points[0]), 0.5));
    *def = defineEllipse(gzAdd(first, half), half, gzVec(0, 0));
  } else if (type == GZ_RECTANGLE && shape->axisAligned) {
    GzBox box = gzBoxAround(first, scalePoint(&scaling, points[shape->count / 2]));
    *def = gzDefineRectangle(box.min, gzBoxSize(box), 0);
  } else if (shape->form != GZ_FORM_EDGES && (even || shape->radius == 0)) {
    *def = gzDefinePair(type, first, scalePoint(&scaling, points[1]),
                        fabs(scaleVector(&scaling, gzVec(shape->radius, 0)).x));
  } else {
    bool skewed = type == GZ_CAPSULE || (type == GZ_RECTANGLE && !even);
    result = defineOutline(allocator, &scaling, shape, skewed ? GZ_POLYGON : type, room, def);
  }
  if (!scaling.inRange) return "the scaled shape would be larger than 1e30";
  if (result.kind == GZ_UNCHECKED) return "not enough memory";
  return result.kind == GZ_VALID ? gzLacksDirection(def)
                                 : "rounding would make the scaled polygon cross itself";
}
