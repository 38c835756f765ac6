// Compiler and floating-point settings. They are pragmas, not flags, because LuaRocks and engines
// build these files with flags of their own.
#ifndef GZ_PLATFORM_H
#define GZ_PLATFORM_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__ || __ASSOCIATIVE_MATH__
#error "graze needs IEEE arithmetic: build it without fast-math"
#endif
#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
#error "graze needs doubles rounded as doubles: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif

// A fused multiply-add skips a rounding that the error bounds and the golden hash count on.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#endif

// gcc pairs up the x and y of a vector passed in registers by way of memory, which stalls: a ray
// cast takes twice as long.
#if __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

// Defining GRAZE_SIMD_portable or GRAZE_SIMD_sse2 leaves out the wider paths.
#if !defined(GRAZE_SIMD_portable) && (defined(__x86_64__) || defined(_M_X64))
#define GZ_SSE2
#include <emmintrin.h>
// On Windows, gcc does not align the stack for AVX (its bug 54412).
#if !defined(GRAZE_SIMD_sse2) && (!defined(__MINGW32__) || defined(__clang__))
#define GZ_AVX2
#endif
#elif !defined(GRAZE_SIMD_portable) && (defined(__aarch64__) || defined(_M_ARM64))
#define GZ_NEON
#include <arm_neon.h>
#endif

// LuaRocks cannot pass -fvisibility. Headers of other libraries must be included before this one.
#if defined(GRAZE_ROCK) && defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define GZ_INLINE static inline __attribute__((always_inline))
#define GZ_NOINLINE __attribute__((noinline))
#define GZ_NORETURN __attribute__((noreturn))
#define GZ_UNUSED __attribute__((unused))
#define GZ_PREFETCH(address) __builtin_prefetch(address)
#define GZ_UNROLL _Pragma("GCC unroll 32")
GZ_INLINE int gzLowestBit(uint64_t bits) { return __builtin_ctzll(bits); }
GZ_INLINE int gzHighestBit(uint32_t bits) { return 31 - __builtin_clz(bits); }
#else
#include <intrin.h>
#define GZ_INLINE static __forceinline
#define GZ_NOINLINE __declspec(noinline)
#define GZ_NORETURN __declspec(noreturn)
#define GZ_UNUSED
#define GZ_PREFETCH(address) (void)(address)
#define GZ_UNROLL
GZ_INLINE int gzLowestBit(uint64_t bits) {
  unsigned long bit;
  // 32-bit targets have no _BitScanForward64.
  if (_BitScanForward(&bit, (uint32_t)bits)) return (int)bit;
  _BitScanForward(&bit, (uint32_t)(bits >> 32));
  return (int)bit + 32;
}
GZ_INLINE int gzHighestBit(uint32_t bits) {
  unsigned long bit;
  _BitScanReverse(&bit, bits);
  return (int)bit;
}
#endif

// A macro's value, as a string.
#define GZ_TEXT(macro) GZ_QUOTE(macro)
#define GZ_QUOTE(text) #text

typedef enum {
  GZ_OK,
  GZ_NO_MEMORY,
  GZ_TOO_MANY_RESULTS,
  GZ_TOO_MUCH_WORK,
  GZ_TOO_MANY_POINTS,
  GZ_TOO_MANY_CROSSINGS,
  GZ_TOO_MANY_CONTACTS,
  GZ_TOO_MANY_BORDERS,
  GZ_TOO_MANY_VIEWS,
  GZ_BAD_LINK,
  GZ_TOO_FAR
} GzStatus;

#endif
