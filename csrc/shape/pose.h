// Placing a shape. Every pose starts from the points as built, so error never accumulates.
#ifndef GZ_POSE_H
#define GZ_POSE_H

#include "shape.h"

// These say why the change cannot be made, leaving the shape as it was, or give NULL.
const char *gzCheckPose(const GzShape *shape, GzVec position, double angle);
const char *gzSetPose(GzShape *shape, GzVec position, double angle);
const char *gzSetAnchor(GzShape *shape, GzVec position);

// Works out the posed points, and all that follows from them.
void gzApplyPose(GzShape *shape, GzPose pose, GzVec rotation);

// Works out what follows from the posed points.
void gzRefit(GzShape *shape);

// Copies a part as a shape of its own, posed where it is.
void gzCopyPart(const GzShape *shape, uint32_t index, GzShape *copy);

// Puts the points of `copy`, a clone of `shape`, at the shape's plus `shift`.
void gzShiftCopy(GzShape *copy, const GzShape *shape, GzVec shift);

#endif
