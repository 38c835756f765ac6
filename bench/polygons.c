// Destructible terrain, union, offset and triangulation, against Clipper, CGAL and GEOS.
#include "bench.h"

#include "../csrc/base/trig.h"
#include "../csrc/polygon/overlay.h"
#include "../csrc/polygon/partition.h"

#include <geos_c.h>
#include <stdio.h>

void *clipperAddRing(void *paths, const GzVec *points, uint32_t count);
double clipperBlast(void *paths), clipperUnite(void *paths), clipperGrow(void *paths);
size_t cgalTriangulate(const GzVec *points, const uint32_t *sizes, size_t rings);

static GzJob job = {&heap, GZ_OK};
static GzPolygons result;
static const GzOperation UNION = {GZ_UNION, GZ_ROUND_TO_ENDS, 0};

static void add(GzOperands *shapes, GzShapeDef def) {
  GZ_ADD(&job, shapes, (GzOperandPart){newShape(def), 0});
}

// There is room for one more point.
static void addPolygon(GzOperands *shapes, GzVec *points, uint32_t count) {
  GzShapeDef def;
  gzDefinePolygon(&heap, GZ_POLYGON, points, &(uint32_t){count + 1}, 1, &def);
  add(shapes, def);
}

static void release(GzOperands *shapes) {
  while (shapes->count > 0) free((void *)shapes->data[--shapes->count].shape);
}

// Making the shapes is a part of every timing.
static void takeResult(GzOperands *shapes) {
  if (job.status != GZ_OK) exit(1);
  release(shapes);
  for (size_t i = 0; i < result.polygons.count; i++) add(shapes, gzDefineResult(&result, i));
}

static double areaOfResult(void) {
  double twice = 0;
  const GzVec *points = result.points.data;
  for (size_t ring = 0; ring < result.ringSizes.count; points += result.ringSizes.data[ring++])
    for (uint32_t i = 1; i < result.ringSizes.data[ring]; i++)
      twice += gzFloatCross(points[i - 1], points[i]);
  return twice / 2;
}

static void *pathsOf(const GzOperands *shapes) {
  void *paths = NULL;
  for (size_t i = 0; i < shapes->count; i++) {
    const GzShape *shape = shapes->data[i].shape;
    for (uint32_t first = 0; first < shape->count; first = gzRingEnd(shape, first) + 1)
      paths = clipperAddRing(paths, shape->points + first, gzRingEnd(shape, first) - first);
  }
  return paths;
}

static GzOperands made;

static double blast(void *data) {
  const GzOperands *all = data;
  release(&made);
  for (size_t i = 1; i < all->count; i++) {
    if (i == 1) GZ_ADD(&job, &made, all->data[0]);
    GZ_ADD(&job, &made, (GzOperandPart){all->data[i].shape, 1});
    gzCombine(&job, &made, (GzOperation){GZ_DIFFERENCE, GZ_ROUND_TO_ENDS, 0}, &result);
    made.count -= i == 1 ? 2 : 1;
    takeResult(&made);
  }
  return areaOfResult();
}

static double unite(void *shapes) {
  gzCombine(&job, shapes, UNION, &result);
  takeResult(&made);
  return areaOfResult();
}

static double grow(void *shapes) {
  GzContourStyle style = {.distance = 8, .tolerance = (GZ_PI / 16) * (GZ_PI / 16) * (1 + 1e-9)};
  gzOffset(&job, shapes, style, &result);
  takeResult(&made);
  return areaOfResult();
}

static double triangulate(void *shapes) {
  static GzPoints triangles;
  gzCombine(&job, shapes, (GzOperation){GZ_UNION, GZ_ROUND_IF_CROSSED, 0}, &result);
  gzTriangulate(&job, &result, &triangles);
  return (double)triangles.count / 3;
}

static double triangulateByCgal(GZ_UNUSED void *unused) {
  return (double)cgalTriangulate(result.points.data, result.ringSizes.data, result.ringSizes.count);
}

static void raceTriangles(const char *title, GzOperands *shapes) {
  RACE(title, 1, 0, {"graze", triangulate, shapes, 0}, {"CGAL", triangulateByCgal, NULL, 2});
}

static void raceTerrain(void) {
  enum { GROUND = 1998, BLASTS = 500, SIDES = 32 };
  static GzVec points[GROUND + 3] = {[GROUND] = {2000, 0}};
  GzOperands shapes = {0}, terrain = {0};
  restartRandom();
  for (int i = 0; i < GROUND; i++) {
    double x = 2000.0 * i / (GROUND - 1);
    points[i] = gzVec(x, 500 + 60 * sin(x / 90) + 30 * sin(x / 23) + 10 * sin(x / 7));
  }
  addPolygon(&shapes, points, GROUND + 2);
  for (int i = 0; i < BLASTS; i++) {
    GzVec center = randomPoint((GzBox){{0, 0}, {2000, 600}});
    double radius = randomBetween(10, 40);
    for (int k = 0; k < SIDES; k++)
      points[k] = gzAlong(center, gzRotation(2 * GZ_PI * k / SIDES), radius);
    addPolygon(&shapes, points, SIDES);
  }
  RACE("W6: a blast", BLASTS, 1e-6, {"graze", blast, &shapes, 0},
       {"Clipper", clipperBlast, pathsOf(&shapes), 10});
  printf("  leaves an area of %.1f in %zu rings\n", areaOfResult(), result.ringSizes.count);
  takeResult(&terrain);
  raceTriangles("W8: triangles of that terrain", &terrain);
}

static GzOperands turnedBoxes(int count) {
  GzOperands boxes = {0};
  double side = 2000 * sqrt(count / 2000.0);
  restartRandom();
  for (int i = 0; i < count; i++) {
    GzVec center = randomPoint((GzBox){{0, 0}, {side, side}}),
          size = randomPoint((GzBox){{20, 20}, {60, 60}});
    double angle = randomBetween(0, 2 * GZ_PI);
    add(&boxes, gzDefineRectangle(gzSub(center, gzRotate(gzScale(size, 0.5), gzRotation(angle))),
                                  size, angle));
  }
  return boxes;
}

static GzOperands star(int count) {
  GzOperands shapes = {0};
  GzVec *points = malloc((count + 1) * sizeof *points);
  restartRandom();
  for (int i = 0; i < count; i++) {
    double angle = 2 * GZ_PI * i / count;
    points[i] = gzScale(gzRotation(angle), 300 + 80 * sin(7 * angle) + randomBetween(-20, 20));
  }
  addPolygon(&shapes, points, count);
  free(points);
  return shapes;
}

// Slivers whose boxes all meet, and one across their feet.
static GzOperands diagonals(int count) {
  GzOperands shapes = {0};
  for (int i = 0; i < count; i++)
    addPolygon(&shapes, (GzVec[4]){{i, 0}, {i + 0.5, 0}, {i + count, count}}, 3);
  add(&shapes, gzDefineRectangle(gzVec(0, -1), gzVec(count, 2), 0));
  return shapes;
}

static void reportGrowth(const char *title, GzOperands make(int), int count, double run(void *)) {
  double times[2] = {INFINITY, INFINITY}, bytes = 0;
  for (int large = 0; large < 2; large++) {
    GzOperands shapes = make(large ? 10 * count : count);
    size_t edges = 0;
    for (size_t i = 0; i < shapes.count; i++) edges += shapes.data[i].shape->count - 1;
    for (int round = 0; round < 5; round++) {
      size_t held = heapPeak = heap.held;
      times[large] = gzMin(times[large], timeOnce(run, &shapes));
      bytes = (double)(heapPeak - held) / (double)edges;
    }
    release(&shapes);
  }
  printf("%-44s ten times as many: %.1fx (at most 15), %.0f bytes an edge (at most 300)\n", title,
         times[1] / times[0], bytes);
}

static double areaByGeos(Level level) {
  GEOSGeometry **walls = malloc(level.count * sizeof *walls);
  for (uint32_t i = 0; i < level.count; i++) {
    GEOSGeometry *line =
        GEOSGeom_createLineString(GEOSCoordSeq_copyFromBuffer(&level.ends[2 * i].x, 2, 0, 0));
    walls[i] = GEOSBuffer(line, 16, 32);
    GEOSGeom_destroy(line);
  }
  GEOSGeometry *all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, walls, level.count),
               *united = GEOSUnaryUnion(all);
  double area;
  GEOSArea(united, &area);
  GEOSGeom_destroy(all);
  GEOSGeom_destroy(united);
  free(walls);
  return area;
}

// Both have 128 chords to a circle.
static void checkFreedoom(void) {
  static Level levels[FREEDOOM_MAPS];
  GzOperands walls = {0};
  double worst = 0;
  loadFreedoom(levels);
  initGEOS(NULL, NULL);
  for (Level *level = levels; level < levels + FREEDOOM_MAPS; level++, release(&walls)) {
    for (uint32_t i = 0; i < level->count; i++)
      add(&walls, gzDefinePair(GZ_SEGMENT, level->ends[2 * i], level->ends[2 * i + 1], 0));
    GzContourStyle style = {.distance = 16,
                            .tolerance = 2 * (GZ_PI / 64) * (GZ_PI / 64) * (1 + 1e-9)};
    gzOffset(&job, &walls, style, &result);
    worst = gzMax(worst, fabs(areaOfResult() / areaByGeos(*level) - 1));
  }
  printf("Freedoom's walls grown by 16: areas are within %.1e of GEOS's\n", worst);
  if (worst > 1e-6) exit(1);
}

int main(int count, char **arguments) {
  raceTerrain();
  GzOperands boxes = turnedBoxes(2000), united = {0}, spiky = star(1000);
  raceTriangles("W8: triangles of a 1,000-gon", &spiky);
  RACE("W7: the union of 2,000 boxes", 1, 1e-6, {"graze", unite, &boxes, 0},
       {"Clipper", clipperUnite, pathsOf(&boxes), 1.5});
  takeResult(&united);
  RACE("W7: that, grown by 8", 1, 1e-4, {"graze", grow, &united, 0},
       {"Clipper", clipperGrow, pathsOf(&united), 2});
  reportGrowth("the union of 2,000 boxes", turnedBoxes, 2000, unite);
  reportGrowth("the union of 3,000 long diagonals", diagonals, 3000, unite);
  reportGrowth("triangles of a 10,000-gon", star, 10000, triangulate);
  reportGrowth("triangles of 3,000 long diagonals", diagonals, 3000, triangulate);
  if (count < 2 || strcmp(arguments[1], "quick") != 0) checkFreedoom();
}
