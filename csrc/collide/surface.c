// Around a contact each face is a ray. On either hand of the heading, the ray that stands foremost
// hides all the others on that hand.
#include "surface.h"
#include "minkowski.h"

static int sharpFaces(const GzConvex *a, const GzConvex *b, GzVec shift, double skin,
                      double tolerance, GzFace faces[GZ_PAIR_FACES]) {
  GzCursor at = gzCursorToward(a, b, shift, gzVec(-1, -1));
  int count = 0;
  for (uint32_t left = gzEdgeCount(a, b); left > 0; left--) {
    GzMinkowskiEdge edge = gzEdgeFrom(&at, GZ_FORWARD);
    GzVec start = gzVertex(&at);
    gzStep(&at, edge, GZ_FORWARD);
    double cross = gzFloatCross(edge.vector, start), reach = tolerance + skin;
    if (cross * cross > reach * reach * gzDot(edge.vector, edge.vector)) continue;
    GzVec normal = gzOutwardNormal(edge.vector);
    double height = -gzDot(start, normal), behind = -gzFloatCross(normal, start),
           ahead = gzFloatCross(normal, gzVertex(&at));
    if (gzMin(behind, ahead) < -reach || height < -tolerance) continue;
    // Parallel edges of the two shapes make one face.
    int same = 0;
    while (same < count && gzDot(faces[same].normal, normal) < 1 - GZ_LENGTH_ERROR) same++;
    if (same == GZ_PAIR_FACES) continue;
    if (same == count) faces[count++] = (GzFace){.normal = normal, .separation = height - skin};
    faces[same].forward |= ahead > reach;
    faces[same].backward |= behind > reach;
  }
  return count;
}

int gzFacesOf(const GzConvexPiece *a, const GzConvexPiece *b, GzVec shift, GzSeparation separation,
              double skin, double tolerance, GzFace faces[GZ_PAIR_FACES]) {
  GzVec normal = separation.normal, corners[2][4];
  double radius = a->radius - skin + b->radius;
  GzFace plain = gzPlane(normal, separation.distance, 0);
  if (a->axisAligned && b->axisAligned) {
    GzVec signs, gaps = gzBoxGaps(a, b, shift, &signs);
    // The common case: clear of the ends of a side.
    if (gzMin(gaps.x, gaps.y) < (radius > 0 ? 0 : -tolerance - skin) &&
        !(gzIsThin(a) && gzIsThin(b)))
      return faces[0] = plain, 1;
  }
  GzConvex first = gzConvexOfPiece(a, corners[0]), second = gzConvexOfPiece(b, corners[1]);
  int count = radius > 0 ? 0 : sharpFaces(&first, &second, shift, skin, tolerance, faces), kept = 0;
  for (int i = 0; i < count; i++) {
    if (a->count == 1 && b->ofSolid && gzDot(faces[i].normal, gzOutwardOf(b)) < 0) continue;
    faces[kept] = faces[i];
    faces[kept++].thin = a->count <= 2 && b->count <= 2 && !a->ofSolid && !b->ofSolid;
  }
  if (kept > 0) return kept;
  if (radius > 0 && !gzHasSide(&first, gzNegate(normal)) && !gzHasSide(&second, normal))
    plain.spread = sqrt(8 * tolerance / radius);
  faces[0] = plain;
  return 1;
}

bool gzIsGhost(const GzFace *face, const GzFace *faces, size_t count) {
  for (size_t i = 0; face->spread > 0 && i < count; i++)
    if (faces[i].spread == 0 && gzMaxAbs(gzSub(faces[i].normal, face->normal)) <= face->spread)
      return true;
  return false;
}

// The foremost face on one hand, and whether any there stands against the heading. The left hand is
// where a face runs backward.
static const GzFace *foremostOn(bool left, const GzFace *faces, size_t count, GzVec heading,
                                bool *opposed) {
  const GzFace *best = NULL;
  double least = INFINITY;
  *opposed = false;
  for (const GzFace *face = faces; face < faces + count; face++) {
    double facing = gzDot(face->normal, heading),
           lead = gzFloatCross(face->normal, heading) * (left ? -1 : 1);
    bool against = facing < -GZ_NORMAL_ERROR,
         alongside = !against && facing <= GZ_NORMAL_ERROR && lead < 0 && !face->thin;
    if (!(left ? face->backward : face->forward) || !(against || alongside) ||
        gzIsGhost(face, faces, count))
      continue;
    *opposed |= against;
    if (lead < least || (best && lead == least && gzBefore(face->normal, best->normal))) {
      least = lead;
      best = face;
    }
  }
  return best;
}

const GzFace *gzTrueSurface(const GzFace *faces, size_t count, GzVec heading) {
  bool opposed[2];
  const GzFace *left = foremostOn(true, faces, count, heading, &opposed[0]),
               *right = foremostOn(false, faces, count, heading, &opposed[1]);
  const GzFace *best =
      left && (!right || gzDot(left->normal, heading) < gzDot(right->normal, heading)) ? left
                                                                                       : right;
  if (best && gzDot(best->normal, heading) < -GZ_NORMAL_ERROR) return best;
  // Between two walls alongside, whatever closes the way is still met. A corner that is level with
  // a whole face is a joint in one of those walls.
  for (const GzFace *face = faces; best && opposed[0] && opposed[1] && face < faces + count;
       face++) {
    double lead = gzDot(gzSub(best->normal, face->normal), heading);
    int wholer = (face->forward && face->backward) - (best->forward && best->backward);
    if (lead > -GZ_NORMAL_ERROR * wholer) best = face;
  }
  return opposed[0] && opposed[1] ? best : NULL;
}

// Makes room, by keeping only the faces that could still matter.
static void keepForemost(GzSurface *surface) {
  GzFace kept[2];
  size_t count = 0;
  for (int left = 0; left < 2; left++) {
    const GzFace *face =
        foremostOn(left, surface->faces, surface->count, surface->heading, &(bool){false});
    if (face) kept[count++] = *face;
  }
  memcpy(surface->faces, kept, count * sizeof *kept);
  surface->count = count;
}

// A ray that starts within a rounding of a corner still cannot meet a face that it is behind.
static bool isFarSide(const GzSurface *surface, const GzFace *face) {
  return !gzIsZero(surface->back) && gzDot(surface->heading, face->normal) < -GZ_NORMAL_ERROR &&
         gzDot(surface->back, face->normal) + face->separation < 0;
}

void gzAddFaces(GzSurface *surface, const GzShape *a, GzVec shift, const GzShape *b, GzVec side) {
  if (a->form == GZ_FORM_UNBOUNDED && b->form == GZ_FORM_UNBOUNDED) return;
  GzConvexPairs it;
  for (gzIterateConvexPairs(&it, a, b, shift, surface->tolerance, true); gzNextConvexPair(&it);) {
    if (!gzBoxesMeet(gzBoxGrow(gzBoxShift(gzConvexPieceAabb(&it.a), shift), surface->tolerance),
                     gzConvexPieceAabb(&it.b)))
      continue;
    GzSeparation separation = gzPieceSeparation(&it.a, &it.b, shift);
    if (fabs(separation.distance) > surface->tolerance) continue;
    if (surface->count > GZ_SURFACE_FACES) keepForemost(surface);
    GzFace faces[GZ_PAIR_FACES];
    for (int i = 0,
             count = gzFacesOf(&it.a, &it.b, shift, separation, 0, surface->tolerance, faces);
         i < count; i++)
      if ((gzIsZero(side) || gzDot(faces[i].normal, side) > 0) && !isFarSide(surface, &faces[i]))
        surface->faces[surface->count++] = faces[i];
    surface->pieces++;
    double size = gzMaxAbs(gzBoxSize(gzConvexPieceAabb(&it.b)));
    surface->coarse |= size > 0 && surface->tolerance > GZ_COARSEST_JOINT * size;
  }
}

bool gzResolveSurface(const GzSurface *surface, bool keepsExposed, GzVec *normal) {
  if (surface->count < 2) return true;
  for (int left = 0; keepsExposed && left < 2; left++) {
    const GzFace *face =
        foremostOn(left, surface->faces, surface->count, surface->heading, &(bool){false});
    if (face && gzMaxAbs(gzSub(face->normal, *normal)) <= GZ_NORMAL_ERROR) return true;
  }
  const GzFace *face = gzTrueSurface(surface->faces, surface->count, surface->heading);
  // A normal that was right all along keeps its bits.
  if (face && gzMaxAbs(gzSub(face->normal, *normal)) > GZ_DIRECTION_ERROR) *normal = face->normal;
  if (face || surface->coarse || gzDot(*normal, surface->heading) >= -GZ_NORMAL_ERROR) return true;
  for (size_t i = 0; i < surface->count; i++) {
    const GzFace *other = &surface->faces[i];
    bool behind =
        gzFloatCross(other->normal, surface->heading) < 0 ? other->forward : other->backward;
    // In a list, an item that lies within another is still hit. Only one that follows it is not.
    if (keepsExposed && other->forward && other->backward) continue;
    if (behind && !other->thin && fabs(gzDot(other->normal, surface->heading)) <= GZ_NORMAL_ERROR)
      return false;
  }
  return true;
}

// It is as if it had arrived against all the faces together.
void gzResolveRestingSurface(const GzSurface *surface, GzVec *normal) {
  GzVec sum = {0, 0};
  for (size_t i = 0; i < surface->count; i++) sum = gzSub(sum, surface->faces[i].normal);
  const GzFace *face =
      surface->pieces < 2 ? NULL : gzTrueSurface(surface->faces, surface->count, gzUnit(sum));
  if (face && gzMaxAbs(gzSub(face->normal, *normal)) > GZ_DIRECTION_ERROR) *normal = face->normal;
}
