// Vectors whose coordinates are expansions, for the last stage of the predicates.
#ifndef GZ_EXACT_VECTOR_H
#define GZ_EXACT_VECTOR_H

#include "cross.h"
#include "expansion.h"

enum { GZ_CROSS_TERMS = 24 }; // the most that a cross product has

typedef struct {
  GzExact x, y;
  double terms[6];
} GzExactVector;

static inline void gzLoadExact(GzExactVector *v, GzSpan span, GzVec shift) {
  v->x = gzExactDifference(v->terms, span.to.x, span.from.x);
  v->y = gzExactDifference(v->terms + 3, span.to.y, span.from.y);
  gzExactAdd(&v->x, shift.x);
  gzExactAdd(&v->y, shift.y);
}

static inline void gzAddExactCross(GzExact *sum, GzSpan direction, GzSpan w, GzVec shift) {
  GzExactVector u, v;
  gzLoadExact(&u, direction, gzVec(0, 0));
  gzLoadExact(&v, w, shift);
  gzExactAddProduct(sum, 1, u.x, v.y);
  gzExactAddProduct(sum, -1, u.y, v.x);
}

#endif
