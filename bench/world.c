// Ray casts against Embree and Chipmunk, and moving circles against Chipmunk.
#include "../csrc/world/overlaps.h"
#include "../csrc/world/rays.h"
#include "bench.h"

#include <chipmunk/chipmunk.h>
#include <embree3/rtcore.h>
#include <stdio.h>

enum { RAYS = 68 * 512, CIRCLES = 5000, FRAMES = 100 };

static GzFilter everything = {.layers = UINT64_MAX};

typedef struct {
  GzWorld world;
  RTCScene embree;
  cpSpace *chipmunk;
  GzVec *rays;
  int count;
} Scene;

static void addShape(GzWorld *world, GzShapeDef def) {
  GzShape *shape = newShape(def);
  gzAddItem(world, shape, (GzOptions){.parent = GZ_NO_ITEM});
  free(shape);
}

// Embree works in 3D, so each wall stands up as a quad.
static RTCScene newEmbree(Level level) {
  static RTCDevice device;
  if (!device) device = rtcNewDevice("threads=1");
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
  float *corners = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12,
                                           4 * level.count);
  unsigned *indices =
      rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 16, level.count);
  for (unsigned i = 0; i < 4 * level.count; i++) {
    GzVec end = level.ends[i / 4 * 2 + (i + 1) / 2 % 2];
    memcpy(corners + 3 * i, (float[]){(float)end.x, (float)end.y, i % 4 < 2 ? -0.01f : 0.01f}, 12);
    indices[i] = i;
  }
  rtcCommitGeometry(quads);
  rtcAttachGeometry(scene, quads);
  rtcCommitScene(scene);
  return scene;
}

static void makeScene(Scene *scene, Level level, int rays, bool withPeers) {
  *scene =
      (Scene){.rays = malloc(sizeof(GzVec) * 2 * rays), .count = rays, .chipmunk = cpSpaceNew()};
  gzInitWorld(&scene->world, heap);
  GzBox bounds = {level.ends[0], level.ends[0]};
  for (const GzVec *wall = level.ends; wall < level.ends + 2 * level.count; wall += 2) {
    bounds = gzBoxUnion(bounds, gzBoxAround(wall[0], wall[1]));
    addShape(&scene->world, gzDefinePair(GZ_SEGMENT, wall[0], wall[1], 0));
    if (withPeers)
      cpSpaceAddShape(scene->chipmunk,
                      cpSegmentShapeNew(cpSpaceGetStaticBody(scene->chipmunk),
                                        cpv(wall[0].x, wall[0].y), cpv(wall[1].x, wall[1].y), 0));
  }
  gzBeginQuery(&scene->world);
  if (withPeers) scene->embree = newEmbree(level);
  for (int i = 0; i < rays; i++) {
    scene->rays[2 * i] = randomPoint(bounds);
    scene->rays[2 * i + 1] = gzAdd(scene->rays[2 * i], randomStep(500));
  }
}

// Each answers with the sum of t, over scenes up to one with no rays.
#define CAST_ALL(name, ...)                                                                        \
  static double name(void *job) {                                                                  \
    double sum = 0;                                                                                \
    for (const Scene *scene = job; scene->count > 0; scene++)                                      \
      for (const GzVec *ray = scene->rays; ray < scene->rays + 2 * scene->count; ray += 2) {       \
        __VA_ARGS__;                                                                               \
      }                                                                                            \
    return sum;                                                                                    \
  }

CAST_ALL(grazeRays, GzHit hit = {.t = 1};
         gzCastRay(&scene->world, &everything, ray[0], ray[1], &hit); sum += hit.t)

static double embreeRay(RTCScene scene, const GzVec *ray) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  GzVec heading = gzSub(ray[1], ray[0]);
  struct RTCRayHit hit = {{.org_x = ray->x,
                           .org_y = ray->y,
                           .dir_x = heading.x,
                           .dir_y = heading.y,
                           .tfar = 1,
                           .mask = ~0u},
                          {.geomID = RTC_INVALID_GEOMETRY_ID}};
  rtcIntersect1(scene, &context, &hit);
  return hit.ray.tfar;
}

CAST_ALL(embreeRays, sum += embreeRay(scene->embree, ray))
CAST_ALL(chipmunkRays, cpSegmentQueryInfo info;
         cpSpaceSegmentQueryFirst(scene->chipmunk, cpv(ray[0].x, ray[0].y), cpv(ray[1].x, ray[1].y),
                                  0, CP_SHAPE_FILTER_ALL, &info);
         sum += info.alpha)

static void raceRays(const char *title, Scene *scenes) {
  RACE(title, RAYS, 0.001, {"graze", grazeRays, scenes, 0}, {"Embree", embreeRays, scenes, 0.8},
       {"Chipmunk", chipmunkRays, scenes, 4});
}

typedef struct {
  GzVec places[CIRCLES], steps[CIRCLES];
  GzWorld world;
  cpSpatialIndex *index;
} Swarm;

static GzVec stepCircle(Swarm *swarm, int i) {
  GzVec *place = &swarm->places[i], *step = &swarm->steps[i];
  if (fabs(place->x + step->x - 1000) > 1000) step->x = -step->x;
  if (fabs(place->y + step->y - 1000) > 1000) step->y = -step->y;
  return *place = gzAdd(*place, *step);
}

static double grazeSwarm(void *job) {
  Swarm *swarm = job;
  size_t pairs = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int i = 0; i < CIRCLES; i++) gzUpdateItem(&swarm->world, i, stepCircle(swarm, i), 0);
    GzWork *work = gzBeginQuery(&swarm->world);
    gzQueryPairs(&swarm->world, work, &everything, &everything);
    pairs += work->pairs.count;
  }
  return (double)pairs;
}

static cpBB boxOfCircle(void *place) { return cpBBNewForCircle(*(cpVect *)place, 4); }

static cpCollisionID countPair(void *a, void *b, cpCollisionID id, void *pairs) {
  *(size_t *)pairs += cpvdistsq(*(cpVect *)a, *(cpVect *)b) <= 64;
  return id;
}

// Only Chipmunk's index, without its bodies or solver.
static double chipmunkSwarm(void *job) {
  Swarm *swarm = job;
  size_t pairs = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int i = 0; i < CIRCLES; i++) stepCircle(swarm, i);
    cpSpatialIndexReindexQuery(swarm->index, countPair, &pairs);
  }
  return (double)pairs;
}

static void raceSwarms(void) {
  static Swarm swarms[3];
  for (int i = 0; i < CIRCLES; i++) {
    swarms->places[i] = randomPoint((GzBox){{0, 0}, {2000, 2000}});
    swarms->steps[i] = randomPoint((GzBox){{-2, -2}, {2, 2}});
  }
  swarms[1] = swarms[2] = swarms[0];
  gzInitWorld(&swarms->world, heap);
  swarms[1].index = cpSpaceHashNew(32, 10000, boxOfCircle, NULL);
  swarms[2].index = cpBBTreeNew(boxOfCircle, NULL);
  for (int i = 0; i < CIRCLES; i++) {
    addShape(&swarms->world, gzDefinePair(GZ_CIRCLE, swarms->places[i], swarms->places[i], 4));
    for (int peer = 1; peer < 3; peer++)
      cpSpatialIndexInsert(swarms[peer].index, &swarms[peer].places[i], i);
  }
  RACE("5,000 moving circles in C, a frame", FRAMES, 0, {"graze", grazeSwarm, swarms, 0},
       {"Chipmunk's hash", chipmunkSwarm, swarms + 1, 2},
       {"its tree", chipmunkSwarm, swarms + 2, 2});
}

int main(void) {
  static Scene scenes[FREEDOOM_MAPS + 1], million[2];
  char title[64];
  for (int clustered = 1; clustered >= 0; clustered--) {
    for (uint32_t walls = 1000; walls <= 100000; walls *= 10) {
      makeScene(scenes, randomLevel(walls, clustered), RAYS, true);
      sprintf(title, "a ray in C, %u walls%s", walls, clustered ? ", clustered" : "");
      raceRays(title, scenes);
    }
  }
  makeScene(million, randomLevel(1000000, false), RAYS, false);
  RACE("a ray in C, a million walls", RAYS, 0.1, {"graze", grazeRays, million, 0},
       {"100,000", grazeRays, scenes, 0.334});

  Level levels[FREEDOOM_MAPS];
  loadFreedoom(levels);
  for (int i = 0; i < FREEDOOM_MAPS; i++)
    makeScene(&scenes[i], levels[i], RAYS / FREEDOOM_MAPS, true);
  raceRays("a ray in C, Freedoom", scenes);
  raceSwarms();
}
