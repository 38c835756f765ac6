// Clips the edge of each shape that faces the other to their common extent across the normal.
#include "manifold.h"
#include "ellipse_separation.h"

// A shape's farthest corner in a direction, and the flatter of that corner's two edges.
GZ_INLINE GzSpan featureOf(const GzConvex *convex, GzVec direction) {
  uint32_t corner = gzSupportCorner(convex, direction);
  GzVec point = convex->points[corner],
        beside[] = {convex->points[gzCornerBeside(convex, corner, 1)],
                    convex->points[gzCornerBeside(convex, corner, -1)]};
  GzVec next = gzSub(beside[0], point), previous = gzSub(beside[1], point);
  bool steeper = gzDot(next, direction) * fabs(gzFloatCross(previous, direction)) <
                 gzDot(previous, direction) * fabs(gzFloatCross(next, direction));
  return gzSpan(point, beside[steeper]);
}

// A feature in the normal's frame, from an origin: x runs across the normal, and y along it.
typedef struct {
  GzVec start, step;
} Profile;

GZ_INLINE Profile profileOf(GzSpan feature, GzVec origin, GzVec normal) {
  GzVec start = gzSub(feature.from, origin), step = gzSpanVec(feature);
  return (Profile){{gzFloatCross(normal, start), gzDot(normal, start)},
                   {gzFloatCross(normal, step), gzDot(normal, step)}};
}

GZ_INLINE double fractionAt(Profile profile, double across) {
  return profile.step.x == 0 ? 0 : gzClamp((across - profile.start.x) / profile.step.x, 0, 1);
}

GzManifold gzManifold(const GzConvex *a, const GzConvex *b, GzVec shift, GzSeparation separation,
                      double tolerance) {
  GzVec normal = separation.normal;
  GzManifold manifold = {{b->points[0]}, {-separation.distance}, 1};
  if (b->ellipse) {
    manifold.points[0] = gzEllipseContact(b, a, gzNegate(shift), gzNegate(normal));
    manifold.points[0] = gzAdd(manifold.points[0], shift);
    return manifold;
  }
  if (a->ellipse || a->count == 1 || b->count == 1) {
    GzVec onA = a->ellipse ? gzEllipseContact(a, b, shift, normal)
                           : gzAlong(gzAdd(a->points[0], shift), normal, -a->radius);
    manifold.points[0] = b->count == 1 ? gzAlong(b->points[0], normal, b->radius)
                                       : gzAlong(onA, normal, -separation.distance);
    return manifold;
  }
  GzSpan edge = featureOf(b, normal);
  Profile ofB = profileOf(edge, edge.from, normal),
          ofA = profileOf(featureOf(a, gzNegate(normal)), gzSub(edge.from, shift), normal);
  double ends[] = {gzMax(gzMin(0, ofB.step.x), ofA.start.x + gzMin(0, ofA.step.x)),
                   gzMin(gzMax(0, ofB.step.x), ofA.start.x + gzMax(0, ofA.step.x))};
  for (int i = 0; i < 2; i++) {
    double alongB = fractionAt(ofB, ends[i]);
    manifold.points[i] = gzAlong(
        alongB == 1 ? edge.to : gzAlong(edge.from, gzSpanVec(edge), alongB), normal, b->radius);
    manifold.depths[i] = alongB * ofB.step.y - ofA.start.y - fractionAt(ofA, ends[i]) * ofA.step.y +
                         a->radius + b->radius;
  }
  bool face = fabs(ofA.step.y) <= GZ_NORMAL_ERROR * fabs(ofA.step.x) ||
              fabs(ofB.step.y) <= GZ_NORMAL_ERROR * fabs(ofB.step.x);
  int deeper = manifold.depths[1] > manifold.depths[0];
  manifold.count += face & (ends[1] - ends[0] > tolerance) &
                    (manifold.depths[!deeper] >= gzMin(-separation.distance, 0) - tolerance);
  if (manifold.count == 1) manifold.points[0] = manifold.points[deeper], deeper = 0;
  manifold.depths[deeper] = -separation.distance;
  return manifold;
}

GzManifold gzGeneralManifold(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift,
                             GzSeparation separation, double tolerance) {
  GzVec corners[2][4];
  GzConvex first = gzConvexOfPiece(a, corners[0]), second = gzConvexOfPiece(b, corners[1]);
  return gzManifold(&first, &second, shift, separation, tolerance);
}
