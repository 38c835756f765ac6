// Assertions about graze's own state, never about input. Only -DGRAZE_DEBUG turns them on.
#ifndef GZ_DEBUG_H
#define GZ_DEBUG_H

#ifdef GRAZE_DEBUG
#include <assert.h>
#define GZ_ASSERT(condition) assert(condition)
#else
#define GZ_ASSERT(condition) ((void)(0 && (condition)))
#endif

// Fails to compile unless the condition holds. LuaRocks runs MSVC in a mode with no _Static_assert.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name needs none
#define GZ_STATIC_ASSERT(name, condition) typedef char name[(condition) ? 1 : -1]

#endif
