// graze.polygon.
//
// Making the resulting shapes can run finalizers, so each call has a scratch of its own, on the
// stack.
#include "world.h"

#include "../polygon/clip_path.h"
#include "../polygon/hull.h"
#include "../polygon/partition.h"
#include "../polygon/simplify.h"
#include "../shape/group.h"

typedef struct {
  lua_State *L;
  GzJob job;
  GzScratch *scratch;
  GzWork *work;
  size_t reported;
} Operation;

static Operation begin(lua_State *L, int arguments) {
  lua_settop(L, arguments);
  gzPushScratch(L);
  GzScratch *scratch = lua_touserdata(L, -1);
  return (Operation){L, {&scratch->allocator, GZ_OK}, scratch, &scratch->work.first, 0};
}

// A failure gives its memory back at once, as the collector does not know of it.
static void check(Operation *op) {
  if (op->job.status != GZ_OK) gzFreeWork(op->job.allocator, &op->scratch->work);
  gzCheckStatus(op->L, op->job.status);
}

static int finish(Operation *op, int results) {
  gzFreeWork(op->job.allocator, &op->scratch->work);
  return results;
}

// The shape is on top of the stack. `index` is its place in a list, or 0.
static void addShape(Operation *op, int argument, int index, size_t *points) {
  lua_State *L = op->L;
  const GzShape *shape = gzTestUserdata(L, -1, GZ_SHAPE_METATABLE);
  if (!shape && index == 0) gzTypeError(L, argument, "shape or list of shapes");
  if (!shape)
    gzArgumentError(L, argument, "at index %d: shape expected, got %s", index,
                    luaL_typename(L, -1));
  if (shape->form == GZ_FORM_UNBOUNDED)
    gzArgumentError(L, argument, "a %s is unbounded, so it makes no polygon", gzTypeName(shape));
  for (uint32_t i = 0; i < gzPartCount(shape); i++) {
    *points += gzPart(shape, i)->count - 1;
    (void)GZ_ADD(&op->job, &op->work->operands, (GzOperandPart){gzPart(shape, i), argument - 1});
  }
  gzFailUnless(&op->job, *points <= GZ_MAX_EDGES, GZ_TOO_MANY_POINTS);
  lua_pop(L, 1);
}

// No Lua code may run from here until the shapes have been used.
static const GzOperands *readOperands(Operation *op, int first, int last) {
  lua_State *L = op->L;
  size_t points = 0;
  op->work->operands.count = 0;
  for (int argument = first; argument <= last; argument++) {
    size_t length = lua_istable(L, argument) ? lua_rawlen(L, argument) : 0;
    for (int i = 1; (size_t)i <= length && op->job.status == GZ_OK; i++) {
      lua_rawgeti(L, argument, i);
      addShape(op, argument, i, &points);
    }
    if (lua_istable(L, argument)) continue;
    lua_pushvalue(L, argument);
    addShape(op, argument, 0, &points);
  }
  return &op->work->operands;
}

// A call as the last argument of another passes its count after its list. Below `least`, that
// cannot be meant as an argument, and is taken for none.
static void dropCount(lua_State *L, int argument, double least) {
  if (lua_gettop(L) == argument && lua_type(L, argument) == LUA_TNUMBER &&
      lua_istable(L, argument - 1) &&
      lua_tonumber(L, argument) == (double)lua_rawlen(L, argument - 1) &&
      lua_tonumber(L, argument) < least)
    lua_pop(L, 1);
}

static double checkTolerance(lua_State *L, int argument) {
  double tolerance = gzCheckNumber(L, argument);
  if (tolerance <= 0) gzArgumentError(L, argument, "tolerance must be positive");
  return tolerance;
}

static double optTolerance(lua_State *L, int argument) {
  return lua_isnoneornil(L, argument) ? 0 : checkTolerance(L, argument);
}

static void pushPolygons(Operation *op, const GzPolygons *polygons) {
  check(op);
  lua_createtable(op->L, (int)polygons->polygons.count, 0);
  for (size_t i = 0; i < polygons->polygons.count; i++) {
    gzPushDefined(op->L, gzDefineResult(polygons, i));
    lua_rawseti(op->L, -2, (int)i + 1);
  }
}

static int givePolygons(Operation *op, const GzPolygons *polygons) {
  pushPolygons(op, polygons);
  lua_pushinteger(op->L, (lua_Integer)polygons->polygons.count);
  return finish(op, 2);
}

static int combine(lua_State *L, GzRule rule) {
  dropCount(L, 2, INFINITY);
  dropCount(L, 3, 1);
  Operation op = begin(L, 3);
  double tolerance = optTolerance(L, 3);
  gzCombine(&op.job, readOperands(&op, 1, rule == GZ_UNION && lua_isnil(L, 2) ? 1 : 2),
            (GzOperation){rule, GZ_ROUND_TO_ENDS, tolerance}, op.work->polygons);
  return givePolygons(&op, op.work->polygons);
}

static int unite(lua_State *L) { return combine(L, GZ_UNION); }
static int difference(lua_State *L) { return combine(L, GZ_DIFFERENCE); }
static int intersection(lua_State *L) { return combine(L, GZ_INTERSECTION); }
static int exclusiveOr(lua_State *L) { return combine(L, GZ_XOR); }

static GzPolygons *uniteFirst(Operation *op) {
  gzCombine(&op->job, readOperands(op, 1, 1), (GzOperation){GZ_UNION, GZ_ROUND_IF_CROSSED, 0},
            op->work->polygons);
  return op->work->polygons;
}

// The place of the word on top of the stack in a list, or 0 for nil. An error gives the `choices`.
static int toChoice(lua_State *L, int argument, const char *name, const char *const *words,
                    const char *choices) {
  if (lua_isnil(L, -1)) return 0;
  const char *word = lua_isstring(L, -1) ? lua_tostring(L, -1) : luaL_typename(L, -1);
  int choice = 0;
  while (words[choice] && strcmp(words[choice], word) != 0) choice++;
  if (!words[choice])
    gzArgumentError(L, argument, "unknown %s '%s': it is %s", name, word, choices);
  return choice;
}

static GzContourStyle readOffsetStyle(lua_State *L, int options) {
  enum { DEFAULT_MITER_LIMIT = 2 };
  static const char *const names[] = {"join", "miterLimit", "cap", "tolerance", NULL},
                           *const joins[] = {"round", "miter", "bevel", NULL},
                           *const caps[] = {"round", "square", "flat", NULL};
  if (!lua_istable(L, options)) return (GzContourStyle){.tolerance = optTolerance(L, options)};
  gzCheckOptionNames(L, options, options, NULL, names);
  GzContourStyle style = {.tolerance = gzReadSetting(L, options, "tolerance", GZ_UNSET),
                          .caps.miterLimit = 1};
  if (style.tolerance == 0) gzArgumentError(L, options, "tolerance must be positive");
  style.tolerance = gzMax(style.tolerance, 0);
  style.corners.miterLimit = gzReadSetting(L, options, "miterLimit", DEFAULT_MITER_LIMIT);
  if (style.corners.miterLimit < 1) gzArgumentError(L, options, "miterLimit must be at least 1");
  lua_getfield(L, options, "join");
  style.corners.join =
      (GzJoin)toChoice(L, options, "join", joins, "\"round\", \"miter\" or \"bevel\"");
  lua_getfield(L, options, "cap");
  style.caps.join = (GzJoin)toChoice(L, options, "cap", caps, "\"round\", \"square\" or \"flat\"");
  return style;
}

static int offset(lua_State *L) {
  Operation op = begin(L, 3);
  double distance = gzCheckNumber(L, 2);
  GzContourStyle style = readOffsetStyle(L, 3);
  style.distance = distance;
  gzOffset(&op.job, readOperands(&op, 1, 1), style, op.work->polygons);
  return givePolygons(&op, op.work->polygons);
}

static void pushChains(Operation *op, const GzPolygons *stretches) {
  GzVec *points = stretches->points.data;
  lua_createtable(op->L, (int)stretches->ringSizes.count, 0);
  for (size_t i = 0; i < stretches->ringSizes.count; points += stretches->ringSizes.data[i++]) {
    gzPushDefined(op->L, gzDefineChain(points, stretches->ringSizes.data[i], false));
    lua_rawseti(op->L, -2, (int)i + 1);
  }
}

static int clipPath(lua_State *L) {
  dropCount(L, 3, INFINITY);
  Operation op = begin(L, 3);
  const GzShape *path = gzCheckShape(L, 1);
  if (path->type != GZ_SEGMENT && path->type != GZ_CHAIN)
    gzArgumentError(L, 1, "segment or chain expected, got %s", gzTypeName(path));
  double tolerance = optTolerance(L, 3);
  gzClipPath(&op.job, path, readOperands(&op, 2, 2), tolerance, op.work->polygons);
  check(&op);
  pushChains(&op, &op.work->polygons[0]);
  pushChains(&op, &op.work->polygons[1]);
  return finish(&op, 2);
}

static int simplify(lua_State *L) {
  Operation op = begin(L, 2);
  double tolerance = checkTolerance(L, 2);
  gzSimplifyPolygons(&op.job, uniteFirst(&op), tolerance);
  return givePolygons(&op, op.work->polygons);
}

static int split(lua_State *L) {
  Operation op = begin(L, 2);
  const GzShape *shape = gzCheckShape(L, 2);
  if (!gzIsStraight(shape))
    gzArgumentError(L, 2, "line, ray or segment expected, got %s", gzTypeName(shape));
  GzStraight line = gzStraightOf(shape);
  if (gzIsPoint(&line)) gzArgumentError(L, 2, "a segment of no length has no sides");
  gzSplit(&op.job, readOperands(&op, 1, 1), &line, op.work->polygons);
  pushPolygons(&op, &op.work->polygons[0]);
  pushPolygons(&op, &op.work->polygons[1]);
  return finish(&op, 2);
}

static int decompose(lua_State *L) {
  dropCount(L, 2, 3);
  Operation op = begin(L, 2);
  double most = gzOptNumber(L, 2, GZ_MAX_POINTS);
  if (most < 3) gzArgumentError(L, 2, "maxPoints must be at least 3");
  gzDecompose(&op.job, uniteFirst(&op), (uint32_t)gzMin(most, GZ_MAX_POINTS),
              &op.work->polygons[1]);
  return givePolygons(&op, &op.work->polygons[1]);
}

// It makes no Lua object, so the shared scratch will do.
static int triangulate(lua_State *L) {
  luaL_checkany(L, 1);
  dropCount(L, 2, INFINITY);
  GzList list = gzOpenList(L, 2);
  GzScratch *scratch = lua_touserdata(L, GZ_SCRATCH);
  Operation op = {
      L, {&scratch->allocator, GZ_OK}, scratch, gzTakeWork(&scratch->allocator, &scratch->work), 0};
  if (!op.work) gzRaiseStatus(L, GZ_NO_MEMORY);
  gzTriangulate(&op.job, uniteFirst(&op), &op.work->points);
  size_t count = op.job.status == GZ_OK ? op.work->points.count : 0;
  for (size_t i = 0; i < count; i++) gzListAddVec(&list, op.work->points.data[i]);
  gzTrimScratch(scratch);
  gzCheckStatus(L, op.job.status);
  return gzCloseList(&list, count / 3);
}

static void readPoints(Operation *op, const GzPointReader *list) {
  GZ_RESIZE(&op->job, &op->work->points, list->count);
  check(op);
  // A bad point would leave all this to the collector.
  gzReportMemory(op->L, op->job.allocator, &op->reported);
  gzReadPoints(op->L, list, op->work->points.data);
}

// Its first element is a number, or a point, where a list of rings has three points or more.
static bool isOneRing(lua_State *L) {
  lua_rawgeti(L, 1, 1);
  bool one = !lua_isnil(L, -1) && !lua_istable(L, -1);
  if (lua_istable(L, -1)) {
    lua_rawgeti(L, -1, 1);
    one = lua_rawlen(L, -2) == 2 && lua_isstring(L, -1);
    lua_getfield(L, -2, "x");
    one |= lua_isstring(L, -1);
    lua_pop(L, 2);
  }
  lua_pop(L, 1);
  return one;
}

static int fill(lua_State *L) {
  enum { RING = 1, RULE, SCRATCH, RINGS };
  static const char *const rules[] = {"evenodd", "nonzero", "positive", "negative", NULL};
  luaL_checktype(L, RING, LUA_TTABLE);
  Operation op = begin(L, RULE);
  luaL_optstring(L, RULE, NULL);
  lua_pushvalue(L, RULE);
  int rule =
      toChoice(L, RULE, "rule", rules, "\"evenodd\", \"nonzero\", \"positive\" or \"negative\"");
  lua_pop(L, 1);
  bool one = isOneRing(L);
  lua_pushvalue(L, RING);
  // Each ring takes the first argument's place, so that errors name that.
  for (int i = 1; (size_t)i <= (one ? 1 : lua_rawlen(L, RINGS)); i++) {
    one ? lua_pushvalue(L, RINGS) : lua_rawgeti(L, RINGS, i);
    if (!lua_istable(L, -1))
      gzArgumentError(L, RING, "at index %d: list of points expected, got %s", i,
                      luaL_typename(L, -1));
    lua_replace(L, RING);
    GzPointReader list = gzOpenPoints(L, RING, 0);
    readPoints(&op, &list);
    gzAddRing(&op.job, &op.work->edges, 0, op.work->points.data, list.count);
  }
  gzFillEdges(&op.job, &op.work->edges, (GzRule)rule, op.work->polygons);
  return givePolygons(&op, op.work->polygons);
}

static int hull(lua_State *L) {
  GzPointReader list = gzOpenPoints(L, 1, 1);
  Operation op = begin(L, lua_gettop(L));
  GzPoints *corners = &op.work->polygons->points;
  readPoints(&op, &list);
  gzConvexHull(&op.job, op.work->points.data, list.count, corners);
  check(&op);
  GzShapeDef def;
  uint32_t size = (uint32_t)corners->count;
  gzDefinePolygon(op.job.allocator, GZ_POLYGON, corners->data, &size, 1, &def);
  return finish(&op, gzPushDefined(L, def));
}

const luaL_Reg gzPolygonFunctions[] = {
    {"union", unite},
    {"difference", difference},
    {"intersection", intersection},
    {"xor", exclusiveOr},
    {"offset", offset},
    {"simplify", simplify},
    {"fill", fill},
    {"split", split},
    {"clip", clipPath},
    {"hull", hull},
    {"triangulate", triangulate},
    {"decompose", decompose},
    {NULL, NULL},
};
