// Exact sums of products, kept as expansions: lists of doubles whose bits do not overlap, smallest
// first. The method is Shewchuk's, "Adaptive Precision Floating-Point Arithmetic" (1997).
#ifndef GZ_EXPANSION_H
#define GZ_EXPANSION_H

#include "../base/vec.h"

typedef struct {
  double *terms; // the caller's storage: each gzExactAdd needs at most one more place
  int count;
} GzExact;

// What rounding took from sum = a + b (Knuth).
GZ_INLINE double gzSumError(double a, double b, double sum) {
  double bPart = sum - a;
  return (a - (sum - bPart)) + (b - bPart);
}

// What rounding took from product = a * b (Dekker): halves of 26 bits multiply exactly.
GZ_INLINE double gzProductError(double a, double b, double product) {
  const double splitter = (1 << 27) + 1;
  double aWide = a * splitter, aHigh = aWide - (aWide - a), aLow = a - aHigh;
  double bWide = b * splitter, bHigh = bWide - (bWide - b), bLow = b - bHigh;
  return aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow);
}

void gzExactAdd(GzExact *sum, double value);

// a - b, in two places.
GzExact gzExactDifference(double *terms, double a, double b);

// Adds sign * a * b, for a sign of 1 or -1, in at most 2 * a.count * b.count more places.
void gzExactAddProduct(GzExact *sum, double sign, GzExact a, GzExact b);

// The value to a few units in the last place, with the exact sign.
double gzExactValue(GzExact sum);

#endif
