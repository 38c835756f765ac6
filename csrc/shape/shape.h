// What a shape is.
#ifndef GZ_SHAPE_H
#define GZ_SHAPE_H

#include "straight.h"

typedef struct {
  GzExtent extent;
  GzVec points[2]; // a ray's second point is its direction
} GzShape;

GZ_INLINE GzStraight gzStraightOf(const GzShape *shape) {
  GzVec start = shape->points[0], second = shape->points[1];
  return shape->extent == GZ_RAY ? gzRay(start, second)
                                 : (GzStraight){start, {start, second}, shape->extent};
}

#endif
