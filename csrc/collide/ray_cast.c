// Ray casts. The signs of the corners against the ray say which edges it crosses.
#include "ray_cast.h"
#include "contain.h"
#include "ellipse.h"
#include "surface.h"

// A search for where a segment enters a polygon, or with the signs reversed where it leaves.
typedef struct {
  GzStraight ray;
  const GzShape *shape;
  bool leaving;
  GzHit *hit;
} Passage;

static GzVec outwardNormal(GzVec from, GzVec to) { return gzUnit(gzPerp(gzSub(from, to))); }

// The ray's line is known to pass between the edge's ends, in the sense that is sought.
GZ_INLINE void passEdge(const Passage *passage, GzVec from, GzVec to) {
  GzStraight edge = gzSegment(from, to);
  GzVec start = passage->ray.start, end = passage->ray.direction.to;
  double sense = passage->leaving ? -1 : 1, before = -sense * gzSide(&edge, start),
         after = sense * gzSide(&edge, end);
  if ((before < 0) | (after < 0)) return;
  double t = before / (before + after);
  if (t >= passage->hit->t) return;
  GzVec point =
      after == 0 ? end
                 : gzBoxClamp(gzBoxAround(from, to), gzAlong(start, gzHeading(&passage->ray), t));
  GzHit hit = gzHit(point, outwardNormal(from, to), t);
  hit.corner = gzIsAtEnd(point, from, to, start);
  if (!passage->leaving && before != 0 && after != 0) hit.point = gzOutsideEdge(&hit, from, to, 0);
  *passage->hit = hit;
}

// Where a step from a corner leads.
static GzLocation placeBeside(GzSpan arriving, GzSpan leaving, GzSpan step) {
  int first = gzSign(gzTurn(arriving, step)), second = gzSign(gzTurn(leaving, step));
  if ((first == 0 && gzExactDot(arriving, step) < 0) ||
      (second == 0 && gzExactDot(leaving, step) > 0))
    return GZ_ON_BOUNDARY;
  bool inside = gzTurn(arriving, leaving) >= 0 ? first > 0 && second > 0 : first > 0 || second > 0;
  return inside ? GZ_INSIDE : GZ_OUTSIDE;
}

// The ray's line is known to pass through this corner.
static GZ_NOINLINE void passCorner(const Passage *passage, uint32_t index) {
  const GzShape *shape = passage->shape;
  const GzStraight *ray = &passage->ray;
  GzVec previous = gzCornerBefore(shape, index), corner = shape->points[index],
        next = shape->points[index + 1];
  if (!gzBoxesMeet(gzStraightBounds(ray), (GzBox){corner, corner})) return;
  double t = gzParameterOf(ray, corner);
  bool starting = !passage->leaving && gzEqual(corner, ray->start);
  GzSpan step = starting || passage->leaving ? ray->direction : gzReverseSpan(ray->direction);
  GzLocation place = placeBeside(gzSpan(previous, corner), gzSpan(corner, next), step);
  if (t >= passage->hit->t || place != (starting ? GZ_INSIDE : GZ_OUTSIDE)) return;
  GzVec heading = gzUnit(gzHeading(ray)), one = outwardNormal(previous, corner),
        other = outwardNormal(corner, next);
  GzVec normal = gzDot(one, heading) < gzDot(other, heading) ? one : other;
  *passage->hit = gzHit(corner, gzDot(normal, heading) < 0 ? normal : gzNegate(heading), t);
  passage->hit->corner = true;
}

GZ_INLINE void passRun(const Passage *passage, GzRun run) {
  const GzVec *points = passage->shape->points + run.first;
  GzVec start = passage->ray.start, end = passage->ray.direction.to;
  uint32_t left = 0, right = 0, all = 0;
  for (uint32_t i = run.last - run.first + 1; i-- > 0; all += all + 1) {
    double side = gzOrient(start, end, points[i]);
    left += left + (side > 0);
    right += right + (side < 0);
  }
  uint32_t crossed = passage->leaving ? right & left >> 1 : left & right >> 1;
  for (uint32_t marked = (crossed | ~(left | right)) & all >> 1; marked; marked &= marked - 1) {
    uint32_t i = (uint32_t)gzLowestBit(marked);
    if (gzRingEnd(passage->shape, run.first + i) == run.first + i) continue;
    if (crossed >> i & 1)
      passEdge(passage, points[i], points[i + 1]);
    else
      passCorner(passage, run.first + i);
  }
}

static GZ_NOINLINE bool passPolygon(const GzShape *shape, GzStraight ray, bool leaving,
                                    GzHit *hit) {
  Passage passage = {ray, shape, leaving, hit};
  hit->t = INFINITY;
  GzPieceIterator it;
  for (gzIteratePieces(&it, shape, gzPathRegion(&ray)); gzNextRun(&it);) {
    passRun(&passage, it.run);
    if (hit->t <= 1) gzShortenRegion(&it.region, &ray, hit->t);
  }
  return hit->t <= 1;
}

static GZ_NOINLINE bool enterSmallPolygon(const GzShape *shape, GzVec from, GzVec to, GzHit *hit) {
  if (!gzBoxesMeet(gzBoxAround(from, to), *gzEdgeBox(shape, 1))) return false;
  hit->t = INFINITY;
  passRun(&(Passage){gzSegment(from, to), shape, false, hit}, (GzRun){0, shape->count - 1});
  if (hit->t <= 1 && hit->corner) gzStepOutside(shape, hit);
  return hit->t <= 1;
}

static bool passHalfPlane(const GzShape *shape, const GzStraight *ray, bool leaving, GzHit *hit) {
  GzStraight boundary = gzStraightOf(shape);
  GzCrossing crossing;
  if (gzSign(gzTurn(boundary.direction, ray->direction)) != (leaving ? -1 : 1) ||
      !gzSolve(ray, &boundary, &crossing))
    return false;
  *hit = gzHit(crossing.point, gzUnit(shape->points[1]), crossing.t);
  return true;
}

bool gzLeaveSolid(const GzStraight *segment, const GzShape *shape, GzHit *hit) {
  return shape->form == GZ_FORM_EDGES ? passPolygon(shape, *segment, true, hit)
                                      : passHalfPlane(shape, segment, true, hit);
}

void gzFollowEdges(const GzStraight *segment, const GzShape *shape, GzInterval *interval) {
  for (double before = -1; interval->lastT > before;) {
    before = interval->lastT;
    GzPieceIterator it;
    GzPiece piece;
    GzInterval shared;
    for (gzIteratePieces(&it, shape, gzBoxRegion((GzBox){interval->last, interval->last}));
         gzNextPiece(&it, &piece);) {
      if (!gzSharedInterval(segment, &piece.core, &shared) || shared.firstT > before ||
          shared.lastT <= interval->lastT)
        continue;
      interval->last = shared.last;
      interval->lastT = shared.lastT;
    }
  }
}

static bool castAtThin(const GzShape *shape, const GzStraight *ray, GzHit *hit) {
  GzInterval skipped = {ray->start, ray->start, 0, -1};
  if (shape->form == GZ_FORM_EDGES && gzLocate(shape, ray->start) != GZ_OUTSIDE) {
    skipped.lastT = 0;
    gzFollowEdges(ray, shape, &skipped);
  }
  hit->t = INFINITY;
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(&it, shape, gzPathRegion(ray)); gzNextPiece(&it, &piece);) {
    GzCrossing crossing;
    if (!gzSolve(ray, &piece.core, &crossing) || crossing.t == 0 || crossing.t <= skipped.lastT ||
        crossing.t > hit->t)
      continue;
    if (crossing.t == hit->t && crossing.kind != GZ_HIT) continue;
    *hit = gzHit(crossing.point, gzFacing(&piece.core, ray), crossing.t);
    hit->corner = gzIsAtEnd(hit->point, piece.core.start, piece.core.direction.to, ray->start);
    if (crossing.kind == GZ_HIT) hit->point = gzOutsideStraight(hit, &piece.core, 0);
    gzShortenRegion(&it.region, ray, hit->t);
  }
  return hit->t <= 1;
}

static bool settle(GzHit *hit, const GzStraight *ray, double t) {
  hit->t = gzClamp(t, 0, 1);
  hit->point = gzPointAt(ray, hit->t);
  return true;
}

static bool castAtRound(const GzShape *shape, const GzStraight *ray, GzHit *hit) {
  GzPiece piece = gzWholePiece(shape);
  GzRadii radii = {shape->radius, 0};
  GzLocation start = gzLocateInPiece(&piece, ray->start);
  if (start == GZ_INSIDE) return false;
  if (piece.ellipse) {
    if (!gzEllipseMeets(shape, &(GzPiece){*ray, 0, NULL})) return false;
    *hit = (GzHit){0};
    bool cuts = gzEnterEllipse(ray, shape->points, gzTolerance(shape), hit);
    GzVec outward = gzToUnitCircle(shape->points, gzSub(ray->start, shape->points[0]));
    if (start == GZ_ON_BOUNDARY &&
        (!cuts || gzDot(outward, gzToUnitCircle(shape->points, gzHeading(ray))) >= 0))
      return false;
  } else {
    bool outside;
    if (start == GZ_ON_BOUNDARY
            ? !gzNearsCapsule(&piece.core, radii, ray->start, gzVec(0, 0), ray->direction, &outside)
            : !gzCapsulesMeet(ray, &piece.core, radii))
      return false;
    *hit = gzEnterCapsule(ray, &piece.core, radii);
  }
  return settle(hit, ray, start == GZ_ON_BOUNDARY ? 0 : hit->t);
}

// A ray that starts in a group can leave one part straight into another, which is no hit.
static bool castAtPart(const GzShape *group, const GzShape *part, GzLocation start,
                       const GzStraight *ray, GzHit *hit) {
  GzVec to = ray->direction.to;
  if (!gzRayCast(part, ray->start, to, hit)) return false;
  double step =
      GZ_TIE * (gzMaxAbs(ray->start) + gzMaxAbs(hit->point)) / gzMaxAbs(gzHeading(ray)) + GZ_TIE;
  for (uint32_t left = part->count; start != GZ_OUTSIDE && left > 0; left--) {
    bool buried =
        hit->t == 0
            ? start == GZ_INSIDE
            : gzLocate(group, gzFlushVec(gzPointAt(ray, gzMax(hit->t - step, 0)))) != GZ_OUTSIDE;
    if (!buried) break;
    double after = hit->t + step;
    if (part->convex || after >= 1 || !gzRayCast(part, gzFlushVec(gzPointAt(ray, after)), to, hit))
      return false;
    hit->t = after + (1 - after) * hit->t;
  }
  return true;
}

static bool castAtGroup(const GzShape *group, const GzStraight *ray, GzHit *hit) {
  GzLocation start = gzLocate(group, ray->start);
  GzPartIterator it;
  hit->t = INFINITY;
  gzIterateParts(&it, group, gzPathRegion(ray));
  for (const GzShape *part; (part = gzNextPart(&it));) {
    GzHit found;
    if (!castAtPart(group, part, start, ray, &found)) continue;
    bool tied = fabs(found.t - hit->t) <= GZ_TIE * found.t;
    found.part = (uint16_t)it.number;
    if (found.t < hit->t || (found.t == hit->t && found.part < hit->part)) *hit = found;
    hit->corner |= tied;
    gzShortenRegion(&it.region, ray, hit->t);
  }
  return hit->t <= 1;
}

// At a corner, the normal is the true surface's, however the shape is cut into pieces.
static void resolveCorner(const GzShape *shape, const GzStraight *ray, GzHit *hit) {
  GzSurface surface;
  GzSmallShape small;
  gzStartRaySurface(&surface, ray, hit);
  gzAddFaces(&surface, gzSmallCapsule(&small, hit->point, hit->point, 0), gzVec(0, 0), shape,
             gzVec(0, 0));
  gzResolveSurface(&surface, false, &hit->normal);
}

static GZ_NOINLINE bool castAtAny(const GzShape *shape, GzVec from, GzVec to, GzHit *hit) {
  GzStraight ray = gzSegment(from, to);
  if (gzIsPoint(&ray)) return false;
  bool found = gzIsGroup(shape)                   ? castAtGroup(shape, &ray, hit)
               : !shape->solid                    ? castAtThin(shape, &ray, hit)
               : shape->form == GZ_FORM_EDGES     ? passPolygon(shape, ray, false, hit)
               : shape->form == GZ_FORM_UNBOUNDED ? passHalfPlane(shape, &ray, false, hit)
                                                  : castAtRound(shape, &ray, hit);
  if (found && hit->corner && !shape->convex) resolveCorner(shape, &ray, hit);
  if (!found || !shape->solid || shape->form == GZ_FORM_ELLIPSE) return found;
  if (shape->form < GZ_FORM_ELLIPSE) {
    GzStraight core = gzStraightOf(shape);
    hit->point = gzOutsideStraight(hit, &core, shape->radius);
  } else if (hit->corner) {
    gzStepOutside(shape, hit);
  }
  return true;
}

// Plain arithmetic, for when its error cannot matter. With `scale` as below, the discriminant is
// off by a few units in the last place of sqrt((cross^2 + reach) scale), and `ahead` then by at
// most 2^-40 sqrt(scale).
GZ_INLINE bool castAtCircle(const GzShape *circle, GzVec center, GzVec from, GzVec to, GzHit *hit) {
  GzVec heading = gzSub(to, from), offset = gzSub(from, center);
  double square = gzDot(heading, heading), cross = gzFloatCross(heading, offset);
  double reach = circle->radius * circle->radius * square, discriminant = reach - cross * cross;
  double scale = gzDot(offset, offset) * square + reach;
  if (discriminant * discriminant <= GZ_DISCRIMINANT_IS_SURE * (cross * cross + reach) * scale)
    return castAtAny(circle, from, to, hit);
  if (discriminant < 0) return false;
  double root = sqrt(discriminant), ahead = -gzDot(offset, heading) - root, spare = square - ahead;
  if (gzMin(ahead * ahead, spare * spare) <= GZ_ROOT_IS_SURE * scale)
    return castAtAny(circle, from, to, hit);
  double t = ahead / square, length = square * circle->radius;
  GzVec normal = gzAlong(gzScale(gzPerp(heading), cross), heading, -root);
  *hit = gzHit(gzAlong(from, heading, t), gzVec(normal.x / length, normal.y / length), t);
  if (gzMin(ahead, spare) <= 0) return false;
  hit->point = gzOutsideCircle(hit, center, circle->radius);
  return true;
}

// As gzEnterCapsule, in plain arithmetic. Each length below is `area` times a fraction, of the ray
// or of the core, and is off by a few units in the last place of `scale`.
static GZ_NOINLINE bool castAtCapsule(const GzShape *capsule, GzVec from, GzVec to, GzHit *hit) {
  const GzVec *ends = capsule->points;
  GzVec heading = gzSub(to, from), axis = gzSub(ends[1], ends[0]), offset = gzSub(from, ends[0]);
  double turn = gzFloatCross(axis, heading), area = fabs(turn),
         length = copysign(gzLength(axis), -turn);
  if (area == 0) return castAtAny(capsule, from, to, hit);
  GzVec normal = gzVec(-axis.y / length, axis.x / length),
        fromSide = gzAlong(offset, normal, -capsule->radius);
  double sign = copysign(1, turn), ahead = sign * gzFloatCross(fromSide, axis),
         along = sign * gzFloatCross(fromSide, heading),
         scale = (gzMaxAbs(offset) + capsule->radius + gzMaxAbs(heading)) *
                 (gzMaxAbs(axis) + gzMaxAbs(heading)),
         leastAlong = gzMin(along, area - along), leastAhead = gzMin(ahead, area - ahead);
  if (gzMin(fabs(leastAlong), fabs(leastAhead)) <= GZ_VERDICT_IS_SURE * scale ||
      area <= GZ_CAPSULE_GRAZE * scale)
    return castAtAny(capsule, from, to, hit);
  if (leastAlong < 0) return castAtCircle(capsule, ends[along > 0], from, to, hit);
  if (leastAhead < 0) return false;
  double t = ahead / area;
  *hit = gzHit(gzAlong(from, heading, t), normal, t);
  hit->point = gzOutsideEdge(hit, ends[0], ends[1], capsule->radius);
  return true;
}

static GZ_NOINLINE bool castAtSegment(const GzShape *segment, GzVec from, GzVec to, GzHit *hit) {
  const GzVec *ends = segment->points;
  double sides = gzOrient(from, to, ends[0]) * gzOrient(from, to, ends[1]);
  if (sides > 0) return false;
  GzStraight wall = gzSegment(ends[0], ends[1]);
  double before = gzSide(&wall, from), after = gzSide(&wall, to);
  if (sides == 0 || before * after == 0) return castAtAny(segment, from, to, hit);
  if (before * after > 0) return false;
  *hit = gzPlainHit(ends, from, to, before / (before - after), before);
  hit->corner = gzIsAtEnd(hit->point, ends[0], ends[1], from);
  hit->point = gzOutsideEdge(hit, ends[0], ends[1], 0);
  return true;
}

bool gzRayCast(const GzShape *shape, GzVec from, GzVec to, GzHit *hit) {
  if (shape->type == GZ_SEGMENT) return castAtSegment(shape, from, to, hit);
  if (shape->type == GZ_CIRCLE && shape->solid)
    return castAtCircle(shape, shape->points[0], from, to, hit);
  if (shape->type == GZ_CAPSULE && shape->solid) return castAtCapsule(shape, from, to, hit);
  if (shape->solid && shape->form == GZ_FORM_EDGES && shape->depth == 0 && shape->convex)
    return enterSmallPolygon(shape, from, to, hit);
  return castAtAny(shape, from, to, hit);
}
