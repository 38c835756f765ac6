// A check of the compiler's arithmetic, for flags that no macro shows and no pragma undoes.
#ifndef GZ_ARITHMETIC_H
#define GZ_ARITHMETIC_H

#include "platform.h"

// Whether each operation is rounded to the nearest double, in the order written.
GZ_INLINE bool gzArithmeticIsSound(void) {
  volatile double unknown[] = {1 + 0x1p-27, 1 + 0x1p-26, 0x1p53, 1, 5};
  double root = unknown[0], square = unknown[1], large = unknown[2], one = unknown[3];
  bool isUnfused = root * root - square == 0, isInOrder = large + one - large == 0;
  // 5 times a rounded third is one step below 5 / 3.
  return isUnfused && isInOrder && unknown[4] / 3 == 0x1.aaaaaaaaaaaabp0;
}

#endif
