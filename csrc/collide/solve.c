// Cramer's rule on exact signs: the verdict comes first, and the division afterwards.
#include "solve.h"

bool gzSegmentsMeetPrecisely(const GzVec a[2], const GzVec b[2]) {
  return gzOrient(a[0], a[1], b[0]) * gzOrient(a[0], a[1], b[1]) <= 0 &&
         gzOrient(b[0], b[1], a[0]) * gzOrient(b[0], b[1], a[1]) <= 0;
}

// The piece of a shape's line that it covers, measured by one coordinate so that comparing is
// exact.
typedef struct {
  double low, high;
  GzVec lowPoint, highPoint;
} Range;

static Range rangeOf(const GzStraight *straight, GzVec axis) {
  GzVec start = straight->start, end = straight->direction.to;
  double onward = gzDot(gzHeading(straight), axis) < 0 ? -INFINITY : INFINITY;
  double from = straight->extent == GZ_LINE ? -onward : gzDot(start, axis);
  double to = straight->extent == GZ_SEGMENT ? gzDot(end, axis) : onward;
  return from <= to ? (Range){from, to, start, end} : (Range){to, from, end, start};
}

static bool collinearInterval(const GzStraight *a, const GzStraight *b, GzInterval *interval) {
  GzVec heading = gzHeading(a);
  if (gzIsZero(heading)) heading = gzHeading(b);
  if (gzIsZero(heading)) heading = gzSub(b->start, a->start);
  GzVec axis = fabs(heading.x) >= fabs(heading.y) ? gzVec(gzSign(heading.x), 0)
                                                  : gzVec(0, gzSign(heading.y));
  Range ofA = rangeOf(a, axis), ofB = rangeOf(b, axis);
  const Range *low = ofA.low >= ofB.low ? &ofA : &ofB, *high = ofA.high <= ofB.high ? &ofA : &ofB;
  if (low->low > high->high) return false;
  *interval = (GzInterval){low->lowPoint, high->highPoint,
                           isinf(low->low) ? -INFINITY : gzParameterOf(a, low->lowPoint),
                           isinf(high->high) ? INFINITY : gzParameterOf(a, high->highPoint)};
  return true;
}

static bool meetAt(const GzStraight *a, const GzStraight *b, GzVec point, GzCrossing *crossing) {
  crossing->point = point;
  crossing->t = gzParameterOf(a, point);
  crossing->s = gzParameterOf(b, point);
  return true;
}

static bool solveCollinear(const GzStraight *a, const GzStraight *b, GzCrossing *crossing) {
  GzInterval shared;
  if (!collinearInterval(a, b, &shared)) return false;
  GzVec nearest = shared.firstT > 0 ? shared.first : shared.lastT < 0 ? shared.last : a->start;
  return meetAt(a, b, nearest, crossing);
}

bool gzSolve(const GzStraight *a, const GzStraight *b, GzCrossing *crossing) {
  GzSpan between = gzSpan(a->start, b->start);
  double area = gzCross(a->direction, b->direction);
  double tArea = gzCross(between, b->direction), sArea = gzCross(between, a->direction);
  if (area == 0) {
    crossing->kind = tArea == 0 && sArea == 0 ? GZ_COLLINEAR : GZ_PARALLEL;
    return crossing->kind == GZ_COLLINEAR && solveCollinear(a, b, crossing);
  }

  // These have the signs of t - 1 and s - 1. Subtracting the rounded areas would lose them.
  double pastA =
      a->extent != GZ_SEGMENT ? -1 : area * gzTurn(gzSpan(a->direction.to, b->start), b->direction);
  double pastB =
      b->extent != GZ_SEGMENT ? -1 : area * gzTurn(gzSpan(a->start, b->direction.to), a->direction);
  bool outside = (pastA > 0) | (pastB > 0) | ((a->extent != GZ_LINE) & (tArea * area < 0)) |
                 ((b->extent != GZ_LINE) & (sArea * area < 0));
  crossing->kind = outside ? GZ_OUT_OF_RANGE : GZ_HIT;
  if (outside) return false;
  if (tArea == 0) return meetAt(a, b, a->start, crossing);
  if (sArea == 0) return meetAt(a, b, b->start, crossing);
  if (pastA == 0) return meetAt(a, b, a->direction.to, crossing);
  if (pastB == 0) return meetAt(a, b, b->direction.to, crossing);

  // Each area is right to 9e-14, so t and s are to 2e-13. The shorter walk from a start to the
  // point carries the smaller error.
  crossing->t = gzMin(tArea / area, gzLastT(a));
  crossing->s = gzMin(sArea / area, gzLastT(b));
  GzVec alongA = gzScale(gzHeading(a), crossing->t), alongB = gzScale(gzHeading(b), crossing->s);
  GzVec point =
      gzMaxAbs(alongA) <= gzMaxAbs(alongB) ? gzAdd(a->start, alongA) : gzAdd(b->start, alongB);
  crossing->point = gzBoxClamp(gzStraightBounds(a), gzBoxClamp(gzStraightBounds(b), point));
  return true;
}

bool gzSharedInterval(const GzStraight *a, const GzStraight *b, GzInterval *interval) {
  GzCrossing crossing;
  if (!gzSolve(a, b, &crossing)) return false;
  if (crossing.kind == GZ_COLLINEAR) return collinearInterval(a, b, interval);
  *interval = (GzInterval){crossing.point, crossing.point, crossing.t, crossing.t};
  return true;
}
