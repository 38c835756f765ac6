// The in-circle determinant, with an exact sign.
#ifndef GZ_IN_CIRCLE_H
#define GZ_IN_CIRCLE_H

#include "../base/vec.h"

double gzInCirclePrecisely(const GzVec points[4], double permanent);

// Positive if d is inside the circle through a, b and c, which turn left.
GZ_INLINE double gzInCircle(GzVec a, GzVec b, GzVec c, GzVec d) {
  GzVec arms[] = {gzSub(a, d), gzSub(b, d), gzSub(c, d)};
  double determinant = 0, permanent = 0;
  GZ_UNROLL
  for (int i = 0; i < 3; i++) {
    GzVec u = arms[(i + 1) % 3], v = arms[(i + 2) % 3];
    double left = u.x * v.y, right = u.y * v.x, lift = gzDot(arms[i], arms[i]);
    determinant += lift * (left - right);
    permanent += lift * (fabs(left) + fabs(right));
  }
  return fabs(determinant) > GZ_CIRCLE_IS_SURE * permanent
             ? determinant
             : gzInCirclePrecisely((GzVec[]){a, b, c, d}, permanent);
}

#endif
