// An active-set search. In the plane, the answer is the wish, its projection onto one face, or
// where two faces meet. A face that is buried in a neighbour gives no free motion, so seams need no
// rule of their own.
#include "planes.h"

// More directions than this at one place are a curve cut very fine, and the rest add nothing.
enum { MOST_DIRECTIONS = 32 };

// Rounding is left alone, or a body at rest would tremble.
GZ_INLINE double needOf(const GzFace *face, double slop) {
  return fabs(face->separation) <= slop / 4 ? 0 : -face->separation;
}

GZ_INLINE bool isFree(const GzFace *faces, size_t count, GzVec motion, double slop) {
  double tolerance = slop / 2 + GZ_CROSS_ERROR * gzMaxAbs(motion);
  bool clear = false;
  for (size_t i = 0; i < count; i++) {
    clear |= gzDot(faces[i].normal, motion) >= needOf(&faces[i], slop) - tolerance;
    if (i + 1 < count && faces[i + 1].owner == faces[i].owner) continue;
    if (!clear) return false;
    clear = false;
  }
  return true;
}

typedef struct {
  const GzFace *faces;
  size_t count;
  GzVec wish;
  double slop, least;
  GzSolution *best;
} Search;

// Ties go by geometry, so that the order of the faces changes nothing. Of pairs that meet at one
// place, those that are most alike hide the rest.
GZ_INLINE bool winsTie(GzSolution a, GzSolution b) {
  if (!gzEqual(a.motion, b.motion) || !a.on[1] || !b.on[1]) return gzBefore(b.motion, a.motion);
  return gzDot(a.on[0]->normal, a.on[1]->normal) > gzDot(b.on[0]->normal, b.on[1]->normal);
}

GZ_INLINE void consider(Search *search, GzSolution candidate) {
  GzVec loss = gzSub(candidate.motion, search->wish);
  double cost = gzDot(loss, loss);
  if ((cost < search->least || (cost == search->least && winsTie(candidate, *search->best))) &&
      isFree(search->faces, search->count, candidate.motion, search->slop)) {
    search->least = cost;
    *search->best = candidate;
  }
}

// Whether two faces both push, to make this change to a motion. Where three faces meet, one that
// would have to pull is not what stops the body.
static bool bothResist(GzVec a, GzVec b, GzVec change, double slop) {
  double sign = gzSign(gzFloatCross(a, b)), tolerance = slop + GZ_CROSS_ERROR * gzMaxAbs(change);
  return gzMin(sign * gzFloatCross(change, b), sign * gzFloatCross(a, change)) >= -tolerance;
}

bool gzSolvePlanes(const GzFace *faces, size_t count, GzVec wish, double slop,
                   GzSolution *solution) {
  *solution = (GzSolution){wish, {NULL, NULL}};
  if (isFree(faces, count, wish, slop)) return true;
  Search search = {faces, count, wish, slop, INFINITY, solution};
  const GzFace *sides[MOST_DIRECTIONS];
  int distinct = 0;
  for (const GzFace *face = faces; face < faces + count && distinct < MOST_DIRECTIONS; face++) {
    bool known = !face->forward && !face->backward;
    for (int i = 0; i < distinct; i++)
      known |=
          gzEqual(sides[i]->normal, face->normal) && needOf(sides[i], slop) == needOf(face, slop);
    if (known) continue;
    sides[distinct++] = face;
    GzVec along = gzPerp(face->normal);
    double need = needOf(face, slop);
    if (gzDot(wish, face->normal) < need)
      consider(&search,
               (GzSolution){gzAlong(gzScale(along, gzDot(wish, along)), face->normal, need),
                            {face, NULL}});
  }
  if (search.least < INFINITY) return true;
  GzSolution thinWedge = {{0, 0}, {NULL, NULL}};
  for (int i = 0; i < distinct; i++) {
    for (int j = 0; j < i; j++) {
      GzVec a = sides[i]->normal, b = sides[j]->normal;
      double sine = gzFloatCross(a, b), needs[] = {needOf(sides[i], slop), needOf(sides[j], slop)};
      GzSolution corner = {{0, 0}, {sides[j], sides[i]}};
      if (fabs(sine) > GZ_NORMAL_ERROR) {
        corner.motion =
            gzScale(gzPerp(gzSub(gzScale(a, needs[1]), gzScale(b, needs[0]))), 1 / sine);
        if (bothResist(a, b, gzSub(corner.motion, wish), slop)) consider(&search, corner);
      } else if (gzDot(a, b) < 0) {
        thinWedge = corner;
      }
    }
  }
  // A wedge too thin for its tip to be found stops the body where it is.
  if (isinf(search.least) && thinWedge.on[0]) consider(&search, thinWedge);
  return search.least < INFINITY;
}
