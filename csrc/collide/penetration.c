// The minimum translation: by separating axes for convex pairs, and by trial moves for the rest.
#include "penetration.h"
#include "../base/trig.h"
#include "../shape/pose.h"
#include "distance.h"
#include "overlap.h"
#include "round.h"
#include "surface.h"
#include "time_of_impact.h"
#include "touch.h"

enum { COMPASS_POINTS = 10, MOST_HINTS = 8, MOST_PAIRS = 256, DOUBLINGS = 12 };

static GzSeparation flip(GzSeparation separation) {
  return (GzSeparation){separation.distance, gzNegate(separation.normal)};
}

static void keepWider(GzSeparation *best, GzSeparation separation) {
  if (separation.distance > best->distance) *best = separation;
}

// The most that dot(direction, point - origin) is over a shape, for a unit direction.
static double extentAlong(const GzShape *shape, GzSpan direction, GzVec origin) {
  if (gzIsGroup(shape)) {
    double most = -INFINITY;
    for (uint32_t i = 0; i < gzPartCount(shape); i++)
      most = gzMax(most, extentAlong(gzPart(shape, i), direction, origin));
    return most;
  }
  GzVec unit = gzUnit(gzSpanVec(direction));
  double first = gzDot(gzSub(shape->points[0], origin), unit);
  if (shape->form != GZ_FORM_UNBOUNDED) {
    GzConvex convex = gzConvexOf(shape);
    return first + gzDot(gzSupport(&convex, unit), unit);
  }
  GzStraight straight = gzStraightOf(shape);
  double onward = gzExactDot(straight.direction, direction);
  bool ends = shape->type == GZ_RAY ? onward <= 0 : onward == 0;
  return ends && !(shape->solid && gzTurn(straight.direction, direction) > 0) ? first : INFINITY;
}

// An unbounded b can only be left sideways.
static GzSeparation leaveSideways(const GzShape *a, const GzShape *b) {
  GzSeparation best = {-INFINITY, {0, 0}};
  if (b->form != GZ_FORM_UNBOUNDED) return best;
  GzSpan across = gzPerpSpan(gzStraightOf(b).direction);
  for (int side = 0; side < 2; side++, across = gzReverseSpan(across)) {
    double depth =
        extentAlong(b, across, b->points[0]) + extentAlong(a, gzReverseSpan(across), b->points[0]);
    keepWider(&best, (GzSeparation){-depth, gzUnit(gzSpanVec(across))});
  }
  return best;
}

// A ray is cut off so far beyond the other shape that its cut end is never the way out.
static GzConvex convexNear(const GzShape *shape, const GzShape *other, GzVec ends[2]) {
  if (shape->form != GZ_FORM_UNBOUNDED) return gzConvexOf(shape);
  GzPiece ray = gzWholePiece(shape);
  GzBox box = gzAabb(other);
  return gzClipPiece(&ray, gzBoxCenter(box),
                     4 * gzMaxAbs(gzBoxSize(box)) + GZ_CLIP_MARGIN * gzBoxMaxAbs(box) + GZ_SMALLEST,
                     ends);
}

static GzSeparation separateConvex(const GzShape *a, const GzShape *b) {
  GzVec ends[2];
  GzConvex first = convexNear(a, b, ends), second = convexNear(b, a, ends);
  return gzSeparation(&first, &second, gzVec(0, 0));
}

// The search for a way out of a shape that is not convex. It tries places for `a`, and from one
// that is clear sweeps back into contact.
typedef struct {
  const GzShape *a, *b;
  GzShape *moved;
  double margin; // a distance that rounding cannot hide
  GzSeparation best;
} Escape;

static void tryMove(Escape *escape, GzVec direction, double distance) {
  if (-escape->best.distance <= distance / 2) return;
  distance += escape->margin;
  gzShiftCopy(escape->moved, escape->a, gzScale(direction, distance));
  if (gzIntersects(escape->moved, escape->b)) return;
  GzHit hit;
  bool back = gzTimeOfImpact(escape->moved, escape->b, gzScale(direction, -distance), &hit);
  double depth = back ? distance * (1 - hit.t) : 0;
  // A way that only slides along an edge, or into a crack, would separate them by rounding alone.
  for (int margins = 1; margins <= 256; margins *= 256) {
    gzShiftCopy(escape->moved, escape->a, gzScale(direction, depth + margins * escape->margin));
    if (gzDistance(escape->moved, escape->b).distance < GZ_SMALL_ANGLE * margins * escape->margin)
      return;
  }
  keepWider(&escape->best,
            (GzSeparation){depth < GZ_ESCAPE_TOUCH * escape->margin ? 0 : -depth, direction});
}

// What would separate each of the first few pairs of pieces that meet, deepest first.
static int findHints(const GzShape *a, const GzShape *b, double margin,
                     GzSeparation hints[MOST_HINTS + 1]) {
  int count = 0, pairs = 0;
  GzConvexPairs it;
  for (gzIterateConvexPairs(&it, a, b, gzVec(0, 0), margin, true);
       pairs < MOST_PAIRS && gzNextConvexPair(&it);) {
    GzSeparation separation = gzPieceSeparation(&it.a, &it.b, gzVec(0, 0));
    if (separation.distance > margin) continue;
    pairs++;
    // Of equal ways off a solid's edge, the one that leads out of the solid is the better hint.
    GzVec outward = it.b.ofSolid   ? gzOutwardOf(&it.b)
                    : it.a.ofSolid ? gzNegate(gzOutwardOf(&it.a))
                                   : separation.normal;
    if (gzPieceSeparationAlong(&it.a, &it.b, gzVec(0, 0), outward) >= separation.distance)
      separation.normal = outward;
    int place = count;
    for (int i = 0; i < count; i++)
      if (gzEqual(hints[i].normal, separation.normal) && hints[i].distance == separation.distance)
        place = -1;
    if (place < 0) continue;
    for (; place > 0 && hints[place - 1].distance > separation.distance; place--)
      hints[place] = hints[place - 1];
    hints[place] = separation;
    count += count < MOST_HINTS;
  }
  return count;
}

// Shapes that only touch are separated by one of their faces' normals, or by a direction between
// two. Wedged, they have no such way, and the depth is still 0. Thin shapes with none cross at a
// corner.
static bool leaveTouch(Escape *escape, double rounding) {
  GzSurface surface;
  gzStartSurface(&surface, gzVec(0, 0), rounding + gzTolerance(escape->a) + gzTolerance(escape->b));
  gzAddFaces(&surface, escape->a, gzVec(0, 0), escape->b, gzVec(0, 0));
  const GzFace *faces = surface.faces;
  for (size_t apart = 0; apart < surface.count && escape->best.distance < -rounding; apart++) {
    for (size_t i = 0; i + apart < surface.count && escape->best.distance < -rounding; i++) {
      GzVec between = gzAdd(faces[i].normal, faces[i + apart].normal);
      if (gzMaxAbs(between) > GZ_NORMAL_ERROR)
        tryMove(escape, apart ? gzUnit(between) : faces[i].normal, 0);
    }
  }
  if (escape->best.distance < -escape->margin) {
    if (!escape->a->solid && !escape->b->solid) return false;
    escape->best.normal = surface.count > 0 ? faces[0].normal : gzVec(0, -1);
    gzResolveRestingSurface(&surface, &escape->best.normal);
  }
  escape->best.distance = 0;
  return true;
}

static GzSeparation separateConcave(const GzShape *a, const GzShape *b, GzShape *spare) {
  GzBox box = gzAabb(b);
  if (a->form != GZ_FORM_UNBOUNDED) box = gzBoxUnion(box, gzAabb(a));
  double size = gzLength(gzBoxSize(box));
  Escape escape = {a,
                   b,
                   memcpy(spare, a, a->holed || gzIsGroup(a) ? gzShapeSize(a) : gzFrontSize(a)),
                   GZ_ESCAPE_MARGIN * (size + GZ_LEAST_SIZE * gzBoxMaxAbs(box)) + GZ_SMALLEST,
                   {-INFINITY, {0, 0}}};
  double rounding = gzTouchDepth(a, b) / GZ_TOUCH_SLOPS;
  if (!gzOverlaps(a, b, rounding) && leaveTouch(&escape, rounding)) return escape.best;
  GzSeparation ways[MOST_HINTS + 1 + COMPASS_POINTS];
  int count = findHints(a, b, rounding + gzTolerance(a) + gzTolerance(b), ways);
  for (int i = 0; i < count; i++) tryMove(&escape, ways[i].normal, gzMax(-ways[i].distance, 0));
  // In a corner, the way out meets two demands at once.
  for (int i = 1; i < count && isinf(escape.best.distance); i++) {
    double cross = gzFloatCross(ways[0].normal, ways[i].normal);
    if (fabs(cross) < GZ_SMALL_ANGLE) continue;
    GzVec mix = gzSub(gzScale(ways[i].normal, ways[0].distance - escape.margin),
                      gzScale(ways[0].normal, ways[i].distance - escape.margin));
    tryMove(&escape, gzUnit(gzScale(gzPerp(mix), cross)), gzLength(mix) / fabs(cross));
  }
  // The last two lie along no edge that a designer would draw.
  for (int i = 0; i < COMPASS_POINTS; i++)
    ways[count++].normal = gzRotation(i < 8 ? (i - 2) * (GZ_PI / 4) : i);
  // The last distance clears the other shape in every direction but a ray's own.
  for (int halvings = DOUBLINGS; halvings >= 0 && isinf(escape.best.distance); halvings--)
    for (int i = 0; i < count; i++) tryMove(&escape, ways[i].normal, 2 * size / (1 << halvings));
  return escape.best;
}

static bool isWall(const GzShape *shape) {
  return shape->type == GZ_LINE || shape->type == GZ_HALF_PLANE;
}

// The search moves a copy of the shape with fewer points.
static bool movesFirst(const GzShape *a, const GzShape *b) {
  return a->form == GZ_FORM_UNBOUNDED ||
         (b->form != GZ_FORM_UNBOUNDED && gzShapeSize(a) <= gzShapeSize(b));
}

size_t gzConcaveSpareSize(const GzShape *a, const GzShape *b) {
  return gzShapeSize(movesFirst(a, b) ? a : b);
}

static GZ_NOINLINE bool anyPenetration(const GzShape *a, const GzShape *b, GzShape *spare,
                                       GzSeparation *separation) {
  if (!gzIntersects(a, b)) return false;
  if (isWall(a) || isWall(b) || (a->form == GZ_FORM_UNBOUNDED && b->form == GZ_FORM_UNBOUNDED)) {
    *separation = leaveSideways(a, b);
    keepWider(separation, flip(leaveSideways(b, a)));
  } else if (a->convex && b->convex) {
    *separation = separateConvex(a, b);
  } else {
    *separation =
        movesFirst(a, b) ? separateConcave(a, b, spare) : flip(separateConcave(b, a, spare));
  }
  separation->distance = gzMin(separation->distance, 0);
  return true;
}

static GZ_NOINLINE bool penetratePolytopes(const GzShape *a, const GzShape *b,
                                           GzSeparation *separation) {
  GzBox boxA = gzAabb(a), boxB = gzAabb(b);
  if (!gzBoxesMeet(boxA, boxB)) return false;
  if (a->axisAligned && b->axisAligned) {
    GzConvexPiece first = {.core = gzCoreOf(a), .radius = a->radius, .axisAligned = true},
                  second = {.core = gzCoreOf(b), .radius = b->radius, .axisAligned = true};
    *separation = gzPieceSeparation(&first, &second, gzVec(0, 0));
  } else {
    GzConvex first = gzConvexOf(a), second = gzConvexOf(b);
    *separation = first.count > 2 && second.count > 2 ? gzWidestAxis(&first, &second)
                                                      : gzSeparation(&first, &second, gzVec(0, 0));
  }
  double distance = separation->distance;
  separation->distance = gzMin(distance, 0);
  return fabs(distance) > gzKernelMargin(boxA, boxB) ? distance < 0 : gzIntersects(a, b);
}

bool gzPenetration(const GzShape *a, const GzShape *b, GzShape *spare, GzSeparation *separation) {
  if (a->type == GZ_CIRCLE && b->type == GZ_CIRCLE) return gzCirclesPenetrate(a, b, separation);
  if (gzAreCircleAndPolygon(a, b) && gzSeparateCircle(a, b, separation))
    return separation->distance < 0;
  if (gzAreCircleAndPolygon(b, a) && gzSeparateCircle(b, a, separation)) {
    if (separation->distance > 0) return false;
    *separation = flip(*separation);
    return true;
  }
  return gzIsPolytope(a) && gzIsPolytope(b) && gzAreAlike(a, b)
             ? penetratePolytopes(a, b, separation)
             : anyPenetration(a, b, spare, separation);
}
