#include "fast.h"
#include "../query/overlap.h"
#include "../query/solve.h"

// Added to the kind when there is a point.
enum { FOUND = 4 };

static bool admit(GzVec *v) {
  *v = gzVec(gzFlush(v->x), gzFlush(v->y));
  return gzInRange(v->x) && gzInRange(v->y);
}

static void store(double *out, GzVec v) {
  out[0] = v.x + 0.0;
  out[1] = v.y + 0.0;
}

static int solve(const GzStraight *a, const GzStraight *b, double *out) {
  GzCrossing crossing;
  if (!gzSolve(a, b, &crossing)) return (int)crossing.kind;
  store(out, crossing.point);
  store(out + 2, gzVec(crossing.t, crossing.s));
  return FOUND + (int)crossing.kind;
}

static int intersects(void *a, void *b) { return gzIntersects(a, b); }

static int intersect(void *a, void *b, double *out) {
  GzStraight first = gzStraightOf(a), second = gzStraightOf(b);
  return solve(&first, &second, out);
}

static int intersectNumbers(double *numbers) {
  GzVec ends[4];
  memcpy(ends, numbers, sizeof ends);
  for (int i = 0; i < 4; i++)
    if (!admit(&ends[i])) return GZ_FAST_REFUSED;
  GzStraight a = gzSegment(ends[0], ends[1]), b = gzSegment(ends[2], ends[3]);
  return solve(&a, &b, numbers);
}

static int set(void *self, double x1, double y1, double x2, double y2) {
  GzShape *shape = self;
  GzVec start = {x1, y1}, second = {x2, y2};
  if (!admit(&start) || !admit(&second)) return GZ_FAST_REFUSED;
  GzShape changed = {shape->extent, {start, second}};
  GzStraight straight = gzStraightOf(&changed);
  if (shape->extent != GZ_SEGMENT && gzIsZero(gzHeading(&straight))) return GZ_FAST_REFUSED;
  *shape = changed;
  return 0;
}

// One list gives the struct, its value and the text that the FFI parses, so they cannot disagree.
#define FAST_CALLS(CALL)                                                                           \
  CALL(intersects, (void *, void *))                                                               \
  CALL(intersect, (void *, void *, double *))                                                      \
  CALL(intersectNumbers, (double *))                                                               \
  CALL(set, (void *, double, double, double, double))

#define AS_FIELD(name, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
#define AS_VALUE(name, parameters) name,
#define AS_TEXT(name, parameters) "int (*" #name ")" #parameters ";"

void gzDescribeFastPath(lua_State *L) {
  static const struct { FAST_CALLS(AS_FIELD) } calls = {FAST_CALLS(AS_VALUE)};
  lua_pushlightuserdata(L, (void *)&calls);
  lua_setfield(L, -2, "address");
  lua_pushliteral(L, "const struct {" FAST_CALLS(AS_TEXT) "} *");
  lua_setfield(L, -2, "declaration");
}
