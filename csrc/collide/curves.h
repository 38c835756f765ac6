// Where two closed curves cross or touch. Curves that coincide give no points.
#ifndef GZ_CURVES_H
#define GZ_CURVES_H

#include "../base/vec.h"

enum { GZ_CURVE_POINTS = 12 };

// Whether circles touch or cross is exact.
int gzCirclesCross(GzVec a, double radiusA, GzVec b, double radiusB, GzVec points[2]);

int gzEllipsesCross(const GzVec *a, const GzVec *b, double tolerance,
                    GzVec points[GZ_CURVE_POINTS]);

#endif
