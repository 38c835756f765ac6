// By Green's theorem, a union's area is the sum of its parts' less the integral along the stretches
// of their outlines that other parts hide.
#include "mass.h"
#include "../base/trig.h"
#include "../shape/group.h"
#include "../shape/outline.h"
#include "clip.h"
#include "convex.h"

// A hidden arc is taken as chords, which stray from it by 3e-7 of its radius.
enum { ARC_CHORDS = 4096, MOST_STRETCHES = 1 << 16 };

static double areaOf(const GzShape *shape) {
  if (!shape->solid || shape->form == GZ_FORM_UNBOUNDED) return shape->solid ? INFINITY : 0;
  if (shape->form == GZ_FORM_ELLIPSE)
    return GZ_PI * gzBuiltPoints(shape)[2].x * gzBuiltPoints(shape)[2].y;
  // The points as built give the same area in every pose.
  const GzVec *points = gzBuiltPoints(shape);
  if (shape->form == GZ_FORM_CAPSULE)
    return shape->radius * (GZ_PI * shape->radius + 2 * gzLength(gzSub(points[1], points[0])));
  double twice = 0;
  for (uint32_t i = 0; i + 1 < shape->count; i++)
    if (gzRingEnd(shape, i) != i)
      twice += gzCross(gzSpan(points[0], points[i]), gzSpan(points[0], points[i + 1]));
  return twice / 2;
}

typedef struct {
  const GzShape *group;
  uint32_t number; // of the part whose outline is followed
  GzVec origin, moment;
  double area;
} Integral;

// A stretch is hidden if another part lies just outside it. Of parts that share an outline, the
// first keeps it.
static void subtractHidden(Integral *sum, GzVec from, GzVec to, double offset) {
  GzStraight edge = gzSegment(from, to);
  GzVec aside = gzScale(gzUnit(gzPerp(gzHeading(&edge))), offset);
  double t = 0, skip = GZ_TIE;
  for (int stretch = 0; t < 1 && stretch < MOST_STRETCHES; stretch++) {
    GzVec start = gzPointAt(&edge, t);
    GzInterval first = {.firstT = INFINITY}, found;
    GzPartIterator it;
    gzIterateParts(&it, sum->group, gzBoxRegion(gzBoxGrow(gzBoxAround(start, to), offset)));
    for (const GzShape *part; (part = gzNextPart(&it));) {
      for (int side = -1;
           part->solid && it.number != sum->number && side <= (it.number < sum->number);
           side += 2) {
        GzStraight beside = gzSegment(gzFlushVec(gzAlong(start, aside, side)),
                                      gzFlushVec(gzAlong(to, aside, side)));
        if (gzClip(&beside, part, &found) &&
            (found.firstT < first.firstT ||
             (found.firstT == first.firstT && found.lastT > first.lastT)))
          first = found;
      }
    }
    if (isinf(first.firstT)) return;
    double last = t + (1 - t) * first.lastT;
    GzVec u = gzSub(gzPointAt(&edge, t + (1 - t) * first.firstT), sum->origin),
          v = gzSub(gzPointAt(&edge, last), sum->origin);
    double area = gzFloatCross(u, v) / 2;
    sum->area -= area;
    sum->moment = gzAlong(sum->moment, gzAdd(u, v), -area / 3);
    // Where rounding leaves a part touching the rest again and again, the steps past it grow.
    skip = last - t > skip ? GZ_TIE : 16 * skip;
    t = last + skip;
  }
}

static void followOutline(Integral *sum, const GzShape *part) {
  double rounding = GZ_LENGTH_ERROR * gzBoxMaxAbs(gzAabb(part));
  if (part->radius == 0) {
    for (uint32_t i = 0; i + 1 < part->count; i++)
      if (gzRingEnd(part, i) != i)
        subtractHidden(sum, part->points[i], part->points[i + 1], rounding);
    return;
  }
  GzConvex convex = gzConvexOf(part);
  GzVec step = gzRotation(2 * GZ_PI / ARC_CHORDS),
        along = gzUnit(gzSub(part->points[1], part->points[0]));
  // Starting across a capsule, just before and just after, keeps its sides whole.
  GzVec direction = convex.ellipse || gzIsZero(along) ? gzVec(1, 0) : gzPerp(along), last = {0, 0};
  for (int i = 0; i <= ARC_CHORDS; i++, direction = gzRotate(direction, step)) {
    GzVec point = convex.ellipse
                      ? gzAdd(part->points[0], gzRotate(gzVec(direction.x * part->points[2].x,
                                                              direction.y * part->points[2].y),
                                                        part->points[1]))
                      : gzAlong(part->points[i > ARC_CHORDS / 2], direction, part->radius);
    if (i > 0) subtractHidden(sum, last, point, rounding + 2 * part->radius * (1 - step.x) / 4);
    last = point;
    if (convex.count != 2 || convex.ellipse || i == 0 || i % (ARC_CHORDS / 2)) continue;
    last = gzAlong(part->points[i == ARC_CHORDS / 2], direction, part->radius);
    subtractHidden(sum, point, last, rounding + GZ_TIE * part->radius);
  }
}

static bool hasNeighbour(const GzShape *group, const GzShape *part) {
  GzPartIterator it;
  gzIterateParts(&it, group, gzBoxRegion(gzAabb(part)));
  return gzNextPart(&it) && gzNextPart(&it);
}

GzMass gzMass(const GzShape *shape) {
  if (!gzIsGroup(shape)) return (GzMass){areaOf(shape), gzCenter(shape)};
  Integral sum = {shape, 0, gzBoxCenter(gzAabb(shape)), {0, 0}, 0};
  GzVec centers = {0, 0};
  while (sum.number < gzPartCount(shape)) {
    const GzShape *part = gzPart(shape, sum.number++);
    GzVec center = gzSub(gzCenter(part), sum.origin);
    double area = areaOf(part);
    centers = gzAlong(centers, center, 1.0 / gzPartCount(shape));
    sum.moment = gzAlong(sum.moment, center, area);
    sum.area += area;
    if (part->solid && hasNeighbour(shape, part)) followOutline(&sum, part);
  }
  // Thin parts have no weight, unless there is nothing else.
  return (GzMass){gzMax(sum.area, 0),
                  gzAdd(sum.origin, sum.area > 0
                                        ? gzVec(sum.moment.x / sum.area, sum.moment.y / sum.area)
                                        : centers)};
}
