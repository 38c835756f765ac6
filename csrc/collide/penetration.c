#include "penetration.h"
#include "../base/trig.h"
#include "../shape/pose.h"
#include "distance.h"
#include "overlap.h"
#include "sweep.h"

enum { COMPASS_POINTS = 10, MOST_HINTS = 8, MOST_PAIRS = 256, DOUBLINGS = 12 };

static GzGap flip(GzGap gap) { return (GzGap){gap.width, gzNegate(gap.normal)}; }

static void keepWider(GzGap *best, GzGap gap) {
  if (gap.width > best->width) *best = gap;
}

// The most that dot(direction, point - origin) is over a shape, for a unit direction.
static double reachOf(const GzShape *shape, GzSpan direction, GzVec origin) {
  GzVec unit = gzUnit(gzSpanVec(direction));
  double first = gzDot(gzSub(shape->points[0], origin), unit);
  if (shape->form != GZ_ENDLESS) {
    GzHull hull = gzHullOf(shape);
    return first + gzDot(gzHullReach(&hull, unit), unit);
  }
  GzStraight straight = gzStraightOf(shape);
  double onward = gzAgreement(straight.direction, direction);
  bool ends = shape->type == GZ_RAY ? onward <= 0 : onward == 0;
  return ends && !(shape->solid && gzTurn(straight.direction, direction) > 0) ? first : INFINITY;
}

// An endless b can only be left sideways.
static GzGap leaveSideways(const GzShape *a, const GzShape *b) {
  GzGap best = {-INFINITY, {0, 0}};
  if (b->form != GZ_ENDLESS) return best;
  GzSpan across = gzPerpSpan(gzStraightOf(b).direction);
  for (int side = 0; side < 2; side++, across = gzReverseSpan(across)) {
    double depth =
        reachOf(b, across, b->points[0]) + reachOf(a, gzReverseSpan(across), b->points[0]);
    keepWider(&best, (GzGap){-depth, gzUnit(gzSpanVec(across))});
  }
  return best;
}

// A ray is cut off so far beyond the other shape that its cut end is never the way out.
static GzHull hullNear(const GzShape *shape, const GzShape *other, GzVec ends[2]) {
  if (shape->form != GZ_ENDLESS) return gzHullOf(shape);
  GzPart ray = gzWholePart(shape);
  GzBox box = gzCover(other);
  return gzPartHull(&ray, gzBoxCenter(box),
                    4 * gzMagnitude(gzBoxSize(box)) + 0x1p-20 * gzBoxMagnitude(box) + GZ_SMALLEST,
                    ends);
}

static GzGap partConvex(const GzShape *a, const GzShape *b) {
  GzVec ends[2];
  GzHull first = hullNear(a, b, ends), second = hullNear(b, a, ends);
  return gzGap(&first, &second, gzVec(0, 0));
}

// The search for a way out of a shape that is not convex. It tries places for `a`, and from one
// that is clear sweeps back into contact.
typedef struct {
  const GzShape *a, *b;
  GzShape *moved;
  double hair; // a distance that rounding cannot hide
  GzGap best;
} Escape;

static void tryMove(Escape *escape, GzVec direction, double distance) {
  if (-escape->best.width <= distance / 2) return;
  distance += escape->hair;
  gzShiftCopy(escape->moved, escape->a, gzScale(direction, distance));
  if (gzIntersects(escape->moved, escape->b)) return;
  GzHit hit;
  bool back = gzSweepApart(escape->moved, escape->b, gzScale(direction, -distance), &hit);
  double depth = back ? distance * (1 - hit.t) : 0;
  // A way that only slides along an edge, or into a crack, would part them by rounding alone.
  for (int hairs = 1; hairs <= 256; hairs *= 256) {
    gzShiftCopy(escape->moved, escape->a, gzScale(direction, depth + hairs * escape->hair));
    if (gzDistance(escape->moved, escape->b).distance < 0x1p-10 * hairs * escape->hair) return;
  }
  keepWider(&escape->best, (GzGap){depth < 0x1p-28 * escape->hair ? 0 : -depth, direction});
}

// What would part each of the first few pairs of parts that meet, deepest first.
static int findHints(const GzShape *a, const GzShape *b, GzVec center, double size,
                     GzGap hints[MOST_HINTS + 1]) {
  int count = 0, pairs = 0;
  GzPairWalk walk;
  for (gzStartPairWalk(&walk, a, b, gzVec(0, 0)); pairs < MOST_PAIRS && gzNextPair(&walk);) {
    if (!gzPartsMeet(&walk.a, &walk.b)) continue;
    pairs++;
    GzVec ends[2][2];
    GzHull first = a->strict ? gzHullOf(a) : gzPartHull(&walk.a, center, size, ends[0]);
    GzHull second = b->strict ? gzHullOf(b) : gzPartHull(&walk.b, center, size, ends[1]);
    GzGap gap = gzGap(&first, &second, gzVec(0, 0));
    int place = count;
    for (int i = 0; i < count; i++)
      if (gzEqual(hints[i].normal, gap.normal) && hints[i].width == gap.width) place = -1;
    if (place < 0) continue;
    for (; place > 0 && hints[place - 1].width > gap.width; place--)
      hints[place] = hints[place - 1];
    hints[place] = gap;
    count += count < MOST_HINTS;
  }
  return count;
}

static GzGap partConcave(const GzShape *a, const GzShape *b, GzShape *spare) {
  GzBox box = gzCover(b);
  if (a->form != GZ_ENDLESS) box = gzBoxUnion(box, gzCover(a));
  double size = gzLength(gzBoxSize(box));
  Escape escape = {a,
                   b,
                   memcpy(spare, a, a->holed ? gzShapeSize(a) : gzFrontSize(a)),
                   0x1p-26 * (size + 0x1p-10 * gzBoxMagnitude(box)) + GZ_SMALLEST,
                   {-INFINITY, {0, 0}}};
  GzGap ways[MOST_HINTS + 1 + COMPASS_POINTS];
  int count = findHints(a, b, gzBoxCenter(box), 4 * size, ways);
  for (int i = 0; i < count; i++) tryMove(&escape, ways[i].normal, gzMax(-ways[i].width, 0));
  // In a corner, the way out meets two demands at once.
  for (int i = 1; i < count && isinf(escape.best.width); i++) {
    double cross = gzRoughCross(ways[0].normal, ways[i].normal);
    if (fabs(cross) < 0x1p-10) continue;
    GzVec mix = gzSub(gzScale(ways[i].normal, ways[0].width - escape.hair),
                      gzScale(ways[0].normal, ways[i].width - escape.hair));
    tryMove(&escape, gzUnit(gzScale(gzPerp(mix), cross)), gzLength(mix) / fabs(cross));
  }
  // The last two lie along no edge that a designer would draw.
  for (int i = 0; i < COMPASS_POINTS; i++)
    ways[count++].normal = gzRotation(i < 8 ? (i - 2) * (GZ_PI / 4) : i);
  // The last distance clears the other shape in every direction but a ray's own.
  for (int halvings = DOUBLINGS; halvings >= 0 && isinf(escape.best.width); halvings--)
    for (int i = 0; i < count; i++) tryMove(&escape, ways[i].normal, 2 * size / (1 << halvings));
  return escape.best;
}

static bool isWall(const GzShape *shape) {
  return shape->type == GZ_LINE || shape->type == GZ_HALF_PLANE;
}

// The search moves a copy of the shape with fewer points.
static bool movesFirst(const GzShape *a, const GzShape *b) {
  return a->form == GZ_ENDLESS || (b->form != GZ_ENDLESS && a->count <= b->count);
}

size_t gzSpareSize(const GzShape *a, const GzShape *b) {
  return a->convex && b->convex ? 0 : gzShapeSize(movesFirst(a, b) ? a : b);
}

bool gzPenetration(const GzShape *a, const GzShape *b, GzShape *spare, GzGap *gap) {
  if (!gzIntersects(a, b)) return false;
  if (isWall(a) || isWall(b) || (a->form == GZ_ENDLESS && b->form == GZ_ENDLESS)) {
    *gap = leaveSideways(a, b);
    keepWider(gap, flip(leaveSideways(b, a)));
  } else if (a->convex && b->convex) {
    *gap = partConvex(a, b);
  } else {
    *gap = movesFirst(a, b) ? partConcave(a, b, spare) : flip(partConcave(b, a, spare));
  }
  gap->width = gzMin(gap->width, 0);
  return true;
}
