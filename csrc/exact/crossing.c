// The point is a.from + (a.to - a.from) * along / area, so a comparison has degree three.
#include "crossing.h"
#include "vector.h"

GzCrossingPoint gzCrossingOf(GzSpan a, GzSpan b) {
  GzVec way = gzScale(gzSpanVec(a), gzCross(gzSpan(a.from, b.from), b) / gzCross(a, b)),
        point = gzAdd(a.from, way);
  GzBox near = gzBoxGrow((GzBox){point, point},
                         GZ_CROSSING_ERROR * gzMaxAbs(way) + GZ_POINT_ERROR * gzMaxAbs(point)),
        ofA = gzBoxAround(a.from, a.to), ofB = gzBoxAround(b.from, b.to);
  return (GzCrossingPoint){
      a,
      b,
      point,
      {gzUpper(near.min, gzUpper(ofA.min, ofB.min)), gzLower(near.max, gzLower(ofA.max, ofB.max))}};
}

int gzCompareCrossingPrecisely(const GzCrossingPoint *point, int axis, double value) {
  double areaTerms[GZ_CROSS_TERMS], alongTerms[GZ_CROSS_TERMS], terms[8 * GZ_CROSS_TERMS],
      difference[2];
  double from = gzCoordinate(point->a.from, axis), to = gzCoordinate(point->a.to, axis);
  GzExact area = {areaTerms, 0}, along = {alongTerms, 0}, sum = {terms, 0};
  gzAddExactCross(&area, point->a, point->b, gzVec(0, 0));
  gzAddExactCross(&along, gzSpan(point->a.from, point->b.from), point->b, gzVec(0, 0));
  gzExactAddProduct(&sum, 1, gzExactDifference(difference, from, value), area);
  gzExactAddProduct(&sum, 1, gzExactDifference(difference, to, from), along);
  return gzSign(gzExactValue(sum)) * gzSign(gzExactValue(area));
}
