// A segment, ray or line: the points start + t * direction.
#ifndef GZ_STRAIGHT_H
#define GZ_STRAIGHT_H

#include "../exact/cross.h"

typedef enum {
  GZ_SEGMENT,
  GZ_RAY,
  GZ_LINE,
  GZ_HALF_PLANE,
  GZ_POINT,
  GZ_CIRCLE,
  GZ_CAPSULE,
  GZ_ELLIPSE,
  GZ_RECTANGLE,
  GZ_TRIANGLE,
  GZ_POLYGON,
  GZ_CHAIN,
  GZ_GROUP,
} GzType;

typedef struct {
  GzVec start;
  GzSpan direction; // a segment's runs from its start to its end
  GzType extent;    // GZ_SEGMENT, GZ_RAY or GZ_LINE
} GzStraight;

GZ_INLINE GzStraight gzSegment(GzVec start, GzVec end) {
  return (GzStraight){start, {start, end}, GZ_SEGMENT};
}

GZ_INLINE GzStraight gzRay(GzVec start, GzVec direction) {
  return (GzStraight){start, {{0, 0}, direction}, GZ_RAY};
}

// The ray from a straight shape's start, along it or against it.
GZ_INLINE GzStraight gzRayFrom(const GzStraight *straight, bool backward) {
  return (GzStraight){straight->start,
                      backward ? gzReverseSpan(straight->direction) : straight->direction, GZ_RAY};
}

GZ_INLINE bool gzIsPoint(const GzStraight *straight) {
  return gzEqual(straight->direction.from, straight->direction.to);
}
GZ_INLINE GzVec gzHeading(const GzStraight *straight) { return gzSpanVec(straight->direction); }
GZ_INLINE double gzFirstT(const GzStraight *straight) {
  return straight->extent == GZ_LINE ? -INFINITY : 0;
}
GZ_INLINE double gzLastT(const GzStraight *straight) {
  return straight->extent == GZ_SEGMENT ? 1 : INFINITY;
}

// cross(direction, point - start), with the exact sign.
GZ_INLINE double gzSide(const GzStraight *straight, GzVec point) {
  return gzCross(straight->direction, gzSpan(straight->start, point));
}

// At t = 1 it is the second point given, bit for bit.
GZ_INLINE GzVec gzPointAt(const GzStraight *straight, double t) {
  if (t == 1 && gzEqual(straight->start, straight->direction.from)) return straight->direction.to;
  return gzAlong(straight->start, gzHeading(straight), t);
}

// The t of the nearest point on the unbounded line.
GZ_INLINE double gzProject(const GzStraight *straight, GzVec point) {
  GzVec heading = gzHeading(straight);
  return gzIsZero(heading)
             ? 0
             : gzDot(gzSub(point, straight->start), heading) / gzDot(heading, heading);
}

GZ_INLINE double gzClampT(const GzStraight *straight, double t) {
  return gzClamp(t, gzFirstT(straight), gzLastT(straight));
}

// The t of a point that lies on the line. It is exactly 0 or 1 at a segment's ends.
GZ_INLINE double gzParameterOf(const GzStraight *straight, GzVec point) {
  GzVec heading = gzHeading(straight), offset = gzSub(point, straight->start);
  if (gzIsZero(offset)) return 0;
  return fabs(heading.x) >= fabs(heading.y) ? offset.x / heading.x : offset.y / heading.y;
}

// Infinite on the sides where the shape has no end.
GZ_INLINE GzBox gzStraightBounds(const GzStraight *straight) {
  GzVec start = straight->start;
  if (straight->extent == GZ_SEGMENT) return gzBoxAround(start, straight->direction.to);
  GzVec heading = gzHeading(straight);
  GzVec reach = {heading.x == 0 ? 0 : heading.x * INFINITY,
                 heading.y == 0 ? 0 : heading.y * INFINITY};
  return gzBoxAround(straight->extent == GZ_RAY ? start : gzSub(start, reach), gzAdd(start, reach));
}

#endif
