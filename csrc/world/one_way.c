// A one-way item stops only what comes from outside it, onto a face toward its solid side.
#include "one_way.h"
#include "../collide/contain.h"
#include "../collide/manifold.h"
#include "../collide/ray_cast.h"
#include "../collide/surface.h"

// A round body that is not coming down rides over a corner that it meets at up to about 50 degrees,
// like the steepest floor by default. A steeper one would be a wall, and lets it by.
#define LEAST_CORNER_RISE 0.65

// A probe is this many depths from a contact: well clear of it, and far less than any tile.
enum { PROBE_DEPTHS = 1024 };

typedef struct {
  GzSearch search;
  const GzWorld *world;
  const GzItem *item;
  const GzApproach *approach;
  GzConvexPiece point;
  GzVec normal;
  GzBox box;
  bool corner, found;
} SeamSearch;

// Whether any piece of the body is in a piece whose top is level with the contact. Otherwise a body
// of several pieces would hang by its head from a floor that its feet are still in.
static bool holdsBody(const SeamSearch *seam, const GzConvexPiece *piece) {
  const GzApproach *approach = seam->approach;
  if (!approach->body || fabs(gzPieceSeparationAlong(&seam->point, piece, gzVec(0, 0),
                                                     seam->normal)) > approach->depth)
    return false;
  GzConvexIterator it;
  GzConvexPiece own;
  GzBox box = gzBoxShift(gzConvexPieceAabb(piece), gzNegate(approach->shift));
  for (gzIterateConvex(&it, approach->body, gzBoxRegion(box), false); gzNextConvex(&it, &own);)
    if (gzPieceSeparation(&own, piece, approach->shift).distance < -approach->depth) return true;
  return false;
}

static bool isCorner(const GzConvexPiece *piece, GzVec point, double depth) {
  GzVec corners[4];
  GzConvex convex = gzConvexOfPiece(piece, corners);
  for (uint32_t i = 0; piece->radius == 0 && i < convex.count; i++)
    if (gzMaxAbs(gzSub(convex.points[i], point)) <= depth) return true;
  return false;
}

// The contact must be on a piece's top or corner, or on a side that stands against it. Any other
// side may be only a cut between the tiles of a higher platform.
static bool adjoins(const SeamSearch *seam, const GzConvexPiece *piece) {
  const GzConvexPiece *point = &seam->point;
  double depth = seam->approach->depth;
  GzVec zero = {0, 0}, above = gzScale(seam->item->state->oneWay, PROBE_DEPTHS * depth);
  return fabs(gzPieceSeparation(point, piece, zero).distance) <= depth &&
         (gzPieceSeparation(point, piece, above).distance > 2 * depth ||
          isCorner(piece, point->ends[0], depth) ||
          gzPieceSeparationAlong(point, piece, zero, gzNegate(seam->normal)) >= -depth);
}

// The body is passing through a one-way piece that adjoins the contact. A face counts as
// a seam only between tiles that move as one, or a lift would drop its rider under every ledge.
static bool findSeam(GzSearch *search, uint32_t id) {
  SeamSearch *seam = (SeamSearch *)search;
  const GzItem *item = gzItem(seam->world, id);
  const GzApproach *approach = seam->approach;
  if (!item->isOneWay || item->sensor != seam->item->sensor ||
      (!seam->corner && !gzMoveAsOne(gzMotionSince(item, approach->since),
                                     gzMotionSince(seam->item, approach->since), approach->depth)))
    return true;
  GzSmallShape small;
  GzConvexIterator it;
  GzConvexPiece piece;
  for (gzIterateConvex(&it, gzItemShape(item, &small), gzBoxRegion(seam->box), true);
       !seam->found && gzNextConvex(&it, &piece);)
    seam->found =
        (adjoins(seam, &piece) &&
         gzPieceSeparation(approach->a, &piece, approach->shift).distance < -approach->depth) ||
        holdsBody(seam, &piece);
  return !seam->found;
}

static bool isSeam(const GzWorld *world, const GzItem *item, const GzApproach *approach,
                   GzVec point, GzVec normal, bool corner) {
  GzBox box =
      approach->body ? gzBoxShift(gzAabb(approach->body), approach->shift) : (GzBox){point, point};
  SeamSearch seam = {{findSeam, (uint64_t)1 << item->leaf.layer, 1},
                     world,
                     item,
                     approach,
                     gzCapsulePiece(point, point, 0),
                     normal,
                     gzBoxGrow(box, 2 * PROBE_DEPTHS * approach->depth),
                     corner,
                     false};
  gzSearchBox(world, seam.box, &seam.search);
  return seam.found;
}

// A body's point that comes down exactly on a joint may meet one tile's buried side, and miss the
// other tile. Gives the top in place of such a side.
static GZ_NOINLINE GzVec topOfJoint(const GzWorld *world, const GzItem *item,
                                    const GzApproach *approach, GzVec normal) {
  GzFace faces[GZ_PAIR_FACES];
  GzVec corners[4];
  GzConvex tile = gzConvexOfPiece(approach->b, corners);
  int count = gzFacesOf(approach->a, approach->b, approach->shift, (GzSeparation){0, normal}, 0,
                        approach->depth, faces);
  for (const GzFace *top = faces; top < faces + count; top++) {
    if (gzDot(top->normal, item->state->oneWay) <= GZ_NORMAL_ERROR ||
        gzDot(top->normal, approach->motion) >= 0 ||
        gzPieceHasSide(approach->a, gzNegate(top->normal)))
      continue;
    GzVec corner = gzSupportPoint(&tile, gzAdd(top->normal, normal)),
          onward = gzUnit(gzAlong(normal, top->normal, -gzDot(normal, top->normal))),
          past = gzAlong(corner, onward, PROBE_DEPTHS * approach->depth);
    GzConvexPiece probe = gzCapsulePiece(past, past, 2 * approach->depth);
    if (isSeam(world, item,
               &(GzApproach){.a = &probe, .depth = approach->depth, .since = approach->since},
               corner, top->normal, false))
      return top->normal;
  }
  return normal;
}

bool gzOneWayStops(const GzWorld *world, uint32_t id, const GzApproach *approach,
                   const GzEntry *entry) {
  const GzItem *item = gzItem(world, id);
  const GzConvexPiece *b = approach->b;
  GzVec side = item->state->oneWay, normal = entry->normal, corners[4];
  if (gzDot(normal, side) <= GZ_NORMAL_ERROR && gzDot(approach->motion, side) < 0)
    normal = topOfJoint(world, item, approach, normal);
  double rise = gzDot(normal, side);
  if (entry->start < -approach->depth || rise <= GZ_NORMAL_ERROR ||
      (b->ofSolid && gzDot(gzOutwardOf(b), normal) <= 0) ||
      (approach->a->ofSolid && gzDot(gzOutwardOf(approach->a), normal) > 0))
    return false;
  GzManifold manifold =
      gzPieceManifold(approach->a, b, approach->shift, (GzSeparation){0, normal}, approach->depth);
  GzVec point = gzManifoldCenter(&manifold);
  GzConvex convex = gzConvexOfPiece(b, corners);
  bool corner = b->radius == 0 && !gzHasSide(&convex, normal);
  // A curve that grazes a corner has its own point well to one side of that.
  if (corner) point = gzSupportPoint(&convex, normal);
  corner |= isCorner(b, point, approach->depth);
  if (corner && gzDot(approach->motion, side) >= 0 && rise <= LEAST_CORNER_RISE &&
      !gzHasSide(&convex, normal))
    return false;
  return !isSeam(world, item, approach, point, normal, corner);
}

// The first hit on a winding shape may be on a face that lets things by, so its pieces are tried in
// turn.
bool gzRayCastOneWay(const GzItem *item, GzVec from, GzVec to, GzHit *hit) {
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  if (!gzRayCast(shape, from, to, hit)) return false;
  if (gzBlocks(item, hit->normal) || shape->convex) return gzBlocks(item, hit->normal);
  GzStraight path = gzSegment(from, to);
  GzConvexIterator it;
  GzConvexPiece piece;
  hit->t = INFINITY;
  for (gzIterateConvex(&it, shape, gzPathRegion(&path), false); gzNextConvex(&it, &piece);) {
    if (piece.ofSolid && gzTurn(gzSpan(piece.ends[0], piece.ends[1]), path.direction) <= 0)
      continue;
    GzHit found;
    GzSmallShape edge;
    if (!gzRayCast(it.inEdges ? gzSmallCapsule(&edge, piece.ends[0], piece.ends[1], 0)
                              : it.edges.shape,
                   from, to, &found) ||
        found.t >= hit->t || !gzBlocks(item, found.normal) ||
        gzDot(found.normal, gzHeading(&path)) >= 0 ||
        (gzIsGroup(shape) && gzLocate(shape, found.point) == GZ_INSIDE))
      continue;
    *hit = found;
    hit->part = piece.part;
  }
  return hit->t <= 1;
}
