// The commonest pairs with a radius, in plain arithmetic. Each says when it is
// too near a tie to be sure, and the general routines then decide.
#ifndef GZ_ROUND_H
#define GZ_ROUND_H

#include "../base/duo.h"
#include "minkowski.h"
#include "separation.h"

// Both ends of one segment, against another.
typedef struct {
  GzDuo parts;   // how far along the other each one's nearest point is, from 0 to 1
  GzDuo squares; // of their distances from it
  GzDuo sides;   // cross products, positive on its left
  GzDuo reaches; // how far they are from its start, along an axis
} GzEndsAgainst;

GZ_INLINE GzEndsAgainst gzEndsAgainst(const GzVec ends[2], const GzVec other[2]) {
  GzVec along = gzSub(other[1], other[0]);
  GzDuo first = gzDuoSub(gzDuoLoad(ends), gzDuoLoad(other)),
        second = gzDuoSub(gzDuoLoad(ends + 1), gzDuoLoad(other)), x = gzDuoFirsts(first, second),
        y = gzDuoSeconds(first, second), alongX = gzDuoBoth(along.x), alongY = gzDuoBoth(along.y),
        parts = gzDuoMul(gzDuoAdd(gzDuoMul(x, alongX), gzDuoMul(y, alongY)),
                         gzDuoBoth(1 / gzDot(along, along)));
  parts = gzDuoMin(gzDuoMax(parts, gzDuoBoth(0)), gzDuoBoth(1));
  GzDuo offX = gzDuoSub(x, gzDuoMul(parts, alongX)), offY = gzDuoSub(y, gzDuoMul(parts, alongY));
  return (GzEndsAgainst){parts, gzDuoAdd(gzDuoMul(offX, offX), gzDuoMul(offY, offY)),
                         gzDuoSub(gzDuoMul(alongX, y), gzDuoMul(alongY, x)),
                         gzDuoMax(gzDuoAbs(x), gzDuoAbs(y))};
}

// It is exact at either end, and along an axis.
GZ_INLINE GzVec gzBetween(const GzVec ends[2], double part) {
  int second = part > 0.5;
  return gzAlong(ends[second], gzSub(ends[1], ends[0]), part - second);
}

GZ_INLINE bool gzAreCapsules(const GzShape *a, const GzShape *b) {
  return a->form == GZ_FORM_CAPSULE && b->form == GZ_FORM_CAPSULE && a->radius + b->radius > 0 &&
         !gzIsCircle(a) && !gzIsCircle(b);
}

typedef struct {
  GzEndsAgainst ofA, ofB;
  double squared; // the distance between the cores, unless they cross
  double size;    // of the two together
  bool cross;
} GzCores;

// Cores that do not cross are nearest at an end of one. Cores that cross with an end so near the
// other's line that its side is unsure also have an end that near the other core, and so need not
// count as crossing.
GZ_INLINE GzCores gzCoresOf(const GzShape *a, const GzShape *b) {
  GzCores cores = {.ofA = gzEndsAgainst(a->points, b->points),
                   .ofB = gzEndsAgainst(b->points, a->points)};
  GzVec squares = gzDuoValues(gzDuoMin(cores.ofA.squares, cores.ofB.squares));
  GzVec reaches = gzDuoValues(gzDuoAdd(cores.ofA.reaches, cores.ofB.reaches));
  cores.squared = gzMin(squares.x, squares.y);
  cores.size = reaches.x + reaches.y + (a->radius + b->radius);
  GzDuo firsts = gzDuoFirsts(cores.ofA.sides, cores.ofB.sides),
        seconds = gzDuoSeconds(cores.ofA.sides, cores.ofB.sides);
  double error = GZ_CROSS_ERROR * cores.size * cores.size;
  cores.cross = (gzDuoLess(gzDuoMin(firsts, seconds), gzDuoBoth(-error)) &
                 gzDuoLess(gzDuoBoth(error), gzDuoMax(firsts, seconds))) == 3;
  return cores;
}

GZ_INLINE bool gzIsNearTie(const GzCores *cores, double radius) {
  return fabs(cores->squared - radius * radius) <=
         GZ_VERDICT_IS_SURE * cores->size * (radius + GZ_VERDICT_IS_SURE * cores->size);
}

// As gzConvexNearest. Cores that are nearly parallel have many nearest points, and are left to
// that.
GZ_INLINE bool gzCapsulesNearestQuickly(const GzShape *a, const GzShape *b, GzNearest *nearest) {
  GzCores cores = gzCoresOf(a, b);
  GzVec ofA = gzDuoValues(cores.ofA.squares), ofB = gzDuoValues(cores.ofB.squares),
        sides = gzDuoValues(cores.ofA.sides), partsOfB = gzDuoValues(cores.ofA.parts),
        partsOfA = gzDuoValues(cores.ofB.parts);
  double radius = a->radius + b->radius, margin = GZ_VERDICT_IS_SURE * cores.size,
         apart = sqrt(cores.squared);
  if (gzIsNearTie(&cores, radius) | (apart <= margin) |
      (fabs(sides.x - sides.y) <= margin * cores.size))
    return false;
  if (cores.cross) {
    GzVec crossing = gzBetween(a->points, sides.x / (sides.x - sides.y));
    *nearest = (GzNearest){0, crossing, crossing};
    return true;
  }
  bool endOfB = gzMin(ofB.x, ofB.y) < gzMin(ofA.x, ofA.y),
       second = endOfB ? ofB.y < ofB.x : ofA.y < ofA.x;
  GzVec onA = endOfB ? gzBetween(a->points, gzCoordinate(partsOfA, second)) : a->points[second],
        onB = endOfB ? b->points[second] : gzBetween(b->points, gzCoordinate(partsOfB, second)),
        toward = gzScale(gzSub(onB, onA), 1 / gzMax(apart, radius));
  onA = gzAlong(onA, toward, a->radius);
  *nearest = apart > radius ? (GzNearest){apart - radius, onA, gzAlong(onB, toward, -b->radius)}
                            : (GzNearest){0, onA, onA};
  return true;
}

GZ_INLINE bool gzAreCircleAndPolygon(const GzShape *a, const GzShape *b) {
  return a->type == GZ_CIRCLE && b->strictlyConvex && !b->axisAligned && b->depth <= 1;
}

// From a convex polygon to a circle, or just some distance above 0 if they are apart. The nearest
// point to the centre is on the edge whose line it is farthest beyond. False if the circle, or its
// centre, is too near to touching.
GZ_INLINE bool gzSeparateCircle(const GzShape *circle, const GzShape *polygon,
                                GzSeparation *separation) {
  const GzVec *points = polygon->points, center = circle->points[0];
  GzBox box = *gzEdgeBox(polygon, 1);
  separation->distance = INFINITY;
  if (!gzBoxesMeet(box, gzBoxGrow((GzBox){center, center}, circle->radius))) return true;
  double margin = GZ_VERDICT_IS_SURE *
                  (box.max.x - box.min.x + (box.max.y - box.min.y) + circle->radius),
         reach = circle->radius + margin, most = -INFINITY;
  uint32_t best = 0;
  for (uint32_t i = 0; i + 1 < polygon->count; i++) {
    GzVec along = gzSub(points[i + 1], points[i]);
    double cross = gzFloatCross(gzSub(center, points[i]), along);
    if (cross < 0 && most > 0) continue;
    double square = cross * fabs(cross) / gzDot(along, along);
    if (square > reach * reach) return true;
    if (square > most) most = square, best = i;
  }
  GzVec along = gzSub(points[best + 1], points[best]), offset = gzSub(center, points[best]),
        past = gzSub(center, points[best + 1]);
  if (most > 0 && (gzDot(offset, along) < 0 || gzDot(past, along) > 0)) {
    *separation = gzPointSeparation(gzDot(offset, along) < 0 ? offset : past);
  } else {
    separation->normal = gzOutwardNormal(along);
    separation->distance = gzDot(offset, separation->normal);
  }
  separation->distance -= circle->radius;
  return fabs(most) > margin * margin && fabs(separation->distance) > margin;
}

#endif
