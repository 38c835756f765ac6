// Collects the faces of the Minkowski differences that the body's position lies on. A face's owner
// is the index of its pair in the work's `pairs`, where an exit has no piece.
#include "advance.h"

static uint32_t addOwner(GzMover *mover, uint32_t piece, uint32_t obstacle) {
  GzWork *work = mover->work;
  bool added = GZ_PUSH(&mover->world->allocator, &work->pairs, (GzIdPair){piece, obstacle});
  return gzCheckMemory(mover->plan, added) ? (uint32_t)work->pairs.count - 1 : GZ_NO_OWNER;
}

void gzAddPlane(GzMover *mover, GzVec normal, double separation, uint32_t owner) {
  GzFace face = gzPlane(normal, separation, owner);
  gzCheckMemory(mover->plan, GZ_PUSH(&mover->world->allocator, &mover->work->faces, face));
}

static void addFaces(GzMover *mover, const GzPair *pair, GzSeparation separation, GzVec motion) {
  GzWork *work = mover->work;
  if (!gzCheckMemory(mover->plan, GZ_RESERVE(&mover->world->allocator, &work->faces,
                                             work->faces.count + GZ_PAIR_FACES + 1)))
    return;
  GzFace *faces = work->faces.data + work->faces.count;
  double tolerance = GZ_CONTACT_SLOPS * pair->slop;
  int count = 1, closed = 0;
  if (separation.distance < -tolerance - pair->skin)
    *faces = gzPlane(separation.normal, 0, 0);
  else
    count = gzFacesOf(pair->a, pair->b, pair->shift, separation, pair->skin, tolerance, faces);
  // A skin rounds a corner, and its tangent there is one more way past. An endless spread keeps
  // that tangent from being reported as a surface.
  bool rounded = pair->skin > 0;
  for (int i = 0; rounded && i < count; i++)
    rounded = !gzSameNormal(faces[i].normal, separation.normal);
  if (rounded)
    faces[count++] = (GzFace){.normal = separation.normal,
                              .separation = separation.distance,
                              .spread = INFINITY,
                              .forward = true};
  uint32_t owner = addOwner(mover, pair->piece, pair->obstacle);
  for (GzFace *face = faces; face < faces + count; face++) {
    face->owner = owner;
    if (gzPasses(mover, pair, motion, &(GzEntry){0, 0, separation.distance, face->normal}))
      face->forward = face->backward = false;
    else
      closed++;
  }
  if (closed > 0 && owner != GZ_NO_OWNER) work->faces.count += (size_t)count;
}

// A corner that is level with a flat face only looks like a curve. Within a quarter of a radian, a
// skin's curve is less than half a slop from flat.
static void dropGhosts(GzWork *work) {
  const GzFace *faces = work->faces.data;
  for (size_t i = work->faces.count; i-- > 0;) {
    GzFace *face = &work->faces.data[i];
    if (face->spread == 0) continue;
    for (const GzFace *flat = faces; isinf(face->spread) && flat < faces + work->faces.count;
         flat++)
      if (flat->spread == 0 && gzLength(gzSub(flat->normal, face->normal)) <= 0.25)
        face->normal = flat->normal;
    if (!isinf(face->spread) && gzIsGhost(face, faces, work->faces.count))
      memmove(face, face + 1, (--work->faces.count - i) * sizeof *face);
  }
}

void gzCollectContacts(GzMover *mover, GzVec motion) {
  GzPair pair;
  mover->work->faces.count = mover->work->pairs.count = 0;
  for (GzPiecePairs it =
           gzIteratePiecePairs(mover, gzVec(0, 0), GZ_CONTACT_SLOPS * mover->body.slop);
       gzNextPiecePair(mover, &it, &pair);) {
    GzSeparation separation = gzPieceSeparation(pair.a, pair.b, pair.shift);
    // A cast stops less sharply at a curve. A flat side that is half a slop clear is not touched:
    // the body may be about to pass its end.
    double tolerance = pair.a->radius + pair.b->radius > 0 ? GZ_CONTACT_SLOPS : 0.5;
    if (separation.distance <= tolerance * pair.slop &&
        gzIsSolid(gzResponseTo(mover, pair.neighbour)))
      addFaces(mover, &pair, separation, motion);
  }
  dropGhosts(mover->work);
  // What crushes it is a wall, however deep the body is in it.
  for (int i = 0; mover->crushed && i < mover->exitCount; i++)
    gzAddPlane(mover, mover->exits[i].at.normal, 0, addOwner(mover, GZ_NO_ITEM, (uint32_t)i));
  if (mover->plan->status != GZ_OK) mover->work->faces.count = 0;
}

bool gzPairOfFace(const GzMover *mover, const GzFace *face, GzPair *pair) {
  GzIdPair owner = mover->work->pairs.data[face->owner];
  if (owner.a != GZ_NO_ITEM) gzLoadPair(mover, owner.a, owner.b, pair);
  return owner.a != GZ_NO_ITEM;
}

GzMeetingPoint gzMeetingOfFace(const GzMover *mover, const GzFace *face) {
  GzPair pair;
  return gzPairOfFace(mover, face, &pair) ? gzMeetingOf(&pair, face->normal, 0)
                                          : mover->exits[mover->work->pairs.data[face->owner].b].at;
}

void gzKeepFirmFaces(GzMover *mover, uint32_t blocker, bool slidesOnly) {
  GzWork *work = mover->work;
  size_t kept = 0;
  for (size_t i = 0; i < work->faces.count; i++) {
    const GzFace *face = &work->faces.data[i];
    GzPair pair;
    bool yields = gzPairOfFace(mover, face, &pair) && pair.neighbour->id != blocker &&
                  (gzCanShove(mover, pair.neighbour, face->normal) ||
                   (slidesOnly && pair.neighbour->response != GZ_SLIDE));
    if (!yields) work->faces.data[kept++] = *face;
  }
  work->faces.count = kept;
}
