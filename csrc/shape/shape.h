// What a shape is. It is one block of memory with no pointers, so memcpy clones it:
//   GzShape | posed points | edge boxes | GzPose | points as built | rotation | ring ends
// Queries read only the front of it.
#ifndef GZ_SHAPE_H
#define GZ_SHAPE_H

#include "straight.h"

#define GZ_MAX_POINTS 4000000

// The thirteen types come down to five forms.
typedef enum {
  GZ_FORM_CAPSULE,   // a segment grown by a radius; either may be zero
  GZ_FORM_UNBOUNDED, // a start, then a line's second point, or a direction or normal
  GZ_FORM_ELLIPSE,   // a centre, the direction of its x axis, and its two radii
  GZ_FORM_EDGES,     // edge i joins points i and i + 1; rings are closed, solid on their left
  GZ_FORM_GROUP,     // see group.h
} GzForm;

typedef struct {
  uint8_t type, form;
  uint8_t depth;           // of the tree of edge boxes
  bool solid : 1;          // it has an inside
  bool holed : 1;          // it has several rings
  bool convex : 1;         // as built
  bool simple : 1;         // as built, it is a polygon whose edges meet only their neighbours
  bool strictlyConvex : 1; // a polygon that turns left at every corner, even after the pose's
                           // rounding
  bool axisAligned : 1;    // its points make a box along the axes, perhaps a flat one
  uint32_t count;
  double radius; // an ellipse's larger one
  GzVec points[];
} GzShape;

// A point p as built is posed at position + (p - anchor) turned by the angle.
typedef struct {
  GzVec position, anchor;
  double angle;
} GzPose;

// Room on the stack for the front of a capsule or a box.
typedef union {
  GzShape shape;
  char room[sizeof(GzShape) + 5 * sizeof(GzVec) + sizeof(GzBox)];
} GzSmallShape;

// Node k of the edge tree has the children 2 k and 2 k + 1, and the root is 1. The leaves share
// the edges evenly and in order, so the tree needs no links.
GZ_INLINE const GzBox *gzEdgeBox(const GzShape *shape, uint32_t node) {
  GZ_ASSERT(node > 0 && node < 2u << shape->depth);
  return (const GzBox *)(shape->points + shape->count) + (node - 1);
}

GZ_INLINE bool gzIsLeaf(const GzShape *shape, uint32_t node) { return node >> shape->depth; }

// The edges first to last - 1, and so the points first to last.
typedef struct {
  uint32_t first, last;
} GzRun;

GZ_INLINE GzRun gzShareOf(uint64_t count, uint32_t node) {
  int level = gzHighestBit(node);
  uint64_t place = node - (1u << level);
  return (GzRun){(uint32_t)(place * count >> level), (uint32_t)((place + 1) * count >> level)};
}

GZ_INLINE GzRun gzRunOf(const GzShape *shape, uint32_t node) {
  return gzShareOf(shape->count - 1, node);
}

GZ_INLINE size_t gzFrontSize(const GzShape *shape) {
  size_t boxes = shape->form >= GZ_FORM_EDGES ? ((size_t)2 << shape->depth) - 1 : 0;
  return sizeof *shape + shape->count * sizeof(GzVec) + boxes * sizeof(GzBox);
}

// Segments come in such numbers that their size sets their speed. They do without a stored
// rotation.
GZ_INLINE bool gzKeepsRotation(const GzShape *shape) { return shape->type != GZ_SEGMENT; }

// Without the parts of a group.
GZ_INLINE size_t gzOwnSize(const GzShape *shape) {
  return gzFrontSize(shape) + sizeof(GzPose) + gzKeepsRotation(shape) * sizeof(GzVec) +
         shape->count * (sizeof(GzVec) + (shape->holed ? sizeof(uint32_t) : 0));
}

typedef struct {
  uint32_t count, bytes; // of its parts, and of the whole shape
  struct {
    uint32_t offset;      // of this part, from the start of the shape
    uint32_t inTreeOrder; // the part at this place among the tree's leaves
  } parts[];
} GzGroup;

GZ_INLINE bool gzIsGroup(const GzShape *shape) { return shape->form == GZ_FORM_GROUP; }
GZ_INLINE GzGroup *gzGroupOf(const GzShape *group) {
  return (GzGroup *)((char *)group + gzOwnSize(group));
}
GZ_INLINE size_t gzShapeSize(const GzShape *shape) {
  return gzIsGroup(shape) ? gzGroupOf(shape)->bytes : gzOwnSize(shape);
}

GZ_INLINE GzPose *gzPoseOf(const GzShape *shape) {
  return (GzPose *)((char *)shape + gzFrontSize(shape));
}
GZ_INLINE GzVec *gzBuiltPoints(const GzShape *shape) { return (GzVec *)(gzPoseOf(shape) + 1); }
GZ_INLINE uint32_t *gzRingEnds(const GzShape *shape) {
  return (uint32_t *)(gzBuiltPoints(shape) + shape->count + 1);
}

// The last point of the ring that holds this one. No edge starts there.
GZ_INLINE uint32_t gzRingEnd(const GzShape *shape, uint32_t point) {
  return shape->holed ? gzRingEnds(shape)[point] : shape->count - 1;
}

GZ_INLINE GzVec gzCornerBefore(const GzShape *polygon, uint32_t corner) {
  bool first = corner == 0 || gzRingEnd(polygon, corner - 1) == corner - 1;
  return polygon->points[(first ? gzRingEnd(polygon, corner) : corner) - 1];
}

GZ_INLINE bool gzIsStraight(const GzShape *shape) { return shape->type <= GZ_LINE; }
GZ_INLINE bool gzIsCircle(const GzShape *shape) {
  return shape->form == GZ_FORM_CAPSULE && gzEqual(shape->points[0], shape->points[1]);
}
GZ_INLINE double gzTolerance(const GzShape *shape) {
  return shape->form == GZ_FORM_ELLIPSE ? GZ_ELLIPSE_TOLERANCE * shape->radius : 0;
}

// A straight shape, a capsule's core, or a half-plane's boundary with the solid on its left.
GZ_INLINE GzStraight gzStraightOf(const GzShape *shape) {
  GzVec start = shape->points[0], second = shape->points[1];
  if (shape->type == GZ_RAY) return gzRay(start, second);
  if (shape->type == GZ_HALF_PLANE) return (GzStraight){start, {{0, 0}, gzPerp(second)}, GZ_LINE};
  return (GzStraight){start, {start, second}, shape->type == GZ_LINE ? GZ_LINE : GZ_SEGMENT};
}

// From an ellipse's centre to its farthest point in a direction.
GzVec gzEllipseSupport(const GzVec *ellipse, GzVec direction);

// A vector in the frame where the ellipse is the unit circle.
GZ_INLINE GzVec gzToUnitCircle(const GzVec *ellipse, GzVec v) {
  GzVec turned = gzUnrotate(v, ellipse[1]);
  return gzVec(turned.x / ellipse[2].x, turned.y / ellipse[2].y);
}

// The bounds of an ellipse or an unbounded shape, grown by `margin`.
GzBox gzOtherBounds(const GzShape *shape, double margin);

// A box around all that the shape touches.
GZ_INLINE GzBox gzAabb(const GzShape *shape) {
  if (shape->form >= GZ_FORM_EDGES) return *gzEdgeBox(shape, 1);
  if (shape->form != GZ_FORM_CAPSULE) return gzOtherBounds(shape, 2 * gzTolerance(shape));
  return gzBoxGrow(gzBoxAround(shape->points[0], shape->points[1]), shape->radius);
}

// The tightest box.
GzBox gzBounds(const GzShape *shape);

GZ_INLINE const GzShape *gzSmallCapsule(GzSmallShape *small, GzVec from, GzVec to, double radius) {
  GzShape *shape = &small->shape;
  *shape = (GzShape){.type = radius > 0 ? GZ_CAPSULE : GZ_SEGMENT,
                     .form = GZ_FORM_CAPSULE,
                     .solid = radius > 0,
                     .convex = true,
                     .axisAligned = from.x == to.x || from.y == to.y,
                     .count = 2,
                     .radius = radius};
  shape->points[0] = from;
  shape->points[1] = to;
  return shape;
}

// Like a rectangle, it is still a solid if rounding has made it flat.
const GzShape *gzSmallBox(GzSmallShape *small, GzBox box);

const char *gzTypeName(const GzShape *shape);

#endif
