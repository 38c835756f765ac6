// Pair tests and ray casts against Box2D and Chipmunk, and how large polygons scale.
#include "../csrc/collide/contain.h"
#include "../csrc/collide/overlap.h"
#include "../csrc/collide/ray_cast.h"
#include "bench.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>

void box2dClear(size_t most);
void box2dAdd(const void *xy, int corners, double radius);
double box2dPairs(void *job), box2dRays(void *job);

enum { COUNT = 8192 };
typedef enum { CIRCLE = 1, BOX = 4, TURNED_BOX = 5, OCTAGON = 8 } Kind;

static GzShape *shapes[COUNT];
static cpShape *chipmunks[COUNT];
static GzVec rays[2 * COUNT];

static GzShape *newPolygon(const GzVec *corners, uint32_t count) {
  GzVec *points = memcpy(malloc((count + 1) * sizeof *points), corners, count * sizeof *points);
  GzShapeDef def;
  gzDefinePolygon(&heap, GZ_POLYGON, points, &(uint32_t){count + 1}, 1, &def);
  GzShape *shape = newShape(def);
  free(points);
  return shape;
}

static void makeShape(int index, Kind kind) {
  GzVec center = randomPoint((GzBox){{0, 0}, {100, 100}}), corners[8] = {center};
  double radius = randomBetween(10, 30);
  int count = kind == TURNED_BOX ? 4 : (int)kind;
  GzVec spoke = kind == BOX ? gzVec(radius * 0.7, radius * 0.7) : randomStep(radius);
  for (int i = 0; kind != CIRCLE && i < count; i++) {
    corners[i] = gzAdd(center, spoke);
    spoke = count == 4 ? gzPerp(spoke) : gzRotate(spoke, gzVec(sqrt(0.5), sqrt(0.5)));
  }
  box2dAdd(corners, count, kind == CIRCLE ? radius : 0);
  shapes[index] = kind == CIRCLE ? newShape(gzDefinePair(GZ_CIRCLE, center, center, radius))
                                 : newPolygon(corners, count);
  // Chipmunk counts a start inside as a hit, so rays start outside.
  rays[2 * index] = gzAdd(center, randomStep(60));
  rays[2 * index + 1] = gzAdd(center, randomStep(randomBetween(0, 60)));
}

static double grazePairs(void *job) {
  size_t hits = 0;
  for (int i = 0; i < COUNT; i += 2) hits += gzIntersects(((GzShape **)job)[i], shapes[i + 1]);
  return (double)hits;
}

static double chipmunkPairs(void *job) {
  size_t hits = 0;
  for (int i = 0; i < COUNT; i += 2)
    hits += cpBBIntersects(cpShapeGetBB(chipmunks[i]), cpShapeGetBB(chipmunks[i + 1])) &&
            cpShapesCollide(((cpShape **)job)[i], chipmunks[i + 1]).count > 0;
  return (double)hits;
}

static double grazeRays(void *job) {
  size_t hits = 0;
  GzHit hit;
  for (int i = 0; i < COUNT; i++)
    hits += gzRayCast(((GzShape **)job)[i], rays[2 * i], rays[2 * i + 1], &hit);
  return (double)hits;
}

static double chipmunkRays(void *job) {
  size_t hits = 0;
  cpSegmentQueryInfo info;
  const cpVect *ends = (const cpVect *)rays;
  for (int i = 0; i < COUNT; i++)
    hits += cpShapeSegmentQuery(((cpShape **)job)[i], ends[2 * i], ends[2 * i + 1], 0, &info);
  return (double)hits;
}

static void raceKinds(const char *name, Kind first, Kind second) {
  cpBody *body = cpBodyNewStatic();
  box2dClear(COUNT);
  for (int i = 0; i < COUNT; i++) makeShape(i, i % 2 ? second : first);
  // A second pass, so that each library's shapes lie together in memory.
  for (int i = 0; i < COUNT; i++) {
    const cpVect *points = (const cpVect *)shapes[i]->points;
    chipmunks[i] = shapes[i]->radius > 0
                       ? cpCircleShapeNew(body, shapes[i]->radius, points[0])
                       : cpPolyShapeNewRaw(body, (int)shapes[i]->count - 1, points, 0);
    cpShapeCacheBB(chipmunks[i]);
  }
  char title[64];
  sprintf(title, "intersects in C, %s", name);
  RACE(title, COUNT / 2, 0.01, {"graze", grazePairs, shapes, 0}, {"Box2D", box2dPairs, NULL, 1},
       {"Chipmunk", chipmunkPairs, chipmunks, 1});
  sprintf(title, "rayCast in C, %s", name);
  if (first == second)
    RACE(title, COUNT, 0.01, {"graze", grazeRays, shapes, 0}, {"Box2D", box2dRays, rays, 1},
         {"Chipmunk", chipmunkRays, chipmunks, 1});
}

// A coast: waves of every scale, each a fraction of its own length high.
static GzShape *newIsland(uint32_t count) {
  GzVec *corners = malloc(count * sizeof *corners);
  for (uint32_t i = 0; i < count; i++) {
    double angle = 6.283185307179586 * i / count, radius = 100;
    for (uint32_t waves = 5; waves < count / 2; waves *= 3)
      radius += 60 * sin(waves * angle) / waves;
    corners[i] = gzVec(radius * cos(angle), radius * sin(angle));
  }
  return newPolygon(corners, count);
}

static double locate(void *island) {
  size_t hits = 0;
  for (int i = 0; i < COUNT; i++) hits += gzLocate(island, rays[2 * i]) != GZ_OUTSIDE;
  return (double)hits;
}

static double cross(void *island) {
  size_t hits = 0;
  GzSmallShape small;
  for (int i = 0; i < COUNT; i++)
    hits += gzIntersects(island, gzSmallCapsule(&small, rays[2 * i], rays[2 * i + 1], 0));
  return (double)hits;
}

static double cast(void *island) {
  size_t hits = 0;
  GzHit hit;
  for (int i = 0; i < COUNT; i++) hits += gzRayCast(island, rays[2 * i], rays[2 * i + 1], &hit);
  return (double)hits;
}

int main(void) {
  raceKinds("circles", CIRCLE, CIRCLE);
  raceKinds("boxes", BOX, BOX);
  raceKinds("turned boxes", TURNED_BOX, TURNED_BOX);
  raceKinds("8-gons", OCTAGON, OCTAGON);
  raceKinds("box and circle", BOX, CIRCLE);
  raceKinds("8-gon and circle", OCTAGON, CIRCLE);

  for (int i = 0; i < COUNT; i++) {
    rays[2 * i] = randomPoint((GzBox){{-120, -120}, {120, 120}});
    rays[2 * i + 1] = gzAdd(rays[2 * i], randomStep(50));
  }
  GzShape *large = newIsland(100000), *small = newIsland(100);
  RACE("containsPoint, 100,000 vertices", COUNT, 0.1, {"", locate, large, 0},
       {"100 vertices", locate, small, 0.2});
  RACE("intersects a segment, 100,000 vertices", COUNT, 0.1, {"", cross, large, 0},
       {"100 vertices", cross, small, 0.2});
  RACE("rayCast, 100,000 vertices", COUNT, 0.1, {"", cast, large, 0},
       {"100 vertices", cast, small, 0.2});
}
