// Crosses the outlines piece by piece, then merges points that were found twice.
#include "intersections.h"
#include "../base/trig.h"
#include "../shape/group.h"
#include "all_pairs.h"
#include "clip.h"
#include "contain.h"
#include "curves.h"
#include "edge_pairs.h"
#include "ellipse.h"
#include "overlap.h"

typedef struct {
  GzAllocator *allocator;
  GzPoints *points;
  GzStatus status;
} Found;

static void add(Found *found, GzVec point) {
  if (!GZ_PUSH(found->allocator, found->points, point)) found->status = GZ_NO_MEMORY;
  if (found->points->count > GZ_MAX_RESULTS) found->status = GZ_TOO_MANY_RESULTS;
}

static int byX(const void *a, const void *b) {
  return gzCompare(*(const GzVec *)a, *(const GzVec *)b);
}

static int byY(const void *a, const void *b) {
  const GzVec *first = a, *second = b;
  return first->y != second->y ? gzSign(first->y - second->y) : byX(a, b);
}

static GzStatus finish(const Found *found, double size) {
  GzVec *points = found->points->data;
  size_t count = found->points->count, kept = 0;
  if (found->status != GZ_OK || count == 0) return found->status;
  qsort(points, count, sizeof *points, byX);
  for (size_t first = 0, last; first < count; first = last) {
    for (last = first + 1; last < count; last++)
      if (points[last].x - points[last - 1].x > GZ_CROSSING_ERROR * (size + gzMaxAbs(points[last])))
        break;
    if (last - first > 1) qsort(points + first, last - first, sizeof *points, byY);
    for (size_t i = first; i < last; i++)
      if (i == first ||
          points[i].y - points[kept - 1].y > GZ_CROSSING_ERROR * (size + gzMaxAbs(points[i])))
        points[kept++] = points[i];
  }
  found->points->count = kept;
  return GZ_OK;
}

static void crossStraight(Found *found, const GzStraight *path, const GzPiece *piece) {
  GzInterval inside;
  if (!gzClipToPiece(path, piece, &inside)) return;
  bool solid = piece->radius > 0;
  bool startsIn =
      solid && path->extent != GZ_LINE && gzLocateInPiece(piece, path->start) == GZ_INSIDE;
  bool endsIn = solid && path->extent == GZ_SEGMENT &&
                gzLocateInPiece(piece, path->direction.to) == GZ_INSIDE;
  if (!startsIn && !isinf(inside.firstT)) add(found, inside.first);
  // An end that only touches an ellipse, within its tolerance, is no interval.
  if (piece->ellipse && !startsIn &&
      gzLength(gzSub(inside.last, inside.first)) <= 4 * gzTolerance(piece->ellipse))
    return;
  if (!endsIn && !isinf(inside.lastT) && (startsIn || inside.lastT > inside.firstT))
    add(found, inside.last);
}

// A round piece's outline lies on one or two closed curves and, for a capsule, two sides.
typedef struct {
  const GzPiece *piece;
  GzVec curves[2][3];
  GzStraight sides[2];
  int curveCount, sideCount;
} Round;

static Round roundOf(const GzPiece *piece) {
  bool capsule = !gzIsPoint(&piece->core);
  Round round = {.piece = piece, .curveCount = 1 + capsule, .sideCount = 2 * capsule};
  GzVec ends[] = {piece->core.start, piece->core.direction.to},
        across = gzUnit(gzPerp(gzHeading(&piece->core)));
  for (int i = 0; i < 2; i++) {
    GzVec circle[] = {ends[i], {1, 0}, {piece->radius, piece->radius}};
    memcpy(round.curves[i], piece->ellipse ? piece->ellipse->points : circle, sizeof circle);
    double offset = i ? piece->radius : -piece->radius;
    round.sides[i] = gzSegment(gzFlushVec(gzAlong(ends[0], across, offset)),
                               gzFlushVec(gzAlong(ends[1], across, offset)));
  }
  return round;
}

// Half of each end's circle is inside a capsule.
static void addIfOutermost(Found *found, const Round pair[2], GzVec point, double tolerance) {
  GzStraight at = gzSegment(point, point);
  for (int i = 0; i < 2; i++) {
    const GzPiece *piece = pair[i].piece;
    if (pair[i].sideCount &&
        gzCapsulesNearest(&at, &piece->core, (GzRadii){piece->radius, 0}).distance < -tolerance)
      return;
  }
  add(found, point);
}

static void crossSide(Found *found, const Round pair[2], const GzStraight *side, const GzVec *curve,
                      double tolerance) {
  GzVec heading = gzHeading(side);
  if (gzIsZero(heading)) return;
  double slack = tolerance / gzLength(heading),
         aside = fabs(gzSide(side, curve[0])) / gzLength(heading);
  GzVec across = gzUnit(gzPerp(heading));
  if (aside - gzDot(gzEllipseSupport(curve, across), across) > tolerance) return;
  for (int backward = 0; backward < 2; backward++) {
    GzStraight line = gzRayFrom(side, backward);
    GzHit hit;
    bool cuts = gzEnterEllipse(&line, curve, tolerance, &hit);
    if (fabs((backward ? -hit.t : hit.t) - 0.5) <= 0.5 + slack)
      addIfOutermost(found, pair, hit.point, tolerance);
    if (!cuts) return;
  }
}

// Gives how far apart two findings of one point can be.
static double crossRounds(Found *found, const GzPiece *a, const GzPiece *b) {
  if (!gzPiecesMeet(a, b)) return 0;
  Round pair[] = {roundOf(a), roundOf(b)};
  // A capsule's sides are rounded to doubles.
  double rounding =
      GZ_LENGTH_ERROR * gzMax(gzBoxMaxAbs(gzPieceAabb(a)), gzBoxMaxAbs(gzPieceAabb(b)));
  double tolerance = gzMax(gzPiecesTolerance(a, b), rounding);
  for (int i = 0; i < pair[0].curveCount; i++) {
    for (int j = 0; j < pair[1].curveCount; j++) {
      const GzVec *first = pair[0].curves[i], *second = pair[1].curves[j];
      GzVec points[GZ_CURVE_POINTS];
      int count = a->ellipse || b->ellipse
                      ? gzEllipsesCross(first, second, gzPiecesTolerance(a, b), points)
                      : gzCirclesCross(first[0], a->radius, second[0], b->radius, points);
      while (count-- > 0) addIfOutermost(found, pair, points[count], rounding);
    }
  }
  for (int own = 0; own < 2; own++) {
    const Round *other = &pair[!own];
    for (const GzStraight *side = pair[own].sides; side < pair[own].sides + pair[own].sideCount;
         side++) {
      for (int j = 0; j < other->curveCount; j++)
        crossSide(found, pair, side, other->curves[j], tolerance);
      // The ends of an interval that parallel sides share are found above, as tangents.
      for (int j = 0;
           own == 0 && j < other->sideCount && gzTurn(a->core.direction, b->core.direction) != 0;
           j++)
        crossStraight(found, side, &(GzPiece){other->sides[j], 0, NULL});
    }
  }
  return tolerance;
}

static double sizeOf(const GzShape *shape) {
  return shape->form == GZ_FORM_UNBOUNDED ? gzMaxAbs(shape->points[0])
                                          : gzMaxAbs(gzBoxSize(gzAabb(shape)));
}

// Points that have been found already are found again, and merged later.
static bool crossBySweep(Found *found, const GzShape *a, const GzShape *b) {
  GzKeys pairs = {0};
  bool whole = gzSweepEdgePairs(found->allocator, a, b, &pairs);
  for (size_t i = 0; whole && i < pairs.count; i++) {
    GzPiece first = gzEdgePiece(a, (uint32_t)(pairs.data[i] >> 32)),
            second = gzEdgePiece(b, (uint32_t)pairs.data[i]);
    crossStraight(found, &first.core, &second);
  }
  gzFreeArray(found->allocator, &pairs.raw);
  return whole;
}

// Gives the size that rounding of the points is relative to.
static double crossParts(Found *found, const GzShape *a, const GzShape *b) {
  double size = gzMax(gzMin(sizeOf(a), sizeOf(b)),
                      4 * gzMax(gzTolerance(a), gzTolerance(b)) / GZ_CROSSING_ERROR);
  size_t tested = 0;
  GzPairIterator it;
  for (gzIteratePairs(&it, a, b, gzVec(0, 0)); found->status == GZ_OK && gzNextPair(&it);) {
    if (gzTurnsFutile(a, b, ++tested) && crossBySweep(found, a, b)) break;
    if (it.a.radius == 0)
      crossStraight(found, &it.a.core, &it.b);
    else if (it.b.radius == 0)
      crossStraight(found, &it.b.core, &it.a);
    else
      size = gzMax(size, 4 * crossRounds(found, &it.a, &it.b) / GZ_CROSSING_ERROR);
  }
  return size;
}

// Whether a rounded point on a part's outline has the group all round it.
static bool isHidden(const GzShape *group, GzVec point, double size) {
  enum { PROBES = 32 };
  if (!gzIsGroup(group)) return false;
  GzVec spoke = {2 * GZ_CROSSING_ERROR * (size + gzMaxAbs(point)), 0};
  for (int i = 0; i <= PROBES; i++) {
    GzVec probe =
        i == 0 ? point : gzAdd(point, gzRotate(spoke, gzQuickRotation(i * (2 * GZ_PI / PROBES))));
    if (gzLocate(group, gzFlushVec(probe)) != GZ_INSIDE) return false;
  }
  return true;
}

GzStatus gzIntersections(GzAllocator *allocator, const GzShape *a, const GzShape *b,
                         GzPoints *points) {
  Found found = {allocator, points, GZ_OK};
  double size = 0;
  size_t kept = points->count = 0;
  GzPartIterator ofA, ofB;
  gzIterateParts(&ofA, a, gzBoxRegion(gzAabb(b)));
  for (const GzShape *first; (first = gzNextPart(&ofA));) {
    gzIterateParts(&ofB, b, gzBoxRegion(gzAabb(first)));
    for (const GzShape *second; (second = gzNextPart(&ofB));)
      size = gzMax(size, crossParts(&found, first, second));
  }
  for (size_t i = 0; i < points->count; i++)
    if (!isHidden(a, points->data[i], size) && !isHidden(b, points->data[i], size))
      points->data[kept++] = points->data[i];
  points->count = kept;
  return finish(&found, size);
}

GzStatus gzSelfIntersections(GzAllocator *allocator, const GzShape *chain, GzKeys *spare,
                             GzPoints *points) {
  const GzVec *corners = chain->points;
  uint32_t edges = chain->count - 1;
  bool closed = gzEqual(gzBuiltPoints(chain)[0], gzBuiltPoints(chain)[edges]);
  Found found = {allocator, points, gzAllPairs(allocator, (GzSegments){corners, edges, 1}, spare)};
  points->count = 0;
  for (size_t k = 0; found.status == GZ_OK && k < spare->count; k++) {
    uint64_t key = spare->data[k];
    uint32_t i = (uint32_t)(key >> 32), j = (uint32_t)key;
    bool joined = j == i + 1, wrapped = closed && i == 0 && j + 1 == edges;
    GzStraight a = gzEdgePiece(chain, i).core, b = gzEdgePiece(chain, j).core;
    if ((joined || wrapped) && gzTurn(a.direction, b.direction) != 0) continue;
    GzInterval shared;
    if (!gzSharedInterval(&a, &b, &shared)) continue;
    for (int end = 0; end <= (shared.lastT > shared.firstT); end++) {
      GzVec point = end ? shared.last : shared.first;
      if (!(joined && gzEqual(point, corners[j])) && !(wrapped && gzEqual(point, corners[0])))
        add(&found, point);
    }
  }
  return finish(&found, sizeOf(chain));
}
