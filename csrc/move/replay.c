// Casts the item from where it was to where it is, as the body sees it.
#include "../world/overlaps.h"
#include "recover.h"

// Whether another tile or part goes on from an item's corner, past its plane with this normal.
static bool isBuriedAt(const GzMover *mover, const GzPair *pair, GzVec corner, GzVec normal) {
  double near = GZ_NEAR_SLOPS * pair->slop;
  GzConvexPiece piece, dot = gzCapsulePiece(corner, corner, 0);
  GzBox box = gzBoxGrow(dot.core, near);
  GzKeys *found = &mover->work->keys;
  GzGather gather = gzStartGather(mover->world, mover->layers, found);
  gzSearchBox(mover->world, box, &gather.search);
  // The index has a pusher where it began, so the item itself is always added.
  gzCheckMemory(mover->plan,
                !gather.failed && GZ_PUSH(&mover->world->allocator, found, pair->neighbour->rank));
  for (size_t i = 0; i < found->count; i++) {
    uint32_t id = gzIdOf((uint32_t)found->data[i]);
    GzSmallShape small;
    GzConvexIterator it;
    gzIterateConvex(&it, gzNeighbourShape(mover, id, &small), gzBoxRegion(box), true);
    while (gzOnSamePlatform(mover, id, pair->neighbour->id) && gzNextConvex(&it, &piece))
      if (gzPieceSeparationAlong(&dot, &piece, gzVec(0, 0), normal) < -near &&
          gzPieceSeparation(&dot, &piece, gzVec(0, 0)).distance <= near)
        return true;
  }
  return false;
}

// A corner that strikes a corner offers several faces. It may be a seam, so a side of the item
// counts before the body's. `then` and `shift` are as at the strike, and the item has turned by
// `rotation` since.
static GzVec faceThatStruck(const GzMover *mover, const GzPair *pair, const GzConvexPiece *then,
                            GzVec shift, GzVec rotation, GzVec normal) {
  GzFace faces[GZ_PAIR_FACES];
  GzVec corners[4], met = gzRotate(normal, rotation);
  GzConvex now = gzConvexOfPiece(pair->b, corners);
  int count = gzFacesOf(pair->a, then, shift, (GzSeparation){0, normal}, pair->skin,
                        GZ_INSIDE_SLOPS * pair->slop, faces);
  for (const GzFace *face = faces; face < faces + count; face++) {
    if (gzSameNormal(face->normal, normal) || !gzPieceHasSide(then, face->normal)) continue;
    GzVec side = gzRotate(face->normal, rotation), corner = gzSupportPoint(&now, gzAdd(side, met));
    if ((!gzPieceHasSide(then, normal) || isBuriedAt(mover, pair, corner, met)) &&
        !(pair->b->ofSolid && gzDot(side, gzOutwardOf(pair->b)) < 0))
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
