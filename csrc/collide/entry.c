// Conservative advancement with rotation (Mirtich, 1996), on second-order bounds.
//
// Along a fixed normal, each corner's height is at least a parabola in time. So it is along a
// normal that turns with a, for the corners of b. Either bound is safe, and the longer step is
// taken. That converges quadratically, and passes a near miss in a few steps.
#include "entry.h"
#include "../base/trig.h"

// A graze takes a few dozen steps. Only rounding, at sizes far apart, uses these up, and then it is
// a hit.
enum { MOST_STEPS = 512, MOST_STEPS_PER_RADIAN = 256 };

GzConvexPiece gzTurnedPiece(const GzConvexPiece *piece, const GzTurningMotion *path, double t,
                            GzVec points[GZ_MOST_CORNERS]) {
  GzVec corners[4], rotation = t == 0 ? gzVec(1, 0) : gzQuickRotation(t * path->turn);
  GzConvex convex = gzConvexOfPiece(piece, corners);
  GZ_ASSERT(convex.count <= GZ_MOST_CORNERS);
  for (uint32_t i = 0; i < convex.count; i++)
    points[i] = gzRotate(gzSub(convex.points[i], path->pivot), rotation);
  if (convex.ellipse) {
    points[1] = gzRotate(convex.points[1], rotation);
    points[2] = convex.points[2];
  }
  GzConvexPiece turned = *piece;
  turned.points = points;
  turned.axisAligned = false;
  return turned;
}

// When height + rate * t - pull * t^2 / 2 first reaches 0.
GZ_INLINE double timeToFall(double height, double rate, double pull) {
  double root = sqrt(rate * rate + 2 * pull * height);
  return rate < 0 ? 2 * height / (root - rate) : pull > 0 ? (rate + root) / pull : INFINITY;
}

// The points of `turning` go round `center` at this rate, and drift. Gives how long they all stay
// above the plane that is `room` below the lowest.
static double safeStep(const GzConvex *turning, GzVec center, GzVec normal, double room,
                       double spin, double drift, double extraPull) {
  GzVec lowest = turning->ellipse ? gzSupportPoint(turning, gzNegate(normal))
                                  : turning->points[gzSupportCorner(turning, gzNegate(normal))];
  double step = INFINITY, curve = turning->ellipse
                                      ? turning->radius * turning->radius /
                                            gzMin(turning->points[2].x, turning->points[2].y)
                                      : 0;
  for (uint32_t i = 0; i < (turning->ellipse ? 1 : turning->count); i++) {
    GzVec point = turning->ellipse ? lowest : turning->points[i],
          arm = gzSub(turning->points[i], center);
    double pull = spin * spin * (fabs(arm.x) + fabs(arm.y) + curve) + extraPull;
    step = gzMin(step, timeToFall(room + gzMax(gzDot(gzSub(point, lowest), normal), 0),
                                  drift + spin * gzFloatCross(gzSub(point, center), normal), pull));
  }
  if (!turning->ellipse) return step;
  double fastest = fabs(spin) * (gzLength(gzSub(turning->points[0], center)) + turning->radius);
  return gzMax(step, timeToFall(room, drift - fastest, extraPull));
}

bool gzFindTurningEntry(const GzConvexPiece *a, const GzConvexPiece *b, const GzTurningMotion *path,
                        double level, double tolerance, double limit, GzEntry *entry) {
  GzVec corners[2][4], points[GZ_MOST_CORNERS];
  GzConvex still = gzConvexOfPiece(b, corners[1]);
  double t = 0, spin = path->turn, speed = gzLength(path->motion);
  for (int step = 0; t <= limit; step++) {
    GzConvexPiece turned = gzTurnedPiece(a, path, t, points);
    GzConvex moving = gzConvexOfPiece(&turned, corners[0]);
    GzVec pivot = gzAlong(path->pivot, path->motion, t);
    GzSeparation separation = gzSeparation(&moving, &still, pivot);
    if (step == 0) entry->start = separation.distance;
    double room = separation.distance - level, drift = gzDot(path->motion, separation.normal);
    if (room <= tolerance || step > MOST_STEPS + MOST_STEPS_PER_RADIAN * fabs(spin) * t) {
      *entry = (GzEntry){t, t, entry->start, separation.normal};
      return true;
    }
    room -= tolerance / 2;
    double fixed = safeStep(&moving, gzVec(0, 0), separation.normal, room, spin, drift, 0);
    if (t + fixed > limit) return false;
    t += gzMax(fixed, safeStep(&still, pivot, gzNegate(separation.normal), room, -spin, drift,
                               fabs(spin) * speed * (2 + fabs(spin) * (limit - t))));
  }
  return false;
}
