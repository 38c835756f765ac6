#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <stdio.h>
#include <time.h>

enum { ROUNDS = 9, MOST_CONTENDERS = 4 };

size_t heapPeak;

static void *resize(void *host, void *block, size_t oldSize, size_t newSize) {
  (void)host;
  if (heap.held + newSize - oldSize > heapPeak) heapPeak = heap.held + newSize - oldSize;
  if (newSize > 0) return realloc(block, newSize);
  free(block);
  return NULL;
}

GzAllocator heap = {resize, NULL, 0};

enum { FIRST_SEED = 48271 };
static int64_t seed = FIRST_SEED;

void restartRandom(void) { seed = FIRST_SEED; }

double randomBetween(double low, double high) {
  seed = seed * 16807 % 2147483647;
  return low + (high - low) * (double)seed / 2147483647;
}

GzVec randomPoint(GzBox within) {
  double x = randomBetween(within.min.x, within.max.x);
  return gzVec(x, randomBetween(within.min.y, within.max.y));
}

GzVec randomStep(double length) {
  double angle = randomBetween(0, 6.283185307179586);
  return gzVec(length * cos(angle), length * sin(angle));
}

Level randomLevel(uint32_t count, bool clustered) {
  Level level = {malloc(sizeof(GzVec) * 2 * count), count};
  double side = 40 * sqrt(count);
  GzVec center = {side / 2, side / 2};
  for (size_t i = 0; i < count; i++) {
    GzVec *wall = level.ends + 2 * i;
    wall[0] = randomPoint((GzBox){{0, 0}, {side, side}});
    wall[1] = gzAdd(wall[0], randomStep(randomBetween(10, 60)));
    for (int end = 0; end < 2 && clustered && i % 10 != 0; end++)
      wall[end] = gzAlong(center, gzSub(wall[end], center), 0.01);
  }
  return level;
}

GzShape *newShape(GzShapeDef def) {
  GzShape *shape = malloc(gzDefinedSize(&def));
  gzBuildShape(&def, shape);
  return shape;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double timeOnce(double (*run)(void *job), void *job) {
  double start = now();
  run(job);
  return now() - start;
}

double race(const char *title, double units, double leeway, const Contender *contenders,
            int count) {
  double best[MOST_CONTENDERS] = {INFINITY, INFINITY, INFINITY, INFINITY},
         answers[MOST_CONTENDERS] = {0};
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < count; i++) {
      double start = now();
      answers[i] = contenders[i].run(contenders[i].job);
      best[i] = gzMin(best[i], (now() - start) / units);
    }
  }
  printf("%-44s graze %8.1f ns", title, best[0]);
  for (int i = 1; i < count; i++) {
    double ratio = best[i] / best[0], target = contenders[i].target;
    printf(" | %s %.1f, %.2fx", contenders[i].name, best[i], ratio);
    if (target > 0) printf(" (%s %gx)", ratio >= target ? "meets" : "MISSES", target);
    if (fabs(answers[i] - answers[0]) > leeway * fabs(answers[0])) {
      printf("\n%s answers %.17g, graze %.17g\n", contenders[i].name, answers[i], answers[0]);
      exit(1);
    }
  }
  printf("\n");
  return best[0];
}
