// Ray casts. The signs of the corners against the ray say which edges it crosses.
#include "ray_cast.h"
#include "contain.h"
#include "ellipse.h"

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
  *passage->hit = (GzHit){point, outwardNormal(from, to), t};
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
  *passage->hit = (GzHit){corner, gzDot(normal, heading) < 0 ? normal : gzNegate(heading), t};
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
  return hit->t <= 1;
}

static bool passHalfPlane(const GzShape *shape, const GzStraight *ray, bool leaving, GzHit *hit) {
  GzStraight boundary = gzStraightOf(shape);
  GzCrossing crossing;
  if (gzSign(gzTurn(boundary.direction, ray->direction)) != (leaving ? -1 : 1) ||
      !gzSolve(ray, &boundary, &crossing))
    return false;
  *hit = (GzHit){crossing.point, gzUnit(shape->points[1]), crossing.t};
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
    *hit = (GzHit){crossing.point, gzFacing(&piece.core, ray), crossing.t};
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

static GZ_NOINLINE bool castAtAny(const GzShape *shape, GzVec from, GzVec to, GzHit *hit) {
  GzStraight ray = gzSegment(from, to);
  if (gzIsPoint(&ray)) return false;
  if (!shape->solid) return castAtThin(shape, &ray, hit);
  if (shape->form == GZ_FORM_EDGES) return passPolygon(shape, ray, false, hit);
  return shape->form == GZ_FORM_UNBOUNDED ? passHalfPlane(shape, &ray, false, hit)
                                          : castAtRound(shape, &ray, hit);
}

// Plain arithmetic, for when its error cannot matter. With `scale` as below, the discriminant is
// off by a few units in the last place of sqrt((cross^2 + reach) scale), and `ahead` then by at
// most 2^-40 sqrt(scale).
static bool castAtCircle(const GzShape *circle, GzVec from, GzVec to, GzHit *hit) {
  GzVec heading = gzSub(to, from), offset = gzSub(from, circle->points[0]);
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
  *hit = (GzHit){gzAlong(from, heading, t), {normal.x / length, normal.y / length}, t};
  return gzMin(ahead, spare) > 0;
}

static GZ_NOINLINE bool castAtSegment(const GzShape *segment, GzVec from, GzVec to, GzHit *hit) {
  const GzVec *ends = segment->points;
  double t = gzPlainCrossing(ends, from, to);
  if (t < 0) return castAtAny(segment, from, to, hit);
  if (t > 1) return false;
  *hit = gzPlainHit(ends, from, to, t);
  return true;
}

bool gzRayCast(const GzShape *shape, GzVec from, GzVec to, GzHit *hit) {
  if (shape->type == GZ_SEGMENT) return castAtSegment(shape, from, to, hit);
  if (shape->type == GZ_CIRCLE && shape->solid) return castAtCircle(shape, from, to, hit);
  if (shape->solid && shape->form == GZ_FORM_EDGES && shape->depth == 0)
    return enterSmallPolygon(shape, from, to, hit);
  return castAtAny(shape, from, to, hit);
}
