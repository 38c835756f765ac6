#include "fast.h"

#include "../collide/contain.h"
#include "../collide/distance.h"
#include "../collide/overlap.h"
#include "../collide/penetration.h"
#include "../collide/ray_cast.h"
#include "../collide/sweep.h"
#include "../shape/pose.h"

// Added to the kind when there is a point.
enum { FOUND = 4 };

static int solve(const GzStraight *a, const GzStraight *b, double *io) {
  GzCrossing crossing;
  if (!gzSolve(a, b, &crossing)) return (int)crossing.kind;
  gzFastWrite(io, crossing.point);
  gzFastWrite(io + 2, gzVec(crossing.t, crossing.s));
  return FOUND + (int)crossing.kind;
}

GZ_FAST(intersects) {
  const GzShape *first = a, *second = b;
  bool segments = first->type == GZ_SEGMENT && second->type == GZ_SEGMENT;
  return segments ? gzSegmentsMeet(first->points, second->points) : gzIntersects(a, b);
}

GZ_FAST(intersect) {
  if (!gzIsStraight(a) || !gzIsStraight(b)) return GZ_FAST_REFUSED;
  GzStraight first = gzStraightOf(a), second = gzStraightOf(b);
  return solve(&first, &second, io);
}

GZ_FAST(intersectNumbers) {
  GzVec ends[4];
  if (!gzFastRead(io, ends, 4)) return GZ_FAST_REFUSED;
  GzStraight first = gzSegment(ends[0], ends[1]), second = gzSegment(ends[2], ends[3]);
  return solve(&first, &second, io);
}

GZ_FAST(set) {
  GzShape *shape = a;
  GzVec points[2];
  if (!gzIsStraight(shape) || !gzFastRead(io, points, 2)) return GZ_FAST_REFUSED;
  GzShapeDef def = gzDefinePair(shape->type, points[0], points[1], 0);
  if (gzLacksDirection(&def)) return GZ_FAST_REFUSED;
  gzBuildShape(&def, shape);
  return 0;
}

GZ_FAST(containsPoint) {
  GzVec point;
  return gzFastRead(io, &point, 1) ? GZ_OUTSIDE - gzLocate(a, point) : GZ_FAST_REFUSED;
}

GZ_FAST(distance) {
  GzNearest nearest = gzDistance(a, b);
  return gzFastWriteHit(io, &(GzHit){nearest.onA, nearest.onB, nearest.distance});
}

GZ_FAST(penetration) {
  GzSeparation separation;
  if (gzSpareSize(a, b) > 0) return gzIntersects(a, b) ? GZ_FAST_REFUSED : 0;
  return gzPenetration(a, b, NULL, &separation) &&
         gzFastWriteHit(io, &(GzHit){{0, 0}, separation.normal, -separation.distance});
}

GZ_FAST(sweep) {
  GzVec motion;
  GzHit hit;
  if (!gzFastRead(io, &motion, 1) || (gzSpareSize(a, b) > 0 && gzIntersects(a, b)))
    return GZ_FAST_REFUSED;
  return gzSweep(a, b, motion, NULL, &hit) && gzFastWriteHit(io, &hit);
}

GZ_FAST(rayCast) {
  GzVec ends[2];
  GzHit hit;
  if (!gzFastRead(io, ends, 2)) return GZ_FAST_REFUSED;
  return gzRayCast(a, ends[0], ends[1], &hit) && gzFastWriteHit(io, &hit);
}

static int place(GzShape *shape, GzVec from, const double *io) {
  GzVec step;
  return !gzFastRead(io, &step, 1) || gzSetPose(shape, gzAdd(from, step), gzPoseOf(shape)->angle)
             ? GZ_FAST_REFUSED
             : 0;
}

GZ_FAST(setPosition) { return place(a, gzVec(0, 0), io); }
GZ_FAST(translate) { return place(a, gzPoseOf(a)->position, io); }

GZ_FAST(setAngle) {
  return !gzInRange(io[0]) || gzSetPose(a, gzPoseOf(a)->position, gzFlush(io[0])) ? GZ_FAST_REFUSED
                                                                                  : 0;
}

GZ_FAST(getPosition) {
  gzFastWrite(io, gzPoseOf(a)->position);
  return 0;
}

const GzFastCall gzFastShapeCalls[] = {
    {"intersects", intersects},
    {"intersect", intersect},
    {"intersectNumbers", intersectNumbers},
    {"set", set},
    {"containsPoint", containsPoint},
    {"distance", distance},
    {"penetration", penetration},
    {"sweep", sweep},
    {"rayCast", rayCast},
    {"setPosition", setPosition},
    {"translate", translate},
    {"setAngle", setAngle},
    {"getPosition", getPosition},
    {NULL, NULL},
};
