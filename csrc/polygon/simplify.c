// Douglas and Peucker's method, kept from changing the topology as by Saalfeld (1999). A shortcut
// is taken only if no other point is in the rectangle round what it replaces. An edge that crossed
// the shortcut would then have crossed that too.
#include "simplify.h"
#include "../bvh/tree.h"
#include "../shape/ring.h"

// Deeper than this, a run is halved, as splitting at the farthest point can take quadratic time.
enum { DEEPEST_SPLIT = 32 };

typedef struct {
  GzSearch search;
  const GzVec *points;
  uint8_t *kept;
  double tolerance;
  const GzKernels *kernels;
  GzTree tree;
  GzRun run;
  GzVec along;
  GzBox rectangle; // in the frame of the shortcut
} Simplifier;

static GzVec inFrame(const Simplifier *own, uint32_t index) {
  return gzUnrotate(gzSub(own->points[index], own->points[own->run.first]), own->along);
}

static bool isClear(GzSearch *search, uint32_t index) {
  const Simplifier *own = (Simplifier *)search;
  GzVec point = own->points[index], local = inFrame(own, index);
  return (own->run.first <= index && index <= own->run.last) ||
         gzEqual(point, own->points[own->run.first]) ||
         gzEqual(point, own->points[own->run.last]) ||
         !gzBoxesMeet(own->rectangle, (GzBox){local, local});
}

// Gives the point that is farthest from the run's shortcut, and measures the rectangle.
static uint32_t measure(Simplifier *own, GzRun run, double *distance) {
  GzVec way = gzSub(own->points[run.last], own->points[run.first]);
  double length = gzLength(way);
  uint32_t farthest = run.first + 1;
  own->run = run;
  own->along = length > 0 ? gzUnit(way) : gzVec(1, 0);
  own->rectangle = (GzBox){{0, 0}, {length, 0}};
  *distance = 0;
  for (uint32_t i = run.first + 1; i < run.last; i++) {
    GzVec local = inFrame(own, i);
    double away = gzLength(gzVec(local.x - gzClamp(local.x, 0, length), local.y));
    own->rectangle = gzBoxWith(own->rectangle, local);
    farthest = away > *distance ? i : farthest;
    *distance = gzMax(*distance, away);
  }
  own->rectangle = gzBoxGrow(own->rectangle, GZ_LENGTH_ERROR * gzBoxMaxAbs(own->rectangle));
  return farthest;
}

static void simplifyRun(Simplifier *own, GzRun run, int depth) {
  own->kept[run.first] = own->kept[run.last] = true;
  if (run.last - run.first < 2) return;
  double distance;
  uint32_t split = measure(own, run, &distance);
  GzVec start = own->points[run.first], way = gzSub(own->points[run.last], start);
  double reach = 2 * distance + GZ_SUPPORT_ERROR * gzMaxAbs(way);
  if (distance <= own->tolerance &&
      own->kernels->cast(&own->tree, &(GzBoxCast){start, way, {reach, reach}}, &own->search))
    return;
  if (depth > DEEPEST_SPLIT) split = (run.first + run.last) / 2;
  simplifyRun(own, (GzRun){run.first, split}, depth + 1);
  simplifyRun(own, (GzRun){split, run.last}, depth + 1);
}

// A ring keeps at least three points: its first, the farthest from that, and the farthest from
// both.
static void simplifyRing(Simplifier *own, GzRun ring) {
  double distances[2];
  uint32_t opposite = measure(own, ring, distances);
  GzRun halves[] = {{ring.first, opposite}, {opposite, ring.last}};
  uint32_t splits[] = {measure(own, halves[0], &distances[0]),
                       measure(own, halves[1], &distances[1])};
  int wide = distances[1] > distances[0] || opposite == ring.first + 1;
  simplifyRun(own, halves[!wide], 0);
  simplifyRun(own, (GzRun){halves[wide].first, splits[wide]}, 0);
  simplifyRun(own, (GzRun){splits[wide], halves[wide].last}, 0);
}

static GzBox boxOfPoint(const void *point) {
  return (GzBox){*(const GzVec *)point, *(const GzVec *)point};
}

static void keepMarked(GzPolygons *polygons, const uint8_t *kept) {
  GzVec *points = polygons->points.data;
  uint32_t from = 0, to = 0, *size = polygons->ringSizes.data;
  for (size_t i = 0; i < polygons->polygons.count; i++) {
    GzPolygon *polygon = &polygons->polygons.data[i];
    polygon->firstPoint = to;
    for (uint32_t ring = 0; ring < polygon->rings; ring++, to += *size++) {
      uint32_t count = 0;
      for (uint32_t end = from + *size; from < end; from++)
        if (kept[from]) points[to + count++] = points[from];
      *size = gzSimplifyRing(points + to, count - 1);
    }
    polygon->points = to - polygon->firstPoint;
  }
}

void gzSimplifyPolygons(GzJob *job, GzPolygons *polygons, double tolerance) {
  GZ_ARRAY(uint8_t) kept = {0};
  Simplifier own = {.kernels = gzKernels(),
                    .search = {isClear, UINT64_MAX, 1},
                    .points = polygons->points.data,
                    .tolerance = tolerance};
  GzBoxSource boxes = {boxOfPoint, own.points, sizeof(GzVec)};
  if (GZ_FILL(job, &kept, polygons->points.count, 0) &&
      gzFailUnless(job, kept.count <= GZ_MAX_IDS, GZ_TOO_MANY_POINTS) &&
      gzFailUnless(job, gzBuildTree(&own.tree, job->allocator, boxes, NULL, (uint32_t)kept.count),
                   GZ_NO_MEMORY)) {
    own.kept = kept.data;
    for (uint32_t ring = 0, first = 0; ring < polygons->ringSizes.count;
         first += polygons->ringSizes.data[ring++])
      simplifyRing(&own, (GzRun){first, first + polygons->ringSizes.data[ring] - 1});
    keepMarked(polygons, kept.data);
  }
  gzFreeArray(job->allocator, &own.tree.nodes);
  gzFreeArray(job->allocator, &kept.raw);
}
