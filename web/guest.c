// love.js exports nothing of Lua. So graze.wasm, the guest, holds a second copy of Lua 5.1.5's
// core, which works on the lua_State of love.js, the host, in the host's memory.
//
// A C function pointer is a slot in a module's table, and the two tables differ. The guest has one
// slot in the host's, the door, which was package.loadlib's. Every call from the host comes in
// there.
#define LUA_CORE
#include "guest.h"

#include "ldo.h"
#include "lstate.h"
#include "ltm.h"

#include <stdbool.h>
#include <string.h>

GZ_IMPORT("call") int callSlot(int slot, int first, int second, int third, int fourth);
GZ_IMPORT("loadlib") int hostLoadlib(lua_State *L);
GZ_IMPORT("pcall") int hostPcall(lua_State *L);
GZ_IMPORT("stackSave") size_t hostStack(void);
GZ_IMPORT("stackRestore") void setHostStack(size_t top);
#define EXPORT(name) __attribute__((export_name(name)))

void gzPlain_pushcclosure(lua_State *L, lua_CFunction function, int upvalues);
int luaopen_graze_core(lua_State *L);

static int doorSlot, pcallSlot, errorSlot, allocatorSlot;
static void *allocatorData;

// Every empty table points to one static node, and Lua frees any node that is not that one.
const void *gzDummyNode;

EXPORT("setSlots") void gzSetSlots(int door, int pcall, int error) {
  doorSlot = door;
  pcallSlot = pcall;
  errorSlot = error;
}

// The two share one C stack, but each has a pointer to its top, which is handed over at every call.
// An error unwinds through the guest without resetting the guest's, so that is set again after a
// call too.
__asm__(".globaltype __stack_pointer, i32");

static inline size_t guestStack(void) {
  size_t top;
  __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(top));
  return top;
}

static inline void setGuestStack(size_t top) {
  __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(top));
}

__attribute__((noinline)) int gzCallHost(int slot, int first, int second, int third, int fourth) {
  size_t top = guestStack();
  setHostStack(top);
  // Every filter runs under pcall, which is imported to spare it the way through JavaScript.
  int result = slot == pcallSlot ? hostPcall((lua_State *)first)
                                 : callSlot(slot, first, second, third, fourth);
  setGuestStack(top);
  return result;
}

void *gzResize(void *data, void *block, size_t oldSize, size_t newSize) {
  return (void *)gzCallHost(allocatorSlot, (int)data, (int)block, (int)oldSize, (int)newSize);
}

lua_Alloc lua_getallocf(lua_State *L, void **data) {
  if (data) *data = G(L)->ud;
  return gzResize;
}

// LÖVE's allocator is realloc itself, and ignores the old size.
void *realloc(void *block, size_t size) { return gzResize(allocatorData, block, 0, size); }
void free(void *block) { gzResize(allocatorData, block, 0, 0); }

// To the host, each of graze's functions is the door. The real one is a last upvalue.
void lua_pushcclosure(lua_State *L, lua_CFunction function, int upvalues) {
  lua_pushlightuserdata(L, (void *)function);
  gzPlain_pushcclosure(L, (lua_CFunction)doorSlot, upvalues + 1);
}

static bool isInMemory(const void *address) {
  enum { PAGE = 1 << 16, LARGEST_STRUCT = 512 };
  return ((size_t)address + LARGEST_STRUCT) / PAGE < __builtin_wasm_memory_size(0) &&
         (size_t)address < (size_t)-LARGEST_STRUCT;
}

static bool isText(const TString *string, const char *text) {
  return isInMemory(string) && string->tsv.tt == LUA_TSTRING && string->tsv.len == strlen(text) &&
         !strcmp(getstr(string), text);
}

// Whether this is package.loadlib("graze", "luaopen_graze_core", {}) in a Lua whose structs are as
// they are here. It only reads, and it reads the last field of each large struct, so any change
// would show.
static bool isAskedForGraze(const lua_State *L) {
  const global_State *g = G(L);
  const TValue *arguments = L->base;
  return L->tt == LUA_TTHREAD && isInMemory(g) && (const void *)(g->mainthread + 1) == g &&
         isText(g->tmname[TM_CALL], "__call") && isInMemory(arguments) && L->top == arguments + 3 &&
         isInMemory(L->ci) && L->ci->func == arguments - 1 && ttisfunction(arguments - 1) &&
         (int)clvalue(arguments - 1)->c.f == doorSlot && ttisstring(arguments) &&
         isText(rawtsvalue(arguments), "graze") && ttisstring(arguments + 1) &&
         isText(rawtsvalue(arguments + 1), "luaopen_graze_core") && ttistable(arguments + 2) &&
         hvalue(arguments + 2)->sizearray == 0 &&
         hvalue(arguments + 2)->lastfree == hvalue(arguments + 2)->node;
}

static __attribute__((noinline)) int dispatch(lua_State *L) {
  const CClosure *closure = gzDummyNode ? &curr_func(L)->c : NULL;
  if (closure && closure->nupvalues > 0)
    return ((lua_CFunction)pvalue(&closure->upvalue[closure->nupvalues - 1]))(L);
  if (!isAskedForGraze(L)) {
    setHostStack(guestStack());
    return hostLoadlib(L);
  }
  gzDummyNode = hvalue(L->base + 2)->node;
  allocatorSlot = (int)G(L)->frealloc;
  allocatorData = G(L)->ud;
  lua_pushlightuserdata(L, &pcallSlot);
  gzPlain_pushcclosure(L, (lua_CFunction)pcallSlot, 0);
  lua_rawset(L, LUA_REGISTRYINDEX);
  lua_pushcclosure(L, luaopen_graze_core, 0);
  return 1;
}

EXPORT("enter") int gzEnter(lua_State *L) {
  size_t top = hostStack();
  setGuestStack(top);
  int results = dispatch(L);
  setHostStack(top);
  return results;
}

int gzCallFunction(lua_State *L) {
  int slot = (int)curr_func(L)->c.f;
  return slot == doorSlot ? dispatch(L) : gzCallHost(slot, (int)L, 0, 0, 0);
}

// Only the host can jump to its own handlers, so this calls its error(message, 0). The message
// handler has run by now, and pcall puts it back.
void luaD_throw(lua_State *L, int status) {
  if (status == LUA_ERRMEM || status == LUA_ERRERR) luaD_seterrorobj(L, status, L->top);
  L->errfunc = 0;
  L->base = L->top - 1;
  setnvalue(L->top, 0);
  L->top++;
  gzCallHost(errorSlot, (int)L, 0, 0, 0);
  __builtin_trap();
}

// And only the host can catch, so this calls its pcall. graze gives no message handler.
int lua_pcall(lua_State *L, int arguments, int results, __attribute__((unused)) int handler) {
  int function = lua_gettop(L) - arguments;
  lua_pushlightuserdata(L, &pcallSlot);
  lua_rawget(L, LUA_REGISTRYINDEX);
  lua_insert(L, function);
  lua_call(L, arguments + 1, LUA_MULTRET);
  bool passed = lua_toboolean(L, function);
  lua_remove(L, function);
  if (passed && results != LUA_MULTRET) lua_settop(L, function - 1 + results);
  return passed ? 0 : LUA_ERRRUN;
}

int lua_cpcall(lua_State *L, lua_CFunction function, void *data) {
  lua_pushcclosure(L, function, 0);
  lua_pushlightuserdata(L, data);
  return lua_pcall(L, 1, 0, 0);
}
