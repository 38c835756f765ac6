// The separation when either convex shape is an ellipse: the widest of the separations along all
// normals.
//
// Each normal n has a point s(n), the nearest of a to b as seen along n, and the separation along
// it is dot(n, s(n)). That is the least of dot(n, s) over all such points, so two neighbouring
// normals' points bound the separation for every normal between them. Arcs of normals that cannot
// hold a wider separation are dropped, and the rest are halved. The separation's slope, cross(n,
// s), brackets a peak to the last bit.
//
// A circle of an ellipse's least radius of curvature rolls freely inside the Minkowski difference
// (Blaschke). So a peak that is no deeper than that radius is the widest, and a root finder gets to
// it in a fraction of the samples.
#include "ellipse_separation.h"

enum { MOST_CLIMBS = 24, DEEPEST = 52, MOST_SAMPLES = 1 << 11 };

typedef struct {
  GzVec normal, point;
  double distance, slope;
} Sample;

typedef struct {
  const GzConvex *a, *b;
  GzVec apart;
  double noise; // separations closer than this are the same
  Sample best;
  int samples;
} Search;

static Sample sample(Search *search, GzVec normal) {
  GzVec point = gzAdd(search->apart,
                      gzSub(gzSupport(search->a, gzNegate(normal)), gzSupport(search->b, normal)));
  Sample taken = {normal, point, gzDot(normal, point), gzFloatCross(normal, point)};
  if (taken.distance > search->best.distance) search->best = taken;
  search->samples++;
  return taken;
}

static bool liesBetween(GzVec v, const Sample *from, const Sample *to) {
  return gzFloatCross(from->normal, v) > 0 && gzFloatCross(v, to->normal) > 0;
}

static double boundAlong(GzVec v, const Sample *from, const Sample *to) {
  if (!liesBetween(v, from, to)) return -INFINITY;
  return gzMin(gzDot(v, from->point), gzDot(v, to->point)) / gzLength(v);
}

// The bound peaks at an end of the arc, toward one of the points, or where the two points tie.
static double widestPossible(const Sample *from, const Sample *to) {
  double tie = boundAlong(gzPerp(gzSub(to->point, from->point)), from, to);
  return gzMax(gzMax(tie, gzMax(from->distance, to->distance)),
               gzMax(boundAlong(from->point, from, to), boundAlong(to->point, from, to)));
}

static void searchArc(Search *search, const Sample *from, const Sample *to, int depth) {
  bool peaks = from->slope > 0 && to->slope < 0;
  double margin = peaks ? -search->noise : search->noise;
  if (widestPossible(from, to) <= search->best.distance + margin || search->samples > MOST_SAMPLES)
    return;
  Sample middle = sample(search, gzUnit(gzAdd(from->normal, to->normal)));
  if (depth == DEEPEST || fabs(middle.slope) <= search->noise / 64) {
    // Widths near a peak differ only by rounding, so the slope picks the normal.
    if (peaks && middle.distance >= search->best.distance - search->noise) search->best = middle;
    if (depth == DEEPEST || (peaks && depth > 16)) return;
  }
  const Sample *ends[] = {from, &middle, to};
  int first = middle.slope > 0;
  searchArc(search, ends[first], ends[first + 1], depth + 1);
  searchArc(search, ends[!first], ends[!first + 1], depth + 1);
}

// The normal of a polygon's side that lies within an arc, or zero.
static GzVec sideWithin(const Search *search, const Sample *from, const Sample *to) {
  const GzConvex *polygon = search->a->ellipse ? search->b : search->a;
  if (polygon->ellipse) return gzVec(0, 0);
  double sense = polygon == search->b ? 1 : -1;
  GzVec side = gzSub(polygon->points[gzSupportCorner(polygon, gzScale(from->normal, sense))],
                     polygon->points[gzSupportCorner(polygon, gzScale(to->normal, sense))]);
  return gzIsZero(side) ? side : gzUnit(gzScale(gzPerp(side), sense));
}

static double leastCurvatureRadius(const GzConvex *convex) {
  double minor = convex->ellipse ? gzMin(convex->points[2].x, convex->points[2].y) : 0;
  return minor > 0 ? minor / convex->radius * minor : 0;
}

// Finds where a smooth slope changes sign, by the Anderson-Bjorck method.
static bool findSmoothPeak(Search *search, Sample from, Sample to, Sample *peak) {
  Sample ends[] = {from, to};
  double weights[] = {from.slope, -to.slope};
  for (int step = 0, last = -1; step < MOST_CLIMBS && weights[0] > 0 && weights[1] > 0; step++) {
    *peak = sample(search, gzUnit(gzAdd(gzScale(ends[0].normal, weights[1]),
                                        gzScale(ends[1].normal, weights[0]))));
    if (fabs(peak->slope) <= search->noise / 64) return true;
    int end = peak->slope < 0;
    double shrink = 1 - peak->slope / ends[end].slope;
    if (end == last) weights[!end] *= shrink > 0 ? shrink : 0.5;
    ends[end] = *peak;
    weights[end] = fabs(peak->slope);
    last = end;
  }
  return false;
}

// The slope jumps at each side of a polygon, so those are tried first.
static bool findPeak(Search *search, Sample from, Sample to, Sample *peak) {
  for (int step = 0; step < MOST_CLIMBS && from.slope > 0 && to.slope < 0; step++) {
    GzVec side = sideWithin(search, &from, &to), lean = gzScale(gzPerp(side), GZ_SUPPORT_ERROR);
    if (gzIsZero(side)) return findSmoothPeak(search, from, to, peak);
    Sample before = sample(search, gzSub(side, lean)), after = sample(search, gzAdd(side, lean));
    if (before.slope >= 0 && after.slope <= 0) return *peak = sample(search, side), true;
    if (before.slope < 0)
      to = before;
    else
      from = after;
  }
  return false;
}

static GzSeparation separate(const GzConvex *a, const GzConvex *b, GzVec shift) {
  Search search = {
      a, b, gzAdd(gzSub(a->points[0], b->points[0]), shift), 0, {.distance = -INFINITY}, 0};
  Sample compass[5];
  GzVec normal = {0, -1};
  int best = 0;
  for (int i = 0; i < 4; i++, normal = gzPerp(normal)) {
    compass[i] = sample(&search, normal);
    search.noise = gzMax(search.noise, GZ_SUPPORT_ERROR * gzMaxAbs(compass[i].point));
    if (compass[i].distance > compass[best].distance) best = i;
  }
  compass[4] = compass[0];
  if (compass[best].slope < 0) best += 3;
  Sample peak;
  if (findPeak(&search, compass[best % 4], compass[best % 4 + 1], &peak) &&
      peak.distance >= gzMax(-leastCurvatureRadius(a) - leastCurvatureRadius(b),
                             search.best.distance - search.noise))
    search.best = peak;
  else
    for (int i = best; i < best + 4; i++)
      searchArc(&search, &compass[i % 4], &compass[i % 4 + 1], 0);
  // A flat side along an axis gets that axis for its normal, not one a last digit away.
  for (int i = 0; i < 4; i++)
    if (gzMaxAbs(gzSub(compass[i].normal, search.best.normal)) < GZ_DIRECTION_ERROR)
      search.best = compass[i];
  return (GzSeparation){search.best.distance, search.best.normal};
}

// A radius adds the same along every normal. Left in, it would make them all look nearly the
// widest.
GzSeparation gzEllipseSeparation(const GzConvex *a, const GzConvex *b, GzVec shift) {
  GzConvex cores[] = {*a, *b};
  double radius = 0;
  for (GzConvex *core = cores; core < cores + 2; core++)
    if (!core->ellipse) radius += core->radius, core->radius = 0;
  GzSeparation separation = separate(&cores[0], &cores[1], shift);
  separation.distance -= radius;
  return separation;
}

// How far across the normal a convex shape's farthest point can be, given the normal's own error.
static GzVec spreadOf(const GzConvex *convex, GzVec direction, GzVec across) {
  double one =
      gzDot(gzSupport(convex, gzUnit(gzAlong(direction, across, GZ_DIRECTION_ERROR))), across);
  double other =
      gzDot(gzSupport(convex, gzUnit(gzAlong(direction, across, -GZ_DIRECTION_ERROR))), across);
  return gzVec(gzMin(one, other), gzMax(one, other));
}

GzVec gzEllipseContact(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal) {
  GzVec across = gzPerp(normal), inward = gzNegate(normal), onA = gzSupport(a, inward);
  GzVec own = spreadOf(a, inward, across), theirs = spreadOf(b, normal, across);
  double offset = gzDot(gzSub(gzSub(b->points[0], a->points[0]), shift), across),
         along = gzDot(onA, across);
  // On a nearly flat side the normal says little of the place, and the other convex shape says
  // more.
  double settled = gzClamp(gzClamp(along, theirs.x + offset, theirs.y + offset), own.x, own.y);
  return gzAdd(gzAdd(a->points[0], shift), gzAlong(onA, across, settled - along));
}
