#include "oval.h"
#include "gap.h"

static double smallerRadius(const GzShape *oval) {
  return gzMin(oval->points[2].x, oval->points[2].y);
}

GzNearest gzOvalNearest(const GzShape *oval, const GzPart *part) {
  GzVec center = oval->points[0], ends[2];
  GzHull a = gzHullOf(oval), b = gzPartHull(part, center, 4 * oval->radius, ends);
  GzGap gap = gzOvalGap(&a, &b, gzVec(0, 0));
  GzVec onOval = gzOvalContact(&a, &b, gzVec(0, 0), gap.normal);
  return (GzNearest){gap.width, onOval, gzAlong(onOval, gap.normal, -gap.width)};
}

double gzOvalSide(const GzShape *oval, GzVec point) {
  // Mapping to the unit circle shrinks no distance by more than the smaller radius.
  double atLeast = (gzLength(gzToUnitCircle(oval->points, gzSub(point, oval->points[0]))) - 1) *
                   smallerRadius(oval);
  if (fabs(atLeast) > gzTolerance(oval)) return atLeast;
  double distance = gzOvalNearest(oval, &(GzPart){gzSegment(point, point), 0, NULL}).distance;
  return fabs(distance) > gzTolerance(oval) ? distance : 0;
}

bool gzOvalMeets(const GzShape *oval, const GzPart *part) {
  GzVec center = oval->points[0], ends[2];
  GzPart whole = gzWholePart(oval);
  if (gzRodSide(&part->core, (GzRadii){whole.radius, part->radius}, center) > 0) return false;

  // The core's distance from the unit circle settles most cases without a search.
  GzPart core = {part->core, 0, NULL};
  gzPartHull(&core, center, 4 * oval->radius, ends);
  GzStraight mapped = gzSegment(gzToUnitCircle(oval->points, gzSub(ends[0], center)),
                                gzToUnitCircle(oval->points, gzSub(ends[1], center)));
  double beyond =
      gzLength(gzPointAt(&mapped, gzClampT(&mapped, gzProject(&mapped, gzVec(0, 0))))) - 1;
  double tolerance = gzPartsTolerance(&whole, part);
  if (beyond * oval->radius <= (part->oval ? smallerRadius(part->oval) : part->radius)) return true;
  if (beyond * smallerRadius(oval) > part->radius + tolerance) return false;
  return gzOvalNearest(oval, part).distance <= tolerance;
}

bool gzEnterOval(const GzStraight *path, const GzVec *oval, double tolerance, GzHit *hit) {
  GzVec heading = gzHeading(path), across = gzUnit(gzPerp(heading));
  double aside = -gzSide(path, oval[0]) / gzLength(heading),
         reach = gzDot(gzOvalReach(oval, across), across);
  bool cuts = reach - fabs(aside) > tolerance;

  // On the unit circle the line passes `offset` from the centre.
  GzVec mapped = gzToUnitCircle(oval, heading), along = gzUnit(mapped);
  double offset = gzClamp(aside / reach, -1, 1),
         half = cuts ? sqrt((1 - offset) * (1 + offset)) : 0;
  GzVec onCircle = gzAlong(gzScale(gzPerp(along), offset), along, -half);
  hit->t =
      (gzDot(gzToUnitCircle(oval, gzSub(oval[0], path->start)), along) - half) / gzLength(mapped);
  hit->point = gzAlong(path->start, heading, hit->t);
  hit->normal = gzRotate(gzUnit(gzVec(onCircle.x * oval[2].y, onCircle.y * oval[2].x)), oval[1]);
  if (gzIsZero(hit->normal)) hit->normal = across;
  return cuts;
}
