// Segments, rays and lines.
#include "plain.h"

#include "../collide/clip.h"

// These read a shape that is an argument, or refuse the call.
GZ_INLINE bool readStraight(GzCall *call, int argument, GzStraight *straight) {
  const GzShape *shape = call->shapes[argument - 1];
  if (!gzIsStraight(shape))
    return !gzRefuse(call, argument, "segment, ray or line expected, got %s", gzTypeName(shape));
  *straight = gzStraightOf(shape);
  return true;
}

GZ_INLINE bool readSegment(GzCall *call, GzStraight *segment) {
  const GzShape *shape = call->shapes[0];
  return shape->type == GZ_SEGMENT
             ? readStraight(call, 1, segment)
             : !gzRefuse(call, 1, "segment expected, got %s", gzTypeName(shape));
}

GZ_PLAIN(set, "snnnn", "", NULL) {
  GzStraight old;
  if (!readStraight(call, 1, &old)) return GZ_REFUSED;
  GzShapeDef def =
      gzDefinePair(call->shapes[0]->type, gzPointArgument(call, 0), gzPointArgument(call, 2), 0);
  const char *fault = gzLacksDirection(&def);
  if (fault) return gzRefuse(call, 4, fault, NULL);
  gzBuildShape(&def, call->shapes[0]);
  return 0;
}

GZ_PLAIN(unpack, "s", "nnnn", NULL) {
  GzStraight straight;
  if (!readStraight(call, 1, &straight)) return GZ_REFUSED;
  gzGiveVec(call, straight.start);
  gzGiveVec(call, straight.direction.to);
  return 0;
}

GZ_PLAIN(getLength, "s", "n", NULL) {
  GzStraight segment;
  if (!readSegment(call, &segment)) return GZ_REFUSED;
  gzGive(call, gzLength(gzHeading(&segment)));
  return 0;
}

GZ_PLAIN(pointAt, "sn", "nn", NULL) {
  GzStraight straight;
  if (!readStraight(call, 1, &straight)) return GZ_REFUSED;
  gzGiveVec(call, gzPointAt(&straight, call->numbers[0]));
  return 0;
}

GZ_PLAIN(side, "snn", "k", NULL) {
  GzStraight straight;
  if (!readStraight(call, 1, &straight)) return GZ_REFUSED;
  gzGive(call, gzSign(gzSide(&straight, gzPointArgument(call, 0))));
  return 0;
}

GZ_PLAIN(classify, "ss", "K", NULL) {
  GzStraight a, b;
  if (!readStraight(call, 1, &a) || !readStraight(call, 2, &b)) return GZ_REFUSED;
  GzCrossing crossing;
  gzSolve(&a, &b, &crossing);
  gzGive(call, crossing.kind);
  return 0;
}

GZ_INLINE int giveCrossing(GzCall *call, const GzStraight *a, const GzStraight *b) {
  GzCrossing crossing;
  bool found = gzSolve(a, b, &crossing);
  if (found) {
    gzGiveVec(call, crossing.point);
    gzGiveVec(call, gzVec(crossing.t, crossing.s));
  }
  gzGive(call, crossing.kind);
  return found;
}

GZ_PLAIN(intersect, "ss", "-K|nnnnK|-|nnn", NULL) {
  GzStraight a;
  if (!readStraight(call, 1, &a)) return GZ_REFUSED;
  if (gzIsStraight(call->shapes[1])) {
    GzStraight b = gzStraightOf(call->shapes[1]);
    return giveCrossing(call, &a, &b);
  }
  GzHit hit;
  if (!gzFirstShared(&a, call->shapes[1], &hit)) return 2;
  gzGiveVec(call, hit.point);
  gzGive(call, hit.t);
  return 3;
}

GZ_PLAIN_AS(intersectNumbers, "intersect", "nnnnnnnn", "-K|nnnnK", NULL) {
  GzStraight a = gzSegment(gzPointArgument(call, 0), gzPointArgument(call, 2)),
             b = gzSegment(gzPointArgument(call, 4), gzPointArgument(call, 6));
  return giveCrossing(call, &a, &b);
}

GZ_PLAIN(clip, "ss", "-|nnnnnn", NULL) {
  GzStraight segment;
  if (!readSegment(call, &segment)) return GZ_REFUSED;
  GzInterval interval;
  if (!gzClip(&segment, call->shapes[1], &interval)) return 0;
  gzGiveVec(call, interval.first);
  gzGiveVec(call, interval.last);
  gzGiveVec(call, gzVec(interval.firstT, interval.lastT));
  return 1;
}

const GzPlainCall *const gzModuleCalls[] = {&intersectNumbers, NULL};
const GzPlainCall *const gzStraightCalls[] = {&set,      &unpack,    &getLength, &pointAt, &side,
                                              &classify, &intersect, &clip,      NULL};
