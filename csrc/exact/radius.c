// The last stage of comparing a distance with radii, by expansions.
#include "radius.h"
#include "vector.h"

// The most terms that each kind of value can have.
enum { SQUARE_TERMS = 8, LENGTH_TERMS = 36 };

static void addSquaredLength(GzExact *sum, GzSpan span, GzVec shift) {
  GzExactVector v;
  gzLoadExact(&v, span, shift);
  gzExactAddProduct(sum, 1, v.x, v.x);
  gzExactAddProduct(sum, 1, v.y, v.y);
}

static void addSquaredRadius(GzExact *sum, double sign, GzRadii radii) {
  double terms[2];
  GzExact radius = gzExactDifference(terms, radii.r, -radii.s);
  gzExactAddProduct(sum, sign, radius, radius);
}

double gzExcessPrecisely(GzSpan w, GzVec shift, GzRadii radii) {
  double terms[LENGTH_TERMS + SQUARE_TERMS];
  GzExact excess = {terms, 0};
  addSquaredLength(&excess, w, shift);
  addSquaredRadius(&excess, -1, radii);
  return gzExactValue(excess);
}

double gzSideExcessPrecisely(GzSpan direction, GzSpan w, GzVec shift, GzRadii radii) {
  double crossTerms[GZ_CROSS_TERMS], lengthTerms[LENGTH_TERMS], radiusTerms[SQUARE_TERMS];
  double terms[2 * (GZ_CROSS_TERMS * GZ_CROSS_TERMS + LENGTH_TERMS * SQUARE_TERMS)];
  GzExact cross = {crossTerms, 0}, length = {lengthTerms, 0}, radius = {radiusTerms, 0};
  gzAddExactCross(&cross, direction, w, shift);
  addSquaredLength(&length, direction, gzVec(0, 0));
  addSquaredRadius(&radius, 1, radii);
  GzExact excess = {terms, 0};
  gzExactAddProduct(&excess, 1, cross, cross);
  gzExactAddProduct(&excess, -1, length, radius);
  return gzExactValue(excess);
}
