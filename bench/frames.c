// The worst frame of a long game, and what edits do to the speed of queries.
#include "bench.h"

#include "../csrc/world/rays.h"

#include <stdio.h>

enum { FRAMES = 2000, SWAPS = 100, MOVES = 200, RAYS = 50, TRIALS = 3, PROBES = 20000 };

typedef struct {
  GzWorld world;
  uint32_t walls, movers, frame;
  double side;
  bool scrolls; // new walls come at one end of the level, and not all over it
} Game;

static GzFilter everything = {.layers = UINT64_MAX};

static void addShape(GzWorld *world, GzShapeDef def) {
  GzShape *shape = newShape(def);
  gzAddItem(world, shape, (GzOptions){.parent = GZ_NO_ITEM});
  free(shape);
}

static double leftOf(const Game *game) {
  return game->scrolls ? game->side * game->frame * SWAPS / game->walls : 0;
}

static GzVec anywhere(const Game *game) {
  return randomPoint((GzBox){{leftOf(game), 0}, {leftOf(game) + game->side, game->side}});
}

static void addWall(Game *game, uint32_t number) {
  GzVec start = anywhere(game);
  if (game->scrolls) start.x = game->side * number / game->walls;
  addShape(&game->world,
           gzDefinePair(GZ_SEGMENT, start, gzAdd(start, randomStep(randomBetween(10, 60))), 0));
}

static double castRays(Game *game, int count) {
  GzHit hit;
  double hits = 0;
  gzBeginQuery(&game->world);
  for (int i = 0; i < count; i++) {
    GzVec start = anywhere(game);
    hits += gzCastRay(&game->world, &everything, start, gzAdd(start, randomStep(500)), &hit) !=
            GZ_NO_ITEM;
  }
  return hits;
}

static double probe(void *game) {
  restartRandom();
  return castRays(game, PROBES);
}

// A wall's id is given to the one that replaces it. Each mover keeps its own heading.
static double playFrame(void *data) {
  Game *game = data;
  for (uint32_t i = game->frame * SWAPS; i < (game->frame + 1) * SWAPS; i++) {
    gzRemoveItem(&game->world, i % game->walls);
    addWall(game, game->walls + i);
  }
  for (uint32_t i = game->frame * MOVES; i < (game->frame + 1) * MOVES; i++) {
    uint32_t id = game->walls + i % game->movers;
    GzVec to = gzAdd(gzItemPosition(gzItem(&game->world, id)), gzVec(9 * cos(id), 9 * sin(id)));
    bool inside =
        to.x > leftOf(game) && to.x < leftOf(game) + game->side && to.y > 0 && to.y < game->side;
    gzUpdateItem(&game->world, id, inside ? to : anywhere(game), 0);
  }
  game->frame++;
  return castRays(game, RAYS);
}

static void startGame(Game *game, uint32_t items, bool scrolls) {
  *game = (Game){
      .walls = items / 4 * 3, .movers = items / 4, .side = 40 * sqrt(items), .scrolls = scrolls};
  gzInitWorld(&game->world, heap);
  restartRandom();
  for (uint32_t i = 0; i < game->walls; i++) addWall(game, i);
  for (uint32_t i = 0; i < game->movers; i++) {
    GzVec center = anywhere(game);
    addShape(&game->world, gzDefinePair(GZ_CIRCLE, center, center, 5));
    gzUpdateItem(&game->world, game->walls + i, center, 0);
  }
  castRays(game, 1);
}

static void copyGame(Game *copy, const Game *game) {
  *copy = *game;
  gzInitWorld(&copy->world, heap);
  for (uint32_t id = 0; id < game->world.count; id++) {
    const GzItem *item = gzItem(&game->world, id);
    addShape(&copy->world, gzItemDef(item));
    if (id >= game->walls) gzUpdateItem(&copy->world, id, gzItemPosition(item), 0);
  }
  castRays(copy, 1);
}

static int byValue(const void *a, const void *b) {
  return gzSign(*(const double *)a - *(const double *)b);
}

// The same game is played several times. A frame's time is its least, which leaves out the
// machine's own pauses.
static void measure(uint32_t items, bool scrolls) {
  static Game game, fresh;
  double times[FRAMES], edited = INFINITY, rebuilt = INFINITY;
  for (int trial = 0; trial < TRIALS; trial++) {
    if (trial > 0) gzClearWorld(&game.world);
    startGame(&game, items, scrolls);
    for (int i = 0; i < FRAMES; i++)
      times[i] = gzMin(trial ? times[i] : INFINITY, timeOnce(playFrame, &game));
  }
  qsort(times, FRAMES, sizeof *times, byValue);
  copyGame(&fresh, &game);
  for (int round = 0; round < 9; round++) {
    edited = gzMin(edited, timeOnce(probe, &game));
    rebuilt = gzMin(rebuilt, timeOnce(probe, &fresh));
  }
  if (probe(&game) != probe(&fresh)) exit(1);
  printf("%7u items, %-9s median %5.0f us, worst %5.0f us: %4.1fx (at most 10); rays %.2fx a fresh "
         "index's (at most 1.3)\n",
         items, scrolls ? "scrolling" : "scattered", times[FRAMES / 2] / 1e3,
         times[FRAMES - 1] / 1e3, times[FRAMES - 1] / times[FRAMES / 2], edited / rebuilt);
  gzClearWorld(&game.world);
  gzClearWorld(&fresh.world);
}

int main(void) {
  for (uint32_t items = 10000; items <= 1000000; items *= 10) {
    measure(items, false);
    measure(items, true);
  }
}
