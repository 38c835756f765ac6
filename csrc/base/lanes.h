// Eight floats at a time: AVX2 in a file that defines GZ_USE_AVX2, otherwise two halves of four.
// Comparisons give one bit a lane. No lane may be NaN. Three take only values above 0:
//   gzLanesIfBelow(a, b, value)  the value where a < b, and infinity elsewhere
//   gzLanesNumbered(a)           a, which is finite, with the lane's number in its last 3 bits
//   gzLanesLeast(a)
#ifndef GZ_LANES_H
#define GZ_LANES_H

#include "platform.h"

#ifdef GZ_USE_AVX2

#include <immintrin.h>
// As MSVC, clang leaves out of immintrin.h what the whole file may not use.
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#endif
#if defined(__GNUC__) || defined(__clang__)
#define GZ_KERNEL __attribute__((target("avx2")))
#else
#define GZ_KERNEL
#endif

typedef __m256 GzLanes;
GZ_INLINE GZ_KERNEL GzLanes gzLanesLoad(const float *from) { return _mm256_loadu_ps(from); }
GZ_INLINE GZ_KERNEL void gzLanesStore(float *to, GzLanes a) { _mm256_storeu_ps(to, a); }
GZ_INLINE GZ_KERNEL GzLanes gzLanesAll(float value) { return _mm256_set1_ps(value); }
GZ_INLINE GZ_KERNEL unsigned gzLanesAtMost(GzLanes a, GzLanes b) {
  return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
GZ_INLINE GZ_KERNEL GzLanes gzLanesIfBelow(GzLanes a, GzLanes b, GzLanes value) {
  return _mm256_max_ps(value, _mm256_and_ps(_mm256_cmp_ps(a, b, _CMP_GE_OQ), gzLanesAll(INFINITY)));
}
GZ_INLINE GZ_KERNEL GzLanes gzLanesNumbered(GzLanes a) {
  __m256i cleared = _mm256_and_si256(_mm256_castps_si256(a), _mm256_set1_epi32(~7));
  return _mm256_castsi256_ps(_mm256_or_si256(cleared, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}
GZ_INLINE GZ_KERNEL float gzLanesLeast(GzLanes a) {
  __m128i least = _mm_min_epi32(_mm_castps_si128(_mm256_castps256_ps128(a)),
                                _mm_castps_si128(_mm256_extractf128_ps(a, 1)));
  least = _mm_min_epi32(least, _mm_shuffle_epi32(least, 0x4e));
  return _mm_cvtss_f32(_mm_castsi128_ps(_mm_min_epi32(least, _mm_shuffle_epi32(least, 0xb1))));
}
#define GZ_LANEWISE(name, operation, scalar)                                                       \
  GZ_INLINE GZ_KERNEL GzLanes name(GzLanes a, GzLanes b) { return _mm256_##operation##_ps(a, b); }

#elif defined(GZ_NEON)

#define GZ_KERNEL
typedef struct {
  float32x4_t low, high;
} GzLanes;
GZ_INLINE GzLanes gzLanesLoad(const float *from) {
  return (GzLanes){vld1q_f32(from), vld1q_f32(from + 4)};
}
GZ_INLINE void gzLanesStore(float *to, GzLanes a) {
  vst1q_f32(to, a.low);
  vst1q_f32(to + 4, a.high);
}
GZ_INLINE GzLanes gzLanesAll(float value) {
  return (GzLanes){vdupq_n_f32(value), vdupq_n_f32(value)};
}
GZ_INLINE unsigned gzLanesAtMost(GzLanes a, GzLanes b) {
  static const uint32_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
  return vaddvq_u32(vorrq_u32(vandq_u32(vcleq_f32(a.low, b.low), vld1q_u32(bits)),
                              vandq_u32(vcleq_f32(a.high, b.high), vld1q_u32(bits + 4))));
}
GZ_INLINE GzLanes gzLanesIfBelow(GzLanes a, GzLanes b, GzLanes value) {
  float32x4_t none = vdupq_n_f32(INFINITY);
  return (GzLanes){vbslq_f32(vcltq_f32(a.low, b.low), value.low, none),
                   vbslq_f32(vcltq_f32(a.high, b.high), value.high, none)};
}
GZ_INLINE GzLanes gzLanesNumbered(GzLanes a) {
  static const uint32_t numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  uint32x4_t last = vdupq_n_u32(7);
  return (GzLanes){vbslq_f32(last, vreinterpretq_f32_u32(vld1q_u32(numbers)), a.low),
                   vbslq_f32(last, vreinterpretq_f32_u32(vld1q_u32(numbers + 4)), a.high)};
}
GZ_INLINE float gzLanesLeast(GzLanes a) { return vminvq_f32(vminq_f32(a.low, a.high)); }
#define GZ_LANEWISE(name, operation, scalar)                                                       \
  GZ_INLINE GzLanes name(GzLanes a, GzLanes b) {                                                   \
    return (GzLanes){v##operation##q_f32(a.low, b.low), v##operation##q_f32(a.high, b.high)};      \
  }

#elif defined(GZ_SSE2)

#define GZ_KERNEL
typedef struct {
  __m128 low, high;
} GzLanes;
GZ_INLINE GzLanes gzLanesLoad(const float *from) {
  return (GzLanes){_mm_loadu_ps(from), _mm_loadu_ps(from + 4)};
}
GZ_INLINE void gzLanesStore(float *to, GzLanes a) {
  _mm_storeu_ps(to, a.low);
  _mm_storeu_ps(to + 4, a.high);
}
GZ_INLINE GzLanes gzLanesAll(float value) {
  return (GzLanes){_mm_set1_ps(value), _mm_set1_ps(value)};
}
GZ_INLINE unsigned gzLanesAtMost(GzLanes a, GzLanes b) {
  return (unsigned)(_mm_movemask_ps(_mm_cmple_ps(a.low, b.low)) |
                    _mm_movemask_ps(_mm_cmple_ps(a.high, b.high)) << 4);
}
GZ_INLINE GzLanes gzLanesIfBelow(GzLanes a, GzLanes b, GzLanes value) {
  __m128 none = _mm_set1_ps(INFINITY);
  return (GzLanes){_mm_max_ps(value.low, _mm_and_ps(_mm_cmpge_ps(a.low, b.low), none)),
                   _mm_max_ps(value.high, _mm_and_ps(_mm_cmpge_ps(a.high, b.high), none))};
}
GZ_INLINE GzLanes gzLanesNumbered(GzLanes a) {
  __m128 kept = _mm_castsi128_ps(_mm_set1_epi32(~7));
  return (GzLanes){
      _mm_or_ps(_mm_and_ps(a.low, kept), _mm_castsi128_ps(_mm_setr_epi32(0, 1, 2, 3))),
      _mm_or_ps(_mm_and_ps(a.high, kept), _mm_castsi128_ps(_mm_setr_epi32(4, 5, 6, 7)))};
}
GZ_INLINE float gzLanesLeast(GzLanes a) {
  __m128 least = _mm_min_ps(a.low, a.high);
  least = _mm_min_ps(least, _mm_movehl_ps(least, least));
  return _mm_cvtss_f32(_mm_min_ss(least, _mm_shuffle_ps(least, least, 1)));
}
#define GZ_LANEWISE(name, operation, scalar)                                                       \
  GZ_INLINE GzLanes name(GzLanes a, GzLanes b) {                                                   \
    return (GzLanes){_mm_##operation##_ps(a.low, b.low), _mm_##operation##_ps(a.high, b.high)};    \
  }

#else

#define GZ_KERNEL
typedef struct {
  float lane[8];
} GzLanes;
GZ_INLINE GzLanes gzLanesLoad(const float *from) {
  GzLanes a;
  memcpy(a.lane, from, sizeof a.lane);
  return a;
}
GZ_INLINE void gzLanesStore(float *to, GzLanes a) { memcpy(to, a.lane, sizeof a.lane); }
GZ_INLINE GzLanes gzLanesAll(float value) {
  return (GzLanes){{value, value, value, value, value, value, value, value}};
}
GZ_INLINE unsigned gzLanesAtMost(GzLanes a, GzLanes b) {
  unsigned bits = 0;
  for (int i = 0; i < 8; i++) bits |= (unsigned)(a.lane[i] <= b.lane[i]) << i;
  return bits;
}
GZ_INLINE GzLanes gzLanesIfBelow(GzLanes a, GzLanes b, GzLanes value) {
  for (int i = 0; i < 8; i++) value.lane[i] = a.lane[i] < b.lane[i] ? value.lane[i] : INFINITY;
  return value;
}
GZ_INLINE GzLanes gzLanesNumbered(GzLanes a) {
  uint32_t bits[8];
  memcpy(bits, a.lane, sizeof bits);
  for (uint32_t i = 0; i < 8; i++) bits[i] = (bits[i] & ~7u) | i;
  memcpy(a.lane, bits, sizeof bits);
  return a;
}
GZ_INLINE float gzLanesLeast(GzLanes a) {
  float least = a.lane[0];
  for (int i = 1; i < 8; i++) least = a.lane[i] < least ? a.lane[i] : least;
  return least;
}
#define GZ_LANEWISE(name, operation, scalar)                                                       \
  GZ_INLINE GzLanes name(GzLanes a, GzLanes b) {                                                   \
    for (int i = 0; i < 8; i++) {                                                                  \
      float x = a.lane[i], y = b.lane[i];                                                          \
      a.lane[i] = scalar;                                                                          \
    }                                                                                              \
    return a;                                                                                      \
  }

#endif

GZ_LANEWISE(gzLanesAdd, add, (x + y))
GZ_LANEWISE(gzLanesSub, sub, (x - y))
GZ_LANEWISE(gzLanesMul, mul, (x * y))
GZ_LANEWISE(gzLanesMin, min, (x < y ? x : y))
GZ_LANEWISE(gzLanesMax, max, (x > y ? x : y))

#endif
