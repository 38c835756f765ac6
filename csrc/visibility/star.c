// The edge of a shadow joins a corner to a rounded point on the wall behind it. Where those two are
// out of order, the far one slides along its wall, by a few units in the last place.
#include "star.h"
#include "../exact/cross.h"

typedef struct {
  GzVec eye, *points;
  size_t kept; // they are in order
  bool narrow;
} Star;

// Moves a point toward another, until it is no longer on one side of the eye's ray to a third.
// False if it would have to go all the way.
static bool slide(GzVec eye, GzVec *point, GzVec toward, GzVec third, double side) {
  for (int exponent = -DBL_MANT_DIG; exponent < 0; exponent++) {
    GzVec moved = gzFlushVec(gzAlong(*point, gzSub(toward, *point), ldexp(1, exponent)));
    if (gzOrient(eye, third, moved) * side > 0) continue;
    *point = moved;
    return true;
  }
  return false;
}

// The last point that has been kept, and that the next must not be behind, or NULL. Across a blind
// wedge that matters only if the wedge is so thin that rounding could close it.
static GzVec *lastBefore(const Star *star, GzVec point) {
  GzVec *last = star->points + star->kept - 1, to = gzSub(point, star->eye);
  if (!gzEqual(*last, star->eye)) return last;
  if (star->narrow || star->kept < 2) return NULL;
  GzVec from = gzSub(last[-1], star->eye);
  return fabs(gzFloatCross(from, to)) < GZ_SMALL_ANGLE * gzDot(from, to) ? last - 1 : NULL;
}

// Makes way for a point, which may slide toward the one after it. False if it is to be left out.
static bool makeWay(Star *star, GzVec *point, GzVec after) {
  GzVec eye = star->eye;
  for (GzVec *last; (last = lastBefore(star, *point)) && gzOrient(eye, *last, *point) < 0;) {
    GzVec from = gzSub(*last, eye), to = gzSub(*point, eye);
    // A wall that runs right by the eye has been rounded to its other side, and now runs through
    // it.
    if (gzDot(from, to) < 0) {
      star->points[star->kept++] = eye;
      return true;
    }
    if (last == star->points || (gzDot(to, to) >= gzDot(from, from) && !gzEqual(*point, after)))
      return slide(eye, point, after, *last, -1);
    if (slide(eye, last, last[-1], *point, 1) && gzOrient(eye, last[-1], *last) >= 0) return true;
    *last = star->points[--star->kept];
  }
  return true;
}

bool gzMakeStarShaped(GzAllocator *allocator, GzVec eye, bool narrow, GzPoints *outline) {
  size_t count = outline->count;
  if (!GZ_RESERVE(allocator, outline, 3 * count + 3)) return false;
  // Each point may bring the eye with it, so the given ones go out of the way. The first closes the
  // ring.
  GzVec *given = memcpy(outline->data + 2 * count + 2, outline->data, count * sizeof(GzVec));
  for (size_t i = 0; i < count; i++)
    if (gzMaxAbs(gzSub(given[i], eye)) <= GZ_AT_EYE * gzMaxAbs(eye)) given[i] = eye;
  outline->data[0] = given[count] = given[0];
  Star star = {eye, outline->data, 1, narrow};
  for (size_t i = 1; i < count; i++)
    if (makeWay(&star, &given[i], given[i + 1]) && !gzEqual(given[i], star.points[star.kept - 1]))
      star.points[star.kept++] = given[i];
  // The last points must also come before the first that is not the eye.
  bool fromEye = gzEqual(star.points[0], eye) && star.kept > 1;
  GzVec first = star.points[fromEye];
  if (fromEye && !gzEqual(star.points[star.kept - 1], eye)) star.points[star.kept++] = eye;
  makeWay(&star, &first, first);
  outline->count =
      star.kept - (star.kept > 1 && gzEqual(star.points[star.kept - 1], star.points[0]));
  return true;
}
