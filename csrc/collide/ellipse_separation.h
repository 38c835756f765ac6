// The separation of two convex shapes when either is an ellipse.
#ifndef GZ_ELLIPSE_SEPARATION_H
#define GZ_ELLIPSE_SEPARATION_H

#include "convex.h"

GzSeparation gzEllipseSeparation(const GzConvex *a, const GzConvex *b, GzVec shift);
// The point of the ellipse a that is nearest to b, given the separation's normal.
GzVec gzEllipseContact(const GzConvex *a, const GzConvex *b, GzVec shift, GzVec normal);

#endif
