// Two doubles at a time. Comparisons give one bit a lane.
#ifndef GZ_DUO_H
#define GZ_DUO_H

#include "vec.h"

#ifdef GZ_SSE2

typedef __m128d GzDuo;
GZ_INLINE GzDuo gzDuoLoad(const GzVec *v) { return _mm_loadu_pd(&v->x); }
GZ_INLINE GzDuo gzDuoBoth(double value) { return _mm_set1_pd(value); }
GZ_INLINE GzDuo gzDuoFirsts(GzDuo a, GzDuo b) { return _mm_unpacklo_pd(a, b); }
GZ_INLINE GzDuo gzDuoSeconds(GzDuo a, GzDuo b) { return _mm_unpackhi_pd(a, b); }
GZ_INLINE GzDuo gzDuoAdd(GzDuo a, GzDuo b) { return _mm_add_pd(a, b); }
GZ_INLINE GzDuo gzDuoSub(GzDuo a, GzDuo b) { return _mm_sub_pd(a, b); }
GZ_INLINE GzDuo gzDuoMul(GzDuo a, GzDuo b) { return _mm_mul_pd(a, b); }
GZ_INLINE GzDuo gzDuoMin(GzDuo a, GzDuo b) { return _mm_min_pd(a, b); }
GZ_INLINE GzDuo gzDuoMax(GzDuo a, GzDuo b) { return _mm_max_pd(a, b); }
GZ_INLINE GzDuo gzDuoAbs(GzDuo a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
GZ_INLINE int gzDuoLess(GzDuo a, GzDuo b) { return _mm_movemask_pd(_mm_cmplt_pd(a, b)); }

#else

typedef GzVec GzDuo;
GZ_INLINE GzDuo gzDuoLoad(const GzVec *v) { return *v; }
GZ_INLINE GzDuo gzDuoBoth(double value) { return gzVec(value, value); }
GZ_INLINE GzDuo gzDuoFirsts(GzDuo a, GzDuo b) { return gzVec(a.x, b.x); }
GZ_INLINE GzDuo gzDuoSeconds(GzDuo a, GzDuo b) { return gzVec(a.y, b.y); }
GZ_INLINE GzDuo gzDuoAdd(GzDuo a, GzDuo b) { return gzAdd(a, b); }
GZ_INLINE GzDuo gzDuoSub(GzDuo a, GzDuo b) { return gzSub(a, b); }
GZ_INLINE GzDuo gzDuoMul(GzDuo a, GzDuo b) { return gzVec(a.x * b.x, a.y * b.y); }
GZ_INLINE GzDuo gzDuoMin(GzDuo a, GzDuo b) { return gzLower(a, b); }
GZ_INLINE GzDuo gzDuoMax(GzDuo a, GzDuo b) { return gzUpper(a, b); }
GZ_INLINE GzDuo gzDuoAbs(GzDuo a) { return gzVec(fabs(a.x), fabs(a.y)); }
GZ_INLINE int gzDuoLess(GzDuo a, GzDuo b) { return (a.x < b.x) | (a.y < b.y) << 1; }

#endif

GZ_INLINE GzVec gzDuoValues(GzDuo duo) {
  GzVec values;
  memcpy(&values, &duo, sizeof values);
  return values;
}

#endif
