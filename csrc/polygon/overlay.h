// The operations that give polygons.
#ifndef GZ_OVERLAY_H
#define GZ_OVERLAY_H

#include "contour.h"
#include "rings.h"

// A bounded shape that is no group. Each operand is the union of its own.
typedef struct {
  const GzShape *shape;
  int operand;
} GzOperandPart;

typedef GZ_ARRAY(GzOperandPart) GzOperands;

typedef struct {
  GzRule rule;
  GzRounding rounding;
  double tolerance; // for curves, or 0 for the default
} GzOperation;

void gzCombine(GzJob *job, const GzOperands *parts, GzOperation operation, GzPolygons *result);

void gzFillEdges(GzJob *job, GzEdges *edges, GzRule rule, GzPolygons *result);

// These take one operand.
void gzOffset(GzJob *job, const GzOperands *parts, GzContourStyle style, GzPolygons *result);
// What is on the left of a line, and what is on its right.
void gzSplit(GzJob *job, const GzOperands *parts, const GzStraight *line, GzPolygons results[2]);

#endif
