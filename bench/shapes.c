// Pair tests and ray casts against Box2D and Chipmunk, and how large polygons scale.
#include "../csrc/collide/contacts.h"
#include "../csrc/collide/contain.h"
#include "../csrc/collide/distance.h"
#include "../csrc/collide/overlap.h"
#include "../csrc/collide/penetration.h"
#include "../csrc/collide/ray_cast.h"
#include "../csrc/collide/sweep.h"
#include "bench.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>

void box2dClear(size_t most), box2dDropPair(void);
void box2dAdd(const void *xy, int corners, double radius);
double box2dPairs(void *job), box2dRays(void *job), box2dDistances(void *job),
    box2dManifolds(void *job), box2dSweeps(void *job), box2dTurns(void *job);

enum { COUNT = 8192 };
typedef enum { CIRCLE = 1, CAPSULE, BOX = 4, TURNED_BOX = 5, OCTAGON = 8 } Kind;

static GzShape *shapes[COUNT];
static cpShape *chipmunks[COUNT];
static GzVec rays[2 * COUNT], motions[COUNT / 2];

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
  if (kind == CAPSULE) corners[1] = gzSub(center, gzSub(corners[0], center));
  radius *= kind == CIRCLE ? 1 : kind == CAPSULE ? 0.5 : 0;
  box2dAdd(corners, count, radius);
  shapes[index] = count <= 2 ? newShape(gzDefinePair(kind == CIRCLE ? GZ_CIRCLE : GZ_CAPSULE,
                                                     corners[0], corners[count - 1], radius))
                             : newPolygon(corners, count);
  motions[index / 2] = randomStep(randomBetween(0, 100));
  // Chipmunk counts a start inside as a hit, so rays start outside.
  rays[2 * index] = gzAdd(center, randomStep(60));
  rays[2 * index + 1] = gzAdd(center, randomStep(randomBetween(0, 60)));
}

// The same calls of the commit that `make bench BASE=commit` names, or NULL without one.
__attribute__((weak)) __typeof__(gzIntersects) base_gzIntersects;
__attribute__((weak)) __typeof__(gzDistance) base_gzDistance;
__attribute__((weak)) __typeof__(gzPenetration) base_gzPenetration;
__attribute__((weak)) __typeof__(gzContacts) base_gzContacts;
__attribute__((weak)) __typeof__(gzRayCast) base_gzRayCast;
static char base;
#define OF(job, name) ((job) == &base ? base_##name : name)

static double grazePairs(void *job) {
  size_t hits = 0;
  for (int i = 0; i < COUNT; i += 2) hits += OF(job, gzIntersects)(shapes[i], shapes[i + 1]);
  return (double)hits;
}

static double grazeDistances(void *job) {
  double sum = 0;
  for (int i = 0; i < COUNT; i += 2) sum += OF(job, gzDistance)(shapes[i], shapes[i + 1]).distance;
  return sum;
}

static double grazePenetrations(void *job) {
  size_t hits = 0;
  GzSeparation separation;
  for (int i = 0; i < COUNT; i += 2)
    hits += OF(job, gzPenetration)(shapes[i], shapes[i + 1], NULL, &separation);
  return (double)hits;
}

static double grazeContacts(void *job) {
  static GzContacts contacts;
  size_t hits = 0;
  for (int i = 0; i < COUNT; i += 2) {
    OF(job, gzContacts)(&heap, shapes[i], shapes[i + 1], NULL, NULL, &contacts);
    hits += contacts.count > 0;
  }
  return (double)hits;
}

static double grazeSweeps(GZ_UNUSED void *job) {
  size_t hits = 0;
  GzHit hit;
  for (int i = 0; i < COUNT; i += 2)
    hits += gzSweep(shapes[i], shapes[i + 1], motions[i / 2], NULL, &hit);
  return (double)hits;
}

static double grazeTurns(void *job) {
  const double *path = job;
  double sum = 0;
  GzHit hit;
  for (int i = 0; i < COUNT; i += 2, path += 3)
    sum += gzSweepTurning(shapes[i], shapes[i + 1],
                          &(GzTurningMotion){{0, 0}, {path[0], path[1]}, path[2]}, NULL, &hit)
               ? hit.t
               : 1;
  return sum;
}

// A 60 x 10 box turns as it moves toward a circle.
static void raceTurns(void) {
  static double paths[COUNT / 2][3];
  static const GzVec corners[] = {{-30, -5}, {30, -5}, {30, 5}, {-30, 5}};
  box2dClear(COUNT);
  for (int i = 0; i < COUNT; i += 2) {
    GzVec center = randomStep(randomBetween(45, 70)), motion = gzScale(center, randomBetween(0, 1));
    memcpy(paths[i / 2], (double[]){motion.x, motion.y, randomBetween(-1.5, 1.5)}, sizeof *paths);
    shapes[i] = newPolygon(corners, 4);
    shapes[i + 1] = newShape(gzDefinePair(GZ_CIRCLE, center, center, 8));
    box2dAdd(corners, 4, 0);
    box2dAdd(&center, 1, 8);
  }
  RACE("a turning sweep in C", COUNT / 2, 0.01, {"graze", grazeTurns, paths, 0},
       {"Box2D", box2dTurns, paths, 0.8});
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
    hits += OF(job, gzRayCast)(shapes[i], rays[2 * i], rays[2 * i + 1], &hit);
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

static void raceBase(const char *title, double run(void *), double units, double target) {
  if (base_gzIntersects)
    RACE(title, units, 1e-9, {"graze", run, NULL, 0}, {"BASE", run, &base, target});
}

static void raceKinds(const char *name, Kind first, Kind second) {
  cpBody *body = cpBodyNewStatic();
  box2dClear(COUNT);
  for (int i = 0; i < COUNT; i++) makeShape(i, i % 2 ? second : first);
  // A second pass, so that each library's shapes lie together in memory.
  for (int i = 0; i < COUNT; i++) {
    const cpVect *points = (const cpVect *)shapes[i]->points;
    chipmunks[i] =
        first == CAPSULE        ? cpSegmentShapeNew(body, points[0], points[1], shapes[i]->radius)
        : shapes[i]->radius > 0 ? cpCircleShapeNew(body, shapes[i]->radius, points[0])
                                : cpPolyShapeNewRaw(body, (int)shapes[i]->count - 1, points, 0);
    cpShapeCacheBB(chipmunks[i]);
  }
  char title[64];
  sprintf(title, "intersects in C, %s", name);
  RACE(title, COUNT / 2, 0.01, {"graze", grazePairs, shapes, 0}, {"Box2D", box2dPairs, NULL, 1},
       {"Chipmunk", chipmunkPairs, chipmunks, 1});
  sprintf(title, "distance in C, %s", name);
  RACE(title, COUNT / 2, 0.01, {"graze", grazeDistances, NULL, 0},
       {"Box2D", box2dDistances, NULL, 1});
  double leeway = first == CAPSULE ? 0.5 : 0.01;
  sprintf(title, "penetration in C, %s", name);
  RACE(title, COUNT / 2, leeway, {"graze", grazePenetrations, NULL, 0},
       {"Box2D", box2dManifolds, NULL, 0.7});
  sprintf(title, "contacts in C, %s", name);
  RACE(title, COUNT / 2, leeway, {"graze", grazeContacts, NULL, 0},
       {"Box2D", box2dManifolds, NULL, 0.7});
  sprintf(title, "rayCast in C, %s", name);
  if (first == second && first != CAPSULE)
    RACE(title, COUNT, 0.01, {"graze", grazeRays, shapes, 0}, {"Box2D", box2dRays, rays, 1},
         {"Chipmunk", chipmunkRays, chipmunks, 1});
  if (first == CAPSULE) {
    RACE(title, COUNT, 0.01, {"graze", grazeRays, NULL, 0},
         {"Chipmunk", chipmunkRays, chipmunks, 1});
    raceBase("rayCast in C, capsules", grazeRays, COUNT, 4);
    raceBase("intersects in C, capsules", grazePairs, COUNT / 2, 2);
    raceBase("distance in C, capsules", grazeDistances, COUNT / 2, 2);
  } else if (first == OCTAGON && second == CIRCLE) {
    raceBase("penetration in C, 8-gon and circle", grazePenetrations, COUNT / 2, 2);
    raceBase("contacts in C, 8-gon and circle", grazeContacts, COUNT / 2, 2);
  }

  // Box2D's cast gives no answer for shapes that start together, so these all start apart.
  box2dClear(COUNT);
  for (int i = 0; i < COUNT; i += 2) {
    for (makeShape(i, first), makeShape(i + 1, second); gzIntersects(shapes[i], shapes[i + 1]);
         makeShape(i, first), makeShape(i + 1, second)) {
      box2dDropPair();
      free(shapes[i]);
      free(shapes[i + 1]);
    }
  }
  sprintf(title, "sweep in C, %s", name);
  RACE(title, COUNT / 2, 0.01, {"graze", grazeSweeps, NULL, 0},
       {"Box2D", box2dSweeps, motions, 1.5});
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
  raceKinds("capsules", CAPSULE, CAPSULE);
  raceKinds("boxes", BOX, BOX);
  raceKinds("turned boxes", TURNED_BOX, TURNED_BOX);
  raceKinds("8-gons", OCTAGON, OCTAGON);
  raceKinds("box and circle", BOX, CIRCLE);
  raceKinds("8-gon and circle", OCTAGON, CIRCLE);
  raceTurns();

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
