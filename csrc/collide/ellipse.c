// Most questions about an ellipse are settled in the frame where it is the unit circle.
#include "ellipse.h"
#include "ellipse_separation.h"

static double smallerRadius(const GzShape *ellipse) {
  return gzMin(ellipse->points[2].x, ellipse->points[2].y);
}

GzNearest gzEllipseNearest(const GzShape *ellipse, const GzPiece *piece) {
  GzVec center = ellipse->points[0], ends[2];
  GzConvex a = gzConvexOf(ellipse), b = gzClipPiece(piece, center, 4 * ellipse->radius, ends);
  GzSeparation separation = gzEllipseSeparation(&a, &b, gzVec(0, 0));
  GzVec onEllipse = gzEllipseContact(&a, &b, gzVec(0, 0), separation.normal);
  return (GzNearest){separation.distance, onEllipse,
                     gzAlong(onEllipse, separation.normal, -separation.distance)};
}

double gzEllipseSide(const GzShape *ellipse, GzVec point) {
  // Mapping to the unit circle shrinks no distance by more than the smaller radius.
  double atLeast =
      (gzLength(gzToUnitCircle(ellipse->points, gzSub(point, ellipse->points[0]))) - 1) *
      smallerRadius(ellipse);
  if (fabs(atLeast) > gzTolerance(ellipse)) return atLeast;
  double distance =
      gzEllipseNearest(ellipse, &(GzPiece){gzSegment(point, point), 0, NULL}).distance;
  return fabs(distance) > gzTolerance(ellipse) ? distance : 0;
}

bool gzEllipseMeets(const GzShape *ellipse, const GzPiece *piece) {
  GzVec center = ellipse->points[0], ends[2];
  GzPiece whole = gzWholePiece(ellipse);
  if (gzCapsuleSide(&piece->core, (GzRadii){whole.radius, piece->radius}, center) > 0) return false;

  // The core's distance from the unit circle settles most cases without a search.
  GzPiece core = {piece->core, 0, NULL};
  gzClipPiece(&core, center, 4 * ellipse->radius, ends);
  GzStraight mapped = gzSegment(gzToUnitCircle(ellipse->points, gzSub(ends[0], center)),
                                gzToUnitCircle(ellipse->points, gzSub(ends[1], center)));
  double beyond =
      gzLength(gzPointAt(&mapped, gzClampT(&mapped, gzProject(&mapped, gzVec(0, 0))))) - 1;
  double tolerance = gzPiecesTolerance(&whole, piece);
  if (beyond * ellipse->radius <= (piece->ellipse ? smallerRadius(piece->ellipse) : piece->radius))
    return true;
  if (beyond * smallerRadius(ellipse) > piece->radius + tolerance) return false;
  return gzEllipseNearest(ellipse, piece).distance <= tolerance;
}

bool gzEnterEllipse(const GzStraight *path, const GzVec *ellipse, double tolerance, GzHit *hit) {
  GzVec heading = gzHeading(path), across = gzUnit(gzPerp(heading));
  double aside = -gzSide(path, ellipse[0]) / gzLength(heading),
         reach = gzDot(gzEllipseSupport(ellipse, across), across);
  bool cuts = reach - fabs(aside) > tolerance;

  // On the unit circle the line passes `offset` from the centre.
  GzVec mapped = gzToUnitCircle(ellipse, heading), along = gzUnit(mapped);
  double offset = gzClamp(aside / reach, -1, 1),
         half = cuts ? sqrt((1 - offset) * (1 + offset)) : 0;
  GzVec onCircle = gzAlong(gzScale(gzPerp(along), offset), along, -half);
  hit->t = (gzDot(gzToUnitCircle(ellipse, gzSub(ellipse[0], path->start)), along) - half) /
           gzLength(mapped);
  hit->point = gzAlong(path->start, heading, hit->t);
  hit->normal =
      gzRotate(gzUnit(gzVec(onCircle.x * ellipse[2].y, onCircle.y * ellipse[2].x)), ellipse[1]);
  if (gzIsZero(hit->normal)) hit->normal = across;
  return cuts;
}
