// Capsules by their Voronoi regions (Ericson, Real-Time Collision Detection, 5.1 and 5.3.7).
#include "capsule.h"

// The end of the core that is nearest to the point, or NULL if its side is.
GZ_INLINE const GzVec *nearestEnd(const GzStraight *core, GzVec point) {
  if (core->extent != GZ_LINE && gzExactDot(core->direction, gzSpan(core->start, point)) <= 0)
    return &core->start;
  if (core->extent == GZ_SEGMENT &&
      gzExactDot(core->direction, gzSpan(core->direction.to, point)) >= 0)
    return &core->direction.to;
  return NULL;
}

double gzCapsuleSide(const GzStraight *core, GzRadii radii, GzVec point) {
  const GzVec *end = nearestEnd(core, point);
  if (end) return gzExcess(gzSpan(*end, point), radii);
  return gzSideExcess(core->direction, gzSpan(core->start, point), gzSide(core, point), radii);
}

// Cores that do not cross are nearest at an end of one. Any point of a line serves as its end.
static bool endIsWithin(const GzStraight *a, const GzStraight *b, GzRadii radii) {
  return gzCapsuleSide(b, radii, a->start) <= 0 ||
         (gzHasTwoEnds(a) && gzCapsuleSide(b, radii, a->direction.to) <= 0);
}

bool gzCapsulesMeet(const GzStraight *a, const GzStraight *b, GzRadii radii) {
  if (gzIsPoint(a)) return endIsWithin(a, b, radii);
  if (gzIsPoint(b)) return endIsWithin(b, a, radii);
  GzCrossing crossing;
  if (a->extent == GZ_SEGMENT && b->extent == GZ_SEGMENT
          ? gzSegmentsMeet((GzVec[]){a->start, a->direction.to},
                           (GzVec[]){b->start, b->direction.to})
          : gzSolve(a, b, &crossing))
    return true;
  return radii.r + radii.s > 0 && (endIsWithin(a, b, radii) || endIsWithin(b, a, radii));
}

// Dividing the exact excess, rather than subtracting the radii, keeps the sign of a tiny
// separation.
static GzNearest pointNearest(GzVec point, const GzStraight *core, GzRadii radii) {
  const GzVec *end = nearestEnd(core, point);
  double radius = radii.r + radii.s;
  if (end) {
    double length = gzLength(gzSub(point, *end));
    bool close = fabs(length - radius) < GZ_EXCESS_IS_SURE * radius;
    return (GzNearest){close ? gzExcess(gzSpan(*end, point), radii) / (length + radius)
                             : length - radius,
                       point, *end};
  }
  GzVec heading = gzHeading(core);
  double side = gzSide(core, point), square = gzDot(heading, heading), length = sqrt(square);
  double separation = fabs(side) / length - radius;
  if (fabs(separation) < GZ_EXCESS_IS_SURE * radius)
    separation = gzSideExcess(core->direction, gzSpan(core->start, point), side, radii) /
                 (length * fabs(side) + radius * square);
  return (GzNearest){
      separation, point,
      gzBoxClamp(gzStraightBounds(core), gzAlong(point, gzPerp(heading), -side / square))};
}

static GzNearest endsNearest(const GzStraight *a, const GzStraight *b, GzRadii radii) {
  GzNearest first = pointNearest(a->start, b, radii);
  if (!gzHasTwoEnds(a)) return first;
  GzNearest second = pointNearest(a->direction.to, b, radii);
  return second.distance < first.distance ? second : first;
}

GzNearest gzCapsulesNearest(const GzStraight *a, const GzStraight *b, GzRadii radii) {
  if (gzIsPoint(a)) return endsNearest(a, b, radii);
  GzCrossing crossing;
  if (gzSolve(a, b, &crossing))
    return (GzNearest){-radii.r - radii.s, crossing.point, crossing.point};
  GzNearest fromA = endsNearest(a, b, radii), fromB = endsNearest(b, a, radii);
  return fromB.distance < fromA.distance ? gzFlipNearest(fromB) : fromA;
}

static double shiftedDot(GzSpan direction, GzVec from, GzVec point, GzVec shift) {
  return -gzShiftedCross(gzPerpSpan(direction), gzSpan(from, point), shift);
}

bool gzNearsCapsule(const GzStraight *core, GzRadii radii, GzVec point, GzVec shift, GzSpan heading,
                    bool *outside) {
  GzVec end = core->start;
  if (core->extent == GZ_LINE || shiftedDot(core->direction, end, point, shift) > 0) {
    end = core->direction.to;
    if (core->extent != GZ_SEGMENT || shiftedDot(core->direction, end, point, shift) < 0) {
      GzSpan offset = gzSpan(core->start, point);
      *outside = gzSideExcessPrecisely(core->direction, offset, shift, radii) > 0;
      return gzShiftedCross(core->direction, offset, shift) * gzTurn(core->direction, heading) < 0;
    }
  }
  *outside = gzExcessPrecisely(gzSpan(end, point), shift, radii) > 0;
  return shiftedDot(heading, end, point, shift) < 0;
}

static GzHit enterEnd(const GzStraight *path, GzVec center, GzRadii radii) {
  GzSpan offset = gzSpan(center, path->start);
  double cross = gzCross(path->direction, offset);
  GzVec heading = gzHeading(path);
  double toward = -gzDot(gzSpanVec(offset), heading),
         root = sqrt(gzMax(-gzSideExcess(path->direction, offset, cross, radii), 0));
  // Of the two forms of the quadratic's root, the one that does not cancel.
  double t = toward > 0 && root > 0 ? gzExcess(offset, radii) / (toward + root)
                                    : (toward - root) / gzDot(heading, heading);
  return gzHit(gzAlong(path->start, heading, t),
               gzUnit(gzAlong(gzScale(gzPerp(heading), cross), heading, -root)), t);
}

// The path comes into the band along the core either at the capsule's side, or beyond one end. Then
// it can only enter by that end's circle.
GzHit gzEnterCapsule(const GzStraight *path, const GzStraight *core, GzRadii radii) {
  double area = gzCross(core->direction, path->direction);
  if (area == 0) {
    bool endFirst = core->extent == GZ_SEGMENT && gzExactDot(core->direction, path->direction) < 0;
    return enterEnd(path, endFirst ? core->direction.to : core->start, radii);
  }
  GzVec axis = gzHeading(core), heading = gzHeading(path);
  double side = gzSide(core, path->start), radius = (radii.r + radii.s) * gzLength(axis);
  double ahead = (area < 0 ? side : -side) - radius;
  if (fabs(ahead) < GZ_EXCESS_IS_SURE * radius)
    ahead = gzSideExcess(core->direction, gzSpan(core->start, path->start), side, radii) /
            (fabs(side) + radius);
  double t = ahead / fabs(area);
  double along =
      gzDot(gzAlong(gzSub(path->start, core->start), heading, t), axis) / gzDot(axis, axis);
  if (along < gzFirstT(core)) return enterEnd(path, core->start, radii);
  if (along > gzLastT(core)) return enterEnd(path, core->direction.to, radii);
  return gzHit(gzAlong(path->start, heading, t), gzFacing(core, path), t);
}
