// Area and centre of mass.
#ifndef GZ_MASS_H
#define GZ_MASS_H

#include "../shape/shape.h"

typedef struct {
  double area; // infinite for a half-plane, and 0 for a thin shape
  GzVec center;
} GzMass;

// What the parts of a group share counts once.
GzMass gzMass(const GzShape *shape);

#endif
