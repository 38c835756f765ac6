# Changes to the copy of Lua 5.1.5 in graze.wasm. Each sends something to guest.c, which says why.
s/(\*curr_func(L)->c\.f)(L)/gzCallFunction(L)/
s/(\*hook)(L, &ar)/gzCallHost((int)hook, (int)L, (int)\&ar, 0, 0)/
s/(\*g->frealloc)(g->ud, block,/gzResize(g->ud, block,/
s/^void luaD_throw /static void unusedThrow /
s/^#define dummynode.*/#define dummynode ((const Node *)gzDummyNode)/
s/^\(LUA_API [a-zA-Z_]* \)lua_\(pushcclosure\|pcall\|cpcall\|getallocf\) /\1gzPlain_\2 /
# No jump is made here, and the C library has no setjmp.
/#include <setjmp.h>/d
s/^#define \(LUAI_THROW(L,c)\|LUAI_TRY(L,c,a)\).*/#define \1/
s/^#define luai_jmpbuf.*/#define luai_jmpbuf int/
s/sprintf(\([^,]*\),/snprintf(\1, 0,/
