#include "radius.h"
#include "expansion.h"

// The most terms that each kind of value can have.
enum { CROSS_TERMS = 24, SQUARE_TERMS = 8, LENGTH_TERMS = 36 };

typedef struct {
  GzExact x, y;
  double terms[6];
} Vector;

static void load(Vector *v, GzSpan span, GzVec shift) {
  v->x = gzExactDifference(v->terms, span.to.x, span.from.x);
  v->y = gzExactDifference(v->terms + 3, span.to.y, span.from.y);
  gzExactAdd(&v->x, shift.x);
  gzExactAdd(&v->y, shift.y);
}

static void addSquaredLength(GzExact *sum, GzSpan span, GzVec shift) {
  Vector v;
  load(&v, span, shift);
  gzExactAddProduct(sum, 1, v.x, v.x);
  gzExactAddProduct(sum, 1, v.y, v.y);
}

static void addSquaredRadius(GzExact *sum, double sign, GzRadii radii) {
  double terms[2];
  GzExact radius = gzExactDifference(terms, radii.r, -radii.s);
  gzExactAddProduct(sum, sign, radius, radius);
}

static void addCross(GzExact *sum, GzSpan direction, GzSpan w, GzVec shift) {
  Vector u, v;
  load(&u, direction, gzVec(0, 0));
  load(&v, w, shift);
  gzExactAddProduct(sum, 1, u.x, v.y);
  gzExactAddProduct(sum, -1, u.y, v.x);
}

double gzShiftedCross(GzSpan direction, GzSpan w, GzVec shift) {
  double terms[CROSS_TERMS];
  GzExact cross = {terms, 0};
  addCross(&cross, direction, w, shift);
  return gzExactValue(cross);
}

double gzExcessPrecisely(GzSpan w, GzVec shift, GzRadii radii) {
  double terms[LENGTH_TERMS + SQUARE_TERMS];
  GzExact excess = {terms, 0};
  addSquaredLength(&excess, w, shift);
  addSquaredRadius(&excess, -1, radii);
  return gzExactValue(excess);
}

double gzSideExcessPrecisely(GzSpan direction, GzSpan w, GzVec shift, GzRadii radii) {
  double crossTerms[CROSS_TERMS], lengthTerms[LENGTH_TERMS], radiusTerms[SQUARE_TERMS];
  double terms[2 * (CROSS_TERMS * CROSS_TERMS + LENGTH_TERMS * SQUARE_TERMS)];
  GzExact cross = {crossTerms, 0}, length = {lengthTerms, 0}, radius = {radiusTerms, 0};
  addCross(&cross, direction, w, shift);
  addSquaredLength(&length, direction, gzVec(0, 0));
  addSquaredRadius(&radius, 1, radii);
  GzExact excess = {terms, 0};
  gzExactAddProduct(&excess, 1, cross, cross);
  gzExactAddProduct(&excess, -1, length, radius);
  return gzExactValue(excess);
}
