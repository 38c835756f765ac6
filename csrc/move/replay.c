// Casts the item from where it was to where it is, as the body sees it.
#include "replay.h"
#include "../collide/surface.h"

// Whether another tile goes on from a piece's corner, past its plane with this normal.
static bool isBuriedAt(const GzMover *mover, const GzPair *pair, GzVec corner, GzVec normal) {
  GzConvexPiece dot = gzCapsulePiece(corner, corner, 0);
  double near = GZ_NEAR_SLOPS * pair->slop;
  GzPair tile;
  mover->plan->tests += mover->work->obstacles.count;
  for (uint32_t i = 0; i < mover->work->obstacles.count; i++) {
    gzLoadPair(mover, pair->piece, i, &tile);
    GzVec shift = gzSub(pair->neighbour->shift, tile.neighbour->shift);
    if (gzPieceSeparationAlong(&dot, tile.b, shift, normal) < -near &&
        gzPieceSeparation(&dot, tile.b, shift).distance <= near &&
        gzMoveAsOne(mover->plan, tile.neighbour->id, pair->neighbour->id, mover->since, near))
      return true;
  }
  return false;
}

// A corner that strikes a corner offers several faces. It may be a seam, so an open side of the
// item counts before the body's. `then` and `shift` are as at the strike, and the item has turned
// by `rotation` since.
static GzVec faceThatStruck(const GzMover *mover, const GzPair *pair, const GzConvexPiece *then,
                            GzVec shift, GzVec rotation, GzVec normal) {
  GzFace faces[GZ_PAIR_FACES];
  GzVec corners[4], met = gzRotate(normal, rotation);
  GzConvex now = gzConvexOfPiece(pair->b, corners);
  int count = gzFacesOf(pair->a, then, shift, (GzSeparation){0, normal}, pair->skin,
                        GZ_INSIDE_SLOPS * pair->slop, faces);
  for (const GzFace *face = faces; face < faces + count; face++) {
    if (gzSameNormal(face->normal, normal) || !gzPieceHasSide(then, face->normal)) continue;
    GzVec side = gzRotate(face->normal, rotation),
          corner = gzAdd(now.points[0], gzSupport(&now, gzAdd(side, met)));
    if ((!gzPieceHasSide(then, normal) || isBuriedAt(mover, pair, corner, met)) &&
        gzIsFromOutside(pair, side) && !isBuriedAt(mover, pair, corner, side))
      return face->normal;
  }
  return normal;
}

static bool replayTurn(const GzMover *mover, const GzPair *pair, GzRigidMotion motion,
                       GzEntry *entry) {
  GzVec points[GZ_MOST_CORNERS], corners[GZ_MOST_CORNERS], pivot = gzSub(motion.from, mover->start);
  GzConvexPiece before =
      gzTurnedPiece(pair->b, &(GzTurningMotion){motion.to, {0, 0}, -motion.turn}, 1, points);
  for (uint32_t i = 0; i < (before.ellipse ? 1 : before.count); i++)
    points[i] = gzAdd(points[i], pivot);
  GzTurningMotion path = {pivot, gzSub(gzSub(motion.to, mover->body.position), pivot), motion.turn};
  if (!gzFindTurningEntry(&before, pair->a, &path, -4 * pair->slop, 2 * pair->slop, 1, entry))
    return false;
  // By the time that it is a few slops deep, a grazing strike has left the corner where it rested.
  double t = entry->t * gzBodySize(&mover->body) < GZ_NEAR_SLOPS * pair->slop ? 0 : entry->t;
  GzConvexPiece then = gzTurnedPiece(&before, &path, t, corners);
  GzVec since = gzRotation((1 - entry->t) * motion.turn),
        normal = faceThatStruck(mover, pair, &then, gzNegate(gzAlong(pivot, path.motion, t)), since,
                                gzNegate(entry->normal)),
        turned = gzRotate(normal, since);
  // A side of the item has turned on since. One of the body has not.
  entry->normal = gzPieceHasSide(pair->a, gzNegate(normal)) && !gzPieceHasSide(pair->b, turned)
                      ? normal
                      : turned;
  return true;
}

bool gzReplay(const GzMover *mover, const GzPair *pair, GzRigidMotion motion, GzEntry *entry) {
  if (motion.turn != 0) return replayTurn(mover, pair, motion, entry);
  GzVec shift = gzAdd(mover->start, gzSub(motion.to, motion.from));
  GzSeparation before = gzPieceSeparation(pair->a, pair->b, shift);
  *entry = (GzEntry){0, 0, before.distance, before.normal};
  if (before.distance < -GZ_INSIDE_SLOPS * pair->slop) return true;
  GzVec way = gzSub(pair->shift, shift);
  if (!gzFindEntry(pair->a, pair->b, shift, way, pair->slop, 1, entry)) return false;
  entry->normal = faceThatStruck(mover, pair, pair->b, gzAlong(shift, way, entry->t), gzVec(1, 0),
                                 entry->normal);
  return true;
}
