// Shewchuk's grow-expansion with zero elimination, and products built on it.
#include "expansion.h"

void gzExactAdd(GzExact *sum, double value) {
  GZ_ASSERT(isfinite(value));
  if (value == 0) return;
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    double term = sum->terms[i], total = value + term, error = gzSumError(value, term, total);
    if (error != 0) sum->terms[kept++] = error;
    value = total;
  }
  if (value != 0) sum->terms[kept++] = value;
  sum->count = kept;
}

GzExact gzExactDifference(double *terms, double a, double b) {
  GzExact difference = {terms, 0};
  gzExactAdd(&difference, a);
  gzExactAdd(&difference, -b);
  return difference;
}

void gzExactAddProduct(GzExact *sum, double sign, GzExact a, GzExact b) {
  for (int i = 0; i < a.count; i++) {
    for (int j = 0; j < b.count; j++) {
      double factor = sign * a.terms[i], product = factor * b.terms[j];
      gzExactAdd(sum, gzProductError(factor, b.terms[j], product));
      gzExactAdd(sum, product);
    }
  }
}

// Rounding to even leaves a zero bit between terms, so the largest outweighs the rest twice over.
double gzExactValue(GzExact sum) {
  double value = 0;
  for (int i = 0; i < sum.count; i++) value += sum.terms[i];
  return value;
}
