// A shape as its pieces: the edges of a polygon or chain, or else the one capsule, line or ellipse
// that it is. Queries are written for pieces, and walk only those near where they look.
#ifndef GZ_PIECES_H
#define GZ_PIECES_H

#include "shape.h"

typedef struct {
  GzStraight core;
  double radius;
  const GzShape *ellipse; // if set, the core and radius are only a circle around it
} GzPiece;

// A region to look in: a box, narrowed to a band along a line.
typedef struct {
  GzBox bounds;
  GzVec origin, heading;
  double width; // the most that |cross(heading, point - origin)| can be
} GzRegion;

typedef struct {
  const GzShape *shape;
  GzRegion region; // may be narrowed on the way
  GzRun run;       // what is left of the current leaf
  uint32_t edge;   // of the latest piece
  uint32_t waiting, nodes[24];
} GzPieceIterator;

GZ_INLINE GzPiece gzEdgePiece(const GzShape *shape, uint32_t edge) {
  return (GzPiece){gzSegment(shape->points[edge], shape->points[edge + 1]), 0, NULL};
}

// The piece of a shape that is not made of edges.
GZ_INLINE GzPiece gzWholePiece(const GzShape *shape) {
  if (shape->form != GZ_FORM_ELLIPSE) return (GzPiece){gzStraightOf(shape), shape->radius, NULL};
  return (GzPiece){gzSegment(shape->points[0], shape->points[0]),
                   shape->radius + 2 * gzTolerance(shape), shape};
}

GZ_INLINE GzBox gzPieceAabb(const GzPiece *piece) {
  return piece->ellipse ? gzAabb(piece->ellipse)
                        : gzBoxGrow(gzStraightBounds(&piece->core), piece->radius);
}

GZ_INLINE GzRegion gzBoxRegion(GzBox box) { return (GzRegion){box, {0, 0}, {0, 0}, 0}; }

GZ_INLINE GzRegion gzPieceRegion(const GzPiece *piece) {
  GzVec heading = gzHeading(&piece->core);
  return (GzRegion){gzPieceAabb(piece), piece->core.start, heading,
                    piece->radius * (fabs(heading.x) + fabs(heading.y))};
}

GZ_INLINE GzRegion gzPathRegion(const GzStraight *path) {
  return gzPieceRegion(&(GzPiece){*path, 0, NULL});
}

// All that a box passes over as it moves.
GZ_INLINE GzRegion gzSweptRegion(GzBox box, GzVec motion) {
  double rounding = GZ_BOX_ERROR * (gzBoxMaxAbs(box) + gzMaxAbs(motion));
  if (isinf(rounding)) return gzBoxRegion(gzEverywhere());
  GzVec half = gzScale(gzBoxSize(gzBoxGrow(box, rounding)), 0.5);
  return (GzRegion){gzBoxGrow(gzBoxUnion(box, gzBoxShift(box, motion)), rounding), gzBoxCenter(box),
                    motion, fabs(motion.x) * half.y + fabs(motion.y) * half.x};
}

// It may say yes to a near miss, but never no to a touch.
GZ_INLINE bool gzRegionMeets(const GzRegion *region, GzBox box) {
  GzVec low = gzSub(box.min, region->origin), high = gzSub(box.max, region->origin),
        heading = region->heading;
  GzBox terms = gzBoxAround(gzVec(heading.y * low.x, heading.x * low.y),
                            gzVec(heading.y * high.x, heading.x * high.y));
  double width = region->width + GZ_CROSS_ERROR * (region->width + gzBoxMaxAbs(terms));
  return gzBoxesMeet(region->bounds, box) & (terms.min.y - terms.max.x <= width) &
         (terms.min.x - terms.max.y <= width);
}

GZ_INLINE void gzIteratePieces(GzPieceIterator *it, const GzShape *shape, GzRegion region) {
  it->shape = shape;
  it->region = region;
  it->run = (GzRun){0, 0};
  it->edge = 0;
  it->waiting = it->nodes[0] = 1;
}

// Moves on to the next leaf of edges that the region meets, roughly in order along its heading.
bool gzNextRun(GzPieceIterator *it);
bool gzNextPiece(GzPieceIterator *it, GzPiece *piece);

#endif
