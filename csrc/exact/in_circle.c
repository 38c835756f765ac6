// The last stage of the in-circle test, by expansions.
#include "in_circle.h"
#include "vector.h"

// Products of four inputs span 1,024 bits, and terms do not overlap.
enum { LIFT_TERMS = 16, SUM_TERMS = 1030 };

double gzInCirclePrecisely(const GzVec points[4]) {
  double terms[SUM_TERMS];
  GzExact sum = {terms, 0};
  GzVec zero = {0, 0}, origin = points[3];
  for (int i = 0; i < 3; i++) {
    double liftTerms[LIFT_TERMS], crossTerms[GZ_CROSS_TERMS];
    GzExact lift = {liftTerms, 0}, cross = {crossTerms, 0};
    GzExactVector arm;
    gzLoadExact(&arm, gzSpan(origin, points[i]), zero);
    gzExactAddProduct(&lift, 1, arm.x, arm.x);
    gzExactAddProduct(&lift, 1, arm.y, arm.y);
    gzAddExactCross(&cross, gzSpan(origin, points[(i + 1) % 3]),
                    gzSpan(origin, points[(i + 2) % 3]), zero);
    gzExactAddProduct(&sum, 1, lift, cross);
  }
  return gzExactValue(sum);
}
