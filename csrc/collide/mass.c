// By Green's theorem, a union's area is the sum of its parts' less the integral along the stretches
// of their outlines that other parts hide.
#include "mass.h"
#include "../base/trig.h"
#include "../shape/group.h"
#include "../shape/outline.h"
#include "clip.h"
#include "contain.h"
#include "overlap.h"

// A hidden arc is taken as chords, which stray from it by 3e-7 of its radius.
enum { ARC_CHORDS = 4096, CHORDS_AT_ONCE = 32, MOST_STRETCHES = 1 << 16 };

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

static void subtractStretch(Integral *sum, GzVec from, GzVec to) {
  GzVec u = gzSub(from, sum->origin), v = gzSub(to, sum->origin);
  double area = gzFloatCross(u, v) / 2;
  sum->area -= area;
  sum->moment = gzAlong(sum->moment, gzAdd(u, v), -area / 3);
}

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
    subtractStretch(sum, gzPointAt(&edge, t + (1 - t) * first.firstT), gzPointAt(&edge, last));
    // Where rounding leaves a part touching the rest again and again, the steps past it grow.
    skip = last - t > skip ? GZ_TIE : 16 * skip;
    t = last + skip;
  }
}

// Most runs of chords are well clear of the other parts, or well inside one.
static void subtractChords(Integral *sum, const GzVec points[CHORDS_AT_ONCE + 1], double offset) {
  GzVec from = gzFlushVec(points[0]);
  GzBox box = gzNowhere();
  for (int i = 0; i <= CHORDS_AT_ONCE; i++) box = gzBoxWith(box, points[i]);
  box = gzBoxGrow(box, offset);
  GzSmallShape small;
  const GzShape *around = gzSmallCapsule(&small, from, from, gzFlush(gzLength(gzBoxSize(box))));
  bool meets = false, hidden = false;
  GzPartIterator it;
  gzIterateParts(&it, sum->group, gzBoxRegion(box));
  for (const GzShape *part; !hidden && (part = gzNextPart(&it));) {
    if (!part->solid || it.number == sum->number || !gzIntersects(around, part)) continue;
    meets = true;
    hidden = part->convex;
    for (int i = 0; hidden && i < 4; i++)
      hidden = gzLocate(part, gzFlushVec(gzVec(i & 1 ? box.max.x : box.min.x,
                                               i & 2 ? box.max.y : box.min.y))) == GZ_INSIDE;
  }
  for (int i = 0; meets && i < CHORDS_AT_ONCE; i++)
    if (hidden)
      subtractStretch(sum, points[i], points[i + 1]);
    else
      subtractHidden(sum, points[i], points[i + 1], offset);
}

static GzVec pointOnCurve(const GzShape *part, GzVec direction, int end) {
  const GzVec *points = part->points;
  if (part->form != GZ_FORM_ELLIPSE) return gzAlong(points[end], direction, part->radius);
  return gzAdd(points[0],
               gzRotate(gzVec(direction.x * points[2].x, direction.y * points[2].y), points[1]));
}

static void followOutline(Integral *sum, const GzShape *part) {
  double rounding = GZ_LENGTH_ERROR * gzBoxMaxAbs(gzAabb(part));
  if (part->radius == 0) {
    for (uint32_t i = 0; i + 1 < part->count; i++)
      if (gzRingEnd(part, i) != i)
        subtractHidden(sum, part->points[i], part->points[i + 1], rounding);
    return;
  }
  bool capsule = part->form == GZ_FORM_CAPSULE && !gzIsCircle(part);
  GzVec step = gzRotation(2 * GZ_PI / ARC_CHORDS), points[CHORDS_AT_ONCE + 1];
  // Starting across a capsule keeps its sides whole.
  GzVec along = gzUnit(gzSub(part->points[1], part->points[0])),
        direction = capsule ? gzPerp(along) : gzVec(1, 0);
  for (int end = 0; end < 2; end++) {
    for (int run = 0; run < ARC_CHORDS / CHORDS_AT_ONCE / 2; run++) {
      for (int i = 0; i <= CHORDS_AT_ONCE; i++) {
        if (i > 0) direction = gzRotate(direction, step);
        points[i] = pointOnCurve(part, direction, end);
      }
      subtractChords(sum, points, rounding + 2 * part->radius * (1 - step.x) / 4);
    }
    if (capsule)
      subtractHidden(sum, points[CHORDS_AT_ONCE], pointOnCurve(part, direction, !end),
                     rounding + GZ_TIE * part->radius);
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
