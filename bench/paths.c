// Building a navigator and finding paths, against Recast and Detour.
#include "bench.h"

#include "../csrc/path/path.h"
#include "../csrc/world/rays.h"

#include <stdio.h>

void recastBuild(const GzBox *boxes, int count, float side, bool watershed);
double detourPath(const GzVec ends[2], void visit(const GzVec leg[2]));

enum { PATHS = 200 };

typedef struct {
  GzWorld world;
  GzNavigator nav;
  GzRoute route;
  GzBox *boxes, bounds;
  int count;
  GzVec places[PATHS + 1];
} Scene;

static GzFilter everything = {.layers = UINT64_MAX};
static GzPoints path;

static void add(Scene *scene, GzShapeDef def) {
  GzShape *shape = newShape(def);
  gzAddItem(&scene->world, shape, (GzOptions){.parent = GZ_NO_ITEM});
  free(shape);
}

static double follow(Scene *scene) {
  if (!gzBeginQuery(&scene->world) || gzFollowWorld(&scene->nav, &everything) != GZ_OK) exit(1);
  return 0;
}

static void startNavigator(Scene *scene, double radius) {
  gzInitNavigator(&scene->nav, &scene->world,
                  (GzNavigatorOptions){.bounds = scene->bounds, .radius = radius});
  scene->route = gzNewRoute(&scene->nav);
}

static void endNavigator(Scene *scene) {
  gzFreeRoute(&scene->route);
  gzFreeNavigator(&scene->nav);
}

static Scene *newScene(int count) {
  Scene *scene = malloc(sizeof *scene);
  double side = 3000 * sqrt(count / 1000.0);
  *scene = (Scene){
      .boxes = malloc(count * sizeof(GzBox)), .bounds = {{0, 0}, {side, side}}, .count = count};
  gzInitWorld(&scene->world, heap);
  startNavigator(scene, 0);
  restartRandom();
  for (int i = 0; i < count; i++) {
    GzVec corner = randomPoint((GzBox){{0, 0}, {side - 60, side - 60}}),
          size = randomPoint((GzBox){{20, 20}, {60, 60}});
    scene->boxes[i] = (GzBox){corner, gzAdd(corner, size)};
    add(scene, gzDefineRectangle(corner, size, 0));
  }
  for (int found = 0, i; found <= PATHS; found += i == count) {
    GzVec place = scene->places[found] = randomPoint(scene->bounds);
    for (i = 0; i < count && gzBoxDistance(scene->boxes[i], (GzBox){place, place}) >= 5;) i++;
  }
  return scene;
}

static double build(void *data) {
  Scene *scene = data;
  endNavigator(scene);
  startNavigator(scene, 0);
  return follow(scene);
}

static double buildByRecast(void *data) {
  const Scene *scene = data;
  recastBuild(scene->boxes, scene->count, (float)scene->bounds.max.x, true);
  return 0;
}

static double buildMonotone(void *data) {
  const Scene *scene = data;
  recastBuild(scene->boxes, scene->count, (float)scene->bounds.max.x, false);
  return 0;
}

static double lengthOfPath(Scene *scene, const GzVec ends[2]) {
  double length = 0;
  gzFindPath(&scene->route, ends[0], ends[1], &heap, &path);
  for (size_t i = 1; i < path.count; i++) length += gzLength(gzSub(path.data[i], path.data[i - 1]));
  return length;
}

static double findPaths(void *data) {
  double total = 0;
  for (int i = 0; i < PATHS; i++) total += lengthOfPath(data, ((Scene *)data)->places + i);
  return total;
}

static double findPathsByDetour(void *data) {
  double total = 0;
  for (int i = 0; i < PATHS; i++) total += detourPath(((Scene *)data)->places + i, NULL);
  return total;
}

// Each box goes aside, and next time back.
static double moveAndAsk(void *data) {
  Scene *scene = data;
  for (uint32_t id = 0; id < PATHS; id++) {
    GzVec home = scene->boxes[id].min;
    bool away = !gzEqual(gzItemPosition(gzItem(&scene->world, id)), home);
    gzUpdateItem(&scene->world, id, away ? home : gzAdd(home, gzVec(7, 3)), 0);
    follow(scene);
    lengthOfPath(scene, scene->places + id);
  }
  return 0;
}

static GzWorld *checked;
static bool cutsCorner;

static void checkLeg(const GzVec leg[2]) {
  cutsCorner |= gzCastRay(checked, &everything, leg[0], leg[1], NULL) != GZ_NO_ITEM;
}

// Detour's mesh is only near the boxes, so a path of its can be shorter by going through one.
static void compareLengths(Scene *scene) {
  int shorter = 0, throughBoxes = 0;
  checked = &scene->world;
  for (int i = 0; i < PATHS; i++) {
    cutsCorner = false;
    double other = detourPath(scene->places + i, checkLeg);
    if (other == 0 || lengthOfPath(scene, scene->places + i) <= other * (1 + 1e-6)) continue;
    shorter++;
    throughBoxes += cutsCorner;
  }
  printf("  Detour's are %.1f%% longer in all. %d are shorter, and %d of those go through a box\n",
         100 * (findPathsByDetour(scene) / findPaths(scene) - 1), shorter, throughBoxes);
}

static double bestOf(double run(void *), void *data) {
  double best = INFINITY;
  for (int round = 0; round < 8; round++) best = gzMin(best, timeOnce(run, data));
  return best;
}

static bool crosses(const GzVec a[2], const GzVec b[2]) {
  return gzOrient(a[0], a[1], b[0]) * gzOrient(a[0], a[1], b[1]) < 0 &&
         gzOrient(b[0], b[1], a[0]) * gzOrient(b[0], b[1], a[1]) < 0;
}

// Tells a crossing from a touch by shortening both by a millionth of a unit.
static int countCrossings(Level level) {
  int count = 0;
  for (size_t i = 1; i < path.count; i++) {
    GzVec inset = gzScale(gzUnit(gzSub(path.data[i], path.data[i - 1])), 1e-6),
          leg[] = {gzAdd(path.data[i - 1], inset), gzSub(path.data[i], inset)};
    for (const GzVec *wall = level.ends; wall < level.ends + 2 * level.count; wall += 2) {
      GzVec along = gzUnit(gzSub(wall[1], wall[0])),
            shorter[] = {gzAlong(wall[0], along, 1e-6), gzAlong(wall[1], along, -1e-6)};
      count += fabs(gzFloatCross(along, inset)) > 1e-15 && crosses(leg, shorter);
    }
  }
  return count;
}

static void checkFreedoom(void) {
  static Level levels[FREEDOOM_MAPS];
  static Scene scene;
  int paths = 0, bends = 0, crossings = 0;
  loadFreedoom(levels);
  for (Level *level = levels; level < levels + FREEDOOM_MAPS; level++) {
    scene.bounds = gzNowhere();
    gzInitWorld(&scene.world, heap);
    for (const GzVec *wall = level->ends; wall < level->ends + 2 * level->count; wall += 2) {
      add(&scene, gzDefinePair(GZ_SEGMENT, wall[0], wall[1], 0));
      scene.bounds = gzBoxWith(gzBoxWith(scene.bounds, wall[0]), wall[1]);
    }
    for (int radius = 0; radius <= 16; radius += 16, endNavigator(&scene)) {
      startNavigator(&scene, radius);
      follow(&scene);
      for (int i = 0; i < 100; i++, paths++) {
        GzVec start = randomPoint(scene.bounds);
        lengthOfPath(&scene, (GzVec[]){start, randomPoint(scene.bounds)});
        bends += (int)path.count - 2;
        crossings += countCrossings(*level);
      }
    }
    gzClearWorld(&scene.world);
  }
  printf("Freedoom: %d paths with %d bends cross %d walls\n", paths, bends, crossings);
  if (crossings > 0) exit(1);
}

int main(void) {
  Scene *scene = newScene(1000);
  RACE("W9: build among 1,000 boxes", 1, 0, {"graze", build, scene, 0},
       {"Recast, monotone", buildMonotone, scene, 15}, {"watershed", buildByRecast, scene, 15});
  RACE("W9: a path", PATHS, 0.1, {"graze", findPaths, scene, 0},
       {"Detour", findPathsByDetour, scene, 0.5});
  compareLengths(scene);
  double built = bestOf(build, scene);
  printf("moving a box and asking again: %.3f of a build (at most 0.1)\n",
         bestOf(moveAndAsk, scene) / PATHS / built);
  printf("ten times the boxes: %.1fx as long to build (at most 15)\n",
         bestOf(build, newScene(10000)) / built);
  checkFreedoom();
}
