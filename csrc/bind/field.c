// Fields.
#include "navigator.h"

#include "../path/field.h"

typedef struct {
  GzField core;
  GzLuaNavigator *navigator; // whose allocator it shares
  bool collected;
} LuaField;

static int newField(lua_State *L) {
  enum { NAVIGATOR = 1, OPTIONS };
  GzLuaNavigator *navigator = gzCheckUserdata(L, NAVIGATOR, GZ_NAVIGATOR_METATABLE, "navigator");
  double range = INFINITY;
  if (!lua_isnoneornil(L, OPTIONS)) {
    gzCheckOptionNames(L, OPTIONS, OPTIONS, NULL, (const char *const[]){"range", NULL});
    range = gzReadSetting(L, OPTIONS, "range", range);
  }
  gzPushFields(L, NAVIGATOR, GZ_OWN_FILTER);
  lua_pushvalue(L, NAVIGATOR);
  LuaField *own = gzPushOwner(L, sizeof *own, GZ_OWN_NAVIGATOR, GZ_FIELD_METATABLE);
  *own = (LuaField){.core = gzNewField(&navigator->core, range), .navigator = navigator};
  return 1;
}

static int collectField(lua_State *L) {
  LuaField *own = gzTestUserdata(L, 1, GZ_FIELD_METATABLE);
  if (!own) return 0;
  own->collected = true;
  gzFreeField(&own->core);
  // What is freed now must be reported again when another field takes it.
  GzLuaNavigator *navigator = own->navigator;
  if (navigator->reported > navigator->core.allocator.held)
    navigator->reported = navigator->core.allocator.held;
  return 0;
}

#define COLLECTED_FAULT "the field has been collected"

static LuaField *checkField(lua_State *L) {
  return gzCheckUserdata(L, 1, GZ_FIELD_METATABLE, "field");
}

GZ_PLAIN(oneGoal, "Hnn", "", NULL) {
  LuaField *own = call->handle;
  GzVec goal = gzPointArgument(call, 0);
  if (own->collected) return gzRefuse(call, 0, COLLECTED_FAULT, NULL);
  return gzFinish(call, gzSetGoals(&own->core, &goal, 1) ? GZ_OK : GZ_NO_MEMORY);
}

// The points are read first, as that can run Lua code. A few fit on the stack, and make no garbage.
static int setGoal(lua_State *L) {
  enum { GOALS = 2, FEW_GOALS = 256 };
  LuaField *own = checkField(L);
  if (!lua_istable(L, GOALS)) return oneGoal.binding(L);
  GzPointReader list = gzOpenPoints(L, GOALS, 0);
  GzVec few[FEW_GOALS],
      *goals = list.count <= FEW_GOALS ? few : lua_newuserdata(L, list.count * sizeof *goals);
  gzReadPoints(L, &list, goals);
  gzCheckFault(L, own->collected ? COLLECTED_FAULT : NULL);
  gzCheckStatus(L, gzSetGoals(&own->core, goals, list.count) ? GZ_OK : GZ_NO_MEMORY);
  return 0;
}

GZ_PLAIN(nextStep, "qnnfH", "-|nnn|nnni", NULL) {
  LuaField *own = call->handle;
  GzNavigator *nav = gzFollowCall(own->navigator, call);
  GzNextStep step;
  if (!nav) return GZ_REFUSED;
  if (own->collected) return gzRefuse(call, 0, COLLECTED_FAULT, NULL);
  if (!gzFindNextStep(&own->core, gzPointArgument(call, 0), &step))
    return gzFinish(call, nav->job.status);
  gzGiveVec(call, step.point);
  gzGive(call, step.cost);
  if (step.link == GZ_NO_ITEM) return 1;
  gzGiveItem(call, step.link);
  return 2;
}

static int next(lua_State *L) {
  enum { NAVIGATOR = 5 };
  GzLuaNavigator *navigator = checkField(L)->navigator;
  lua_settop(L, 3);
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, GZ_OWN_NAVIGATOR);
  gzOpenNavigatorCall(L, NAVIGATOR, 2, false);
  int results = nextStep.binding(L);
  gzReportMemory(L, &navigator->core.allocator, &navigator->reported);
  return results;
}

static int enterNext(void *world, void *handle, double *frame, GzScratch *scratch) {
  return gzUnlessGrown(((LuaField *)handle)->navigator,
                       nextStep.entry(world, handle, frame, scratch));
}

const luaL_Reg gzFieldConstructor[] = {{"newField", newField}, {NULL, NULL}};
const luaL_Reg gzFieldMetamethods[] = {{"__gc", collectField}, {NULL, NULL}};
const GzPlainCall *const gzFieldCalls[] = {
    &(const GzPlainCall){"setGoal", "Hnn", "", NULL, setGoal, oneGoalEntry},
    &(const GzPlainCall){"next", "qnnfH", "-|nnn|nnni", NULL, next, enterNext}, NULL};
