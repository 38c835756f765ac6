// Cuts an open path where it enters and leaves a region.
#ifndef GZ_CLIP_PATH_H
#define GZ_CLIP_PATH_H

#include "overlay.h"

// Fills the points and ring sizes of two results: with the stretches of a segment or chain that are
// within the parts, and with those outside. After each stretch comes one spare place, which its
// size counts.
void gzClipPath(GzJob *job, const GzShape *path, const GzOperands *parts, double tolerance,
                GzPolygons results[2]);

#endif
