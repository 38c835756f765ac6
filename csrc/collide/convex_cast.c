// A ray cast at the Minkowski difference, grown by the radii. From its foremost vertex, a walk
// toward the ray's line finds the edge or the rounded corner that the line enters.
#include "convex_cast.h"
#include "minkowski.h"
#include "outside.h"

// From the distances before the surface at the start and at the end.
GZ_INLINE GzCastOutcome judge(double before, double after, double margin) {
  if (before < -margin) return GZ_CAST_IS_PAST;
  if (before <= margin || fabs(after) <= margin + GZ_VERDICT_IS_SURE * before)
    return GZ_CAST_IS_TIED;
  return after > 0 ? GZ_CAST_MISSES : GZ_CAST_HITS;
}

GZ_INLINE GzCastOutcome castAtCorner(const GzCursor *at, GzVec motion, double speed, double margin,
                                     GzHit *hit) {
  GzVec center = gzVertex(at), heading = gzVec(motion.x / speed, motion.y / speed);
  double radius = at->a->radius + at->b->radius, side = gzFloatCross(heading, center),
         room = radius - fabs(side);
  if (room <= margin) return room < -margin ? GZ_CAST_MISSES : GZ_CAST_IS_TIED;
  double half = sqrt(room * (radius + fabs(side))), before = gzDot(heading, center) - half;
  GzCastOutcome outcome = judge(before, before - speed, margin);
  if (outcome != GZ_CAST_HITS) return outcome;
  GzVec normal = gzUnit(gzAlong(gzScale(gzPerp(heading), -side), heading, -half)),
        corner = at->b->points[at->j];
  *hit = gzHit(gzAlong(corner, normal, at->b->radius), normal, before / speed);
  if (at->b->radius > 0) hit->point = gzOutsideCircle(hit, corner, at->b->radius);
  return outcome;
}

GZ_INLINE GzCastOutcome castAtEdge(const GzCursor *at, GzMinkowskiEdge edge, int sense,
                                   GzVec motion, double margin, GzHit *hit) {
  const GzConvex *a = at->a, *b = at->b;
  GzVec normal = gzOutwardNormal(gzScale(edge.vector, sense)), from = b->points[at->j],
        to = b->points[edge.j];
  double before = -gzDot(gzVertex(at), normal) - (a->radius + b->radius),
         closing = -gzDot(motion, normal);
  GzCastOutcome outcome = judge(before, before - closing, margin);
  if (outcome != GZ_CAST_HITS) return outcome;
  *hit = gzHit(from, normal, before / closing);
  if (edge.j != at->j)
    hit->point =
        gzBoxClamp(gzBoxAround(from, to), gzAlong(gzAlong(a->points[at->i], motion, hit->t), normal,
                                                  -a->radius - b->radius));
  hit->point = gzAlong(hit->point, normal, b->radius);
  if (edge.j != at->j || b->radius > 0) hit->point = gzOutsideEdge(hit, from, to, b->radius);
  return outcome;
}

GzCastOutcome gzCastConvex(const GzConvex *a, const GzConvex *b, GzVec motion, double margin,
                           GzHit *hit) {
  double speed = gzLength(motion), radius = a->radius + b->radius, tie = margin * speed;
  if (speed == 0) return GZ_CAST_IS_PAST;
  GzCursor at = gzCursorToward(a, b, gzVec(0, 0), gzNegate(motion));
  // How far the vertex is to the side of the ray, which falls to 0 as the walk goes on.
  double side = gzFloatCross(motion, gzVertex(&at));
  int sense = side > 0 ? GZ_FORWARD : GZ_BACKWARD;
  side = fabs(side);
  for (uint32_t left = gzEdgeCount(a, b); left > 0; left--) {
    GzMinkowskiEdge edge = gzEdgeFrom(&at, sense);
    double slope = sense * gzFloatCross(motion, edge.vector);
    if (slope >= 0) break;
    double grown = radius > 0 ? radius * gzDot(motion, edge.vector) / gzLength(edge.vector) : 0;
    if (side <= grown) break;
    if (side + slope <= grown) {
      // A rounded corner joins its edge smoothly, so there only a tangent is a tie.
      bool tied =
          radius > 0 ? radius * speed - fabs(grown) <= tie : gzMin(side, -side - slope) <= tie;
      return tied ? GZ_CAST_IS_TIED : castAtEdge(&at, edge, sense, motion, margin, hit);
    }
    gzStep(&at, edge, sense);
    side = sense * gzFloatCross(motion, gzVertex(&at));
  }
  return castAtCorner(&at, motion, speed, margin, hit);
}
