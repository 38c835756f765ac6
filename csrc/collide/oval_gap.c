// The gap when either hull is an oval: the widest of the gaps along all normals.
//
// Each normal n has a point s(n), the nearest of a to b as seen along n, and the gap along it is
// dot(n, s(n)). That is the least of dot(n, s) over all such points, so two neighbouring normals'
// points bound the gap for every normal between them. Arcs of normals that cannot hold a wider gap
// are dropped, and the rest are halved. The gap's slope, cross(n, s), brackets a peak to the last
// bit.
#include "gap.h"

enum { DEEPEST = 52, MOST_SAMPLES = 1 << 16 };

typedef struct {
  GzVec normal, point;
  double width, slope;
} Sample;

typedef struct {
  const GzHull *a, *b;
  GzVec apart;
  double noise; // gaps closer than this are the same
  Sample best;
  int samples;
} Search;

static Sample sample(Search *search, GzVec normal) {
  GzVec point = gzAdd(search->apart, gzSub(gzHullReach(search->a, gzNegate(normal)),
                                           gzHullReach(search->b, normal)));
  Sample taken = {normal, point, gzDot(normal, point), gzRoughCross(normal, point)};
  if (taken.width > search->best.width) search->best = taken;
  search->samples++;
  return taken;
}

static bool liesBetween(GzVec v, const Sample *from, const Sample *to) {
  return gzRoughCross(from->normal, v) > 0 && gzRoughCross(v, to->normal) > 0;
}

static double boundAlong(GzVec v, const Sample *from, const Sample *to) {
  if (!liesBetween(v, from, to)) return -INFINITY;
  return gzMin(gzDot(v, from->point), gzDot(v, to->point)) / gzLength(v);
}

// The bound peaks at an end of the arc, toward one of the points, or where the two points tie.
static double widestPossible(const Sample *from, const Sample *to) {
  double tie = boundAlong(gzPerp(gzSub(to->point, from->point)), from, to);
  return gzMax(gzMax(tie, gzMax(from->width, to->width)),
               gzMax(boundAlong(from->point, from, to), boundAlong(to->point, from, to)));
}

static void searchArc(Search *search, const Sample *from, const Sample *to, int depth) {
  bool peaks = from->slope > 0 && to->slope < 0;
  double margin = peaks ? -search->noise : search->noise;
  if (widestPossible(from, to) <= search->best.width + margin || search->samples > MOST_SAMPLES)
    return;
  Sample middle = sample(search, gzUnit(gzAdd(from->normal, to->normal)));
  if (depth == DEEPEST || fabs(middle.slope) <= search->noise / 64) {
    // Widths near a peak differ only by rounding, so the slope picks the normal.
    if (peaks && middle.width >= search->best.width - search->noise) search->best = middle;
    if (depth == DEEPEST || (peaks && depth > 16)) return;
  }
  const Sample *ends[] = {from, &middle, to};
  int first = middle.slope > 0;
  searchArc(search, ends[first], ends[first + 1], depth + 1);
  searchArc(search, ends[!first], ends[!first + 1], depth + 1);
}

GzGap gzOvalGap(const GzHull *a, const GzHull *b, GzVec shift) {
  Search search = {a, b, gzAdd(gzSub(a->points[0], b->points[0]), shift), 0, {.width = -INFINITY},
                   0};
  Sample compass[5];
  GzVec normal = {0, -1};
  int best = 0;
  for (int i = 0; i < 4; i++, normal = gzPerp(normal)) {
    compass[i] = sample(&search, normal);
    search.noise = gzMax(search.noise, 0x1p-46 * gzMagnitude(compass[i].point));
    if (compass[i].width > compass[best].width) best = i;
  }
  compass[4] = compass[0];
  if (compass[best].slope < 0) best += 3;
  for (int i = best; i < best + 4; i++) searchArc(&search, &compass[i % 4], &compass[i % 4 + 1], 0);
  // A flat side along an axis gets that axis for its normal, not one a last digit away.
  for (int i = 0; i < 4; i++)
    if (gzMagnitude(gzSub(compass[i].normal, search.best.normal)) < 0x1p-44)
      search.best = compass[i];
  return (GzGap){search.best.width, search.best.normal};
}

// How far across the normal a hull's farthest point can be, given the normal's own error.
static GzVec spreadOf(const GzHull *hull, GzVec direction, GzVec across) {
  double one = gzDot(gzHullReach(hull, gzUnit(gzAlong(direction, across, 0x1p-44))), across);
  double other = gzDot(gzHullReach(hull, gzUnit(gzAlong(direction, across, -0x1p-44))), across);
  return gzVec(gzMin(one, other), gzMax(one, other));
}

GzVec gzOvalContact(const GzHull *a, const GzHull *b, GzVec shift, GzVec normal) {
  GzVec across = gzPerp(normal), inward = gzNegate(normal), onA = gzHullReach(a, inward);
  GzVec own = spreadOf(a, inward, across), theirs = spreadOf(b, normal, across);
  double offset = gzDot(gzSub(gzSub(b->points[0], a->points[0]), shift), across),
         along = gzDot(onA, across);
  // On a nearly flat side the normal says little of the place, and the other hull says more.
  double settled = gzClamp(gzClamp(along, theirs.x + offset, theirs.y + offset), own.x, own.y);
  return gzAdd(gzAdd(a->points[0], shift), gzAlong(onA, across, settled - along));
}
