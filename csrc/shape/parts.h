// A shape as its parts: the edges of a polygon or chain, or else the one rod, line or oval that it
// is. Queries are written for parts, and walk only those near where they look.
#ifndef GZ_PARTS_H
#define GZ_PARTS_H

#include "shape.h"

typedef struct {
  GzStraight core;
  double radius;
  const GzShape *oval; // if set, the core and radius are only a circle around it
} GzPart;

// A region to look in: a box, narrowed to a band along a line.
typedef struct {
  GzBox bounds;
  GzVec origin, heading;
  double width; // the most that |cross(heading, point - origin)| can be
} GzProbe;

typedef struct {
  const GzShape *shape;
  GzProbe probe; // may be narrowed on the way
  GzRun run;     // what is left of the current leaf
  uint32_t edge; // of the latest part
  uint32_t waiting, nodes[24];
} GzWalk;

GZ_INLINE GzPart gzEdgePart(const GzShape *shape, uint32_t edge) {
  return (GzPart){gzSegment(shape->points[edge], shape->points[edge + 1]), 0, NULL};
}

// The part of a shape that is not made of edges.
GZ_INLINE GzPart gzWholePart(const GzShape *shape) {
  if (shape->form != GZ_OVAL) return (GzPart){gzStraightOf(shape), shape->radius, NULL};
  return (GzPart){gzSegment(shape->points[0], shape->points[0]),
                  shape->radius + 2 * gzTolerance(shape), shape};
}

GZ_INLINE GzBox gzPartCover(const GzPart *part) {
  return part->oval ? gzCover(part->oval) : gzBoxGrow(gzStraightBounds(&part->core), part->radius);
}

GZ_INLINE GzProbe gzProbeBox(GzBox box) { return (GzProbe){box, {0, 0}, {0, 0}, 0}; }

GZ_INLINE GzProbe gzProbePart(const GzPart *part) {
  GzVec heading = gzHeading(&part->core);
  return (GzProbe){gzPartCover(part), part->core.start, heading,
                   part->radius * (fabs(heading.x) + fabs(heading.y))};
}

GZ_INLINE GzProbe gzProbePath(const GzStraight *path) {
  return gzProbePart(&(GzPart){*path, 0, NULL});
}

// All that a box passes over as it moves.
GZ_INLINE GzProbe gzProbeSweep(GzBox box, GzVec motion) {
  double rounding = 0x1p-50 * (gzBoxMagnitude(box) + gzMagnitude(motion));
  if (isinf(rounding)) return gzProbeBox(gzEverywhere());
  GzVec half = gzScale(gzBoxSize(gzBoxGrow(box, rounding)), 0.5);
  return (GzProbe){gzBoxGrow(gzBoxUnion(box, gzBoxShift(box, motion)), rounding), gzBoxCenter(box),
                   motion, fabs(motion.x) * half.y + fabs(motion.y) * half.x};
}

// It may say yes to a near miss, but never no to a touch.
GZ_INLINE bool gzProbeMeets(const GzProbe *probe, GzBox box) {
  GzVec low = gzSub(box.min, probe->origin), high = gzSub(box.max, probe->origin),
        heading = probe->heading;
  GzBox terms = gzBoxAround(gzVec(heading.y * low.x, heading.x * low.y),
                            gzVec(heading.y * high.x, heading.x * high.y));
  double width = probe->width + 0x1p-49 * (probe->width + gzBoxMagnitude(terms));
  return gzBoxesMeet(probe->bounds, box) & (terms.min.y - terms.max.x <= width) &
         (terms.min.x - terms.max.y <= width);
}

GZ_INLINE void gzStartWalk(GzWalk *walk, const GzShape *shape, GzProbe probe) {
  walk->shape = shape;
  walk->probe = probe;
  walk->run = (GzRun){0, 0};
  walk->edge = 0;
  walk->waiting = walk->nodes[0] = 1;
}

// Moves on to the next leaf of edges that the probe meets, roughly in order along its heading.
bool gzNextRun(GzWalk *walk);
bool gzNextPart(GzWalk *walk, GzPart *part);

#endif
