// What the C benchmarks share: data, timing and reporting.
#ifndef BENCH_H
#define BENCH_H

#include "../csrc/shape/definition.h"

typedef struct {
  GzVec *ends; // two to a wall
  uint32_t count;
} Level;

typedef struct {
  const char *name;
  double (*run)(void *job); // gives an answer to compare, such as a count of hits
  void *job;
  double target; // how many times as fast graze should be, or 0
} Contender;

extern GzAllocator heap;
extern size_t heapPeak;

void restartRandom(void);
double randomBetween(double low, double high);
GzVec randomPoint(GzBox within);
GzVec randomStep(double length);

// Walls 10 to 60 long in a square of side 40 sqrt(count). Clustered: nine in ten shrunk 100 times.
Level randomLevel(uint32_t count, bool clustered);
enum { FREEDOOM_MAPS = 68 };
void loadFreedoom(Level levels[FREEDOOM_MAPS]);

GzShape *newShape(GzShapeDef def);

double timeOnce(double (*run)(void *job), void *job);

// Runs the contenders in turn, graze first, and prints the best time of each for one of `units`.
// Exits if an answer differs from graze's by more than the fraction `leeway`. Gives graze's time.
double race(const char *title, double units, double leeway, const Contender *contenders, int count);
#define RACE(title, units, leeway, ...)                                                            \
  race(title, units, leeway, (Contender[]){__VA_ARGS__},                                           \
       sizeof((Contender[]){__VA_ARGS__}) / sizeof(Contender))

#endif
