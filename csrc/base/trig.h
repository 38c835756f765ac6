// Sines and cosines that do not depend on libm.
#ifndef GZ_TRIG_H
#define GZ_TRIG_H

#include "vec.h"

#define GZ_PI 3.141592653589793

// (cos, sin), to a unit in the last place and the same bits everywhere, which libm's are not.
// A multiple of math.pi / 2 gives an exact quarter turn.
GzVec gzRotation(double angle);

// Several times quicker, for angles up to a few thousand, and off by a rounding of the angle.
GzVec gzQuickRotation(double angle);

#endif
