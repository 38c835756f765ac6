// A ray that reflects. Each leg starts just short of the last hit, at a point that an exact cast
// has shown to be reachable, so it cannot leak through a wall. A corner is then two walls a
// rounding apart, and reflects as they do.
#include "../collide/contain.h"
#include "rays.h"

enum {
  // After so many reflections on one spot it is in a cusp, and leaves along the wall.
  MOST_ON_A_SPOT = 512,
  // A spot is at least this many margins across.
  SPOT_MARGINS = 1024,
};

typedef struct {
  const GzWorld *world;
  GzFilter *filter;
  GzVec from, heading;
  double margin; // how far rounding can put a hit from its wall
} Leg;

// A point beside the hit that the leg can reach. The way there differs from the leg by a rounding,
// so it can catch a corner that the leg just passed. Other points pass that on the other side.
static bool stopShort(const Leg *leg, const GzHit *hit, GzVec *point) {
  GzVec back = gzNegate(leg->heading), aside = gzScale(gzPerp(back), 0.5);
  // Off the wall serves a grazing ray, and straight back a sharp corner.
  GzVec ways[] = {gzAdd(hit->normal, back), back, gzAdd(back, aside), gzSub(back, aside)};
  for (int margins = 1; margins <= SPOT_MARGINS / 4; margins *= 4) {
    for (int i = 0; i < 4; i++) {
      *point = gzFlushVec(gzAlong(hit->point, ways[i], margins * leg->margin));
      if (gzCastRay(leg->world, leg->filter, leg->from, *point, NULL) == GZ_NO_ITEM) return true;
    }
  }
  return false;
}

// Moves the leg's start up to the hit. If a corner on the way leaves no room, that becomes the hit.
static void approach(Leg *leg, GzHit *hit) {
  GzVec point = leg->from;
  for (int tries = 0; tries < MOST_ON_A_SPOT; tries++) {
    double length = gzLength(gzSub(hit->point, leg->from));
    if (length <= 2 * leg->margin) return;
    if (stopShort(leg, hit, &point)) break;
    // In a sharp corner, the nearest room is farther back.
    for (int margins = SPOT_MARGINS; margins < GZ_PROBE_MARGINS && margins * leg->margin < length;
         margins *= 4) {
      point = gzFlushVec(gzAlong(hit->point, leg->heading, -margins * leg->margin));
      if (gzCastRay(leg->world, leg->filter, leg->from, point, NULL) != GZ_NO_ITEM) continue;
      leg->from = point;
      return;
    }
    GzHit earlier;
    if (length <= GZ_PROBE_MARGINS * leg->margin ||
        gzCastRay(leg->world, leg->filter, leg->from, point, &earlier) == GZ_NO_ITEM)
      return;
    *hit = earlier;
    point = leg->from;
  }
  leg->from = point;
}

GzStatus gzBounceRay(GzWorld *world, GzWork *work, GzFilter *filter, GzVec from, GzVec direction,
                     double distance, uint32_t bounces) {
  Leg leg = {world, filter, from, gzUnit(direction), 0};
  GzVec spot = from, arrival = leg.heading;
  double scale = gzMaxAbs(from), longest = 0;
  work->points.count = 0;
  if (!GZ_PUSH(&world->allocator, &work->points, from)) return GZ_NO_MEMORY;
  for (int onSpot = 0; work->points.count <= (size_t)bounces + 1;) {
    GzVec start = leg.from, to = gzFlushVec(gzAlong(start, leg.heading, distance));
    GzHit hit;
    uint32_t id = gzCastRay(world, filter, start, to, &hit);
    if (id == GZ_NO_ITEM)
      return GZ_PUSH(&world->allocator, &work->points, to) ? GZ_OK : GZ_NO_MEMORY;
    GzSmallShape small;
    const GzShape *wall = gzItemShape(gzItem(world, id), &small);
    if (gzIsGroup(wall)) wall = gzPart(wall, hit.part - 1u);
    double tolerance = gzTolerance(wall);
    scale = gzMax(scale, gzMaxAbs(hit.point));
    leg.margin = GZ_POINT_ERROR * scale + 2 * tolerance + GZ_SMALLEST;
    bool ends = hit.t == 1;
    approach(&leg, &hit);
    double length = gzLength(gzSub(hit.point, start));
    longest = gzMax(longest, length);
    double spotSize = gzMax(SPOT_MARGINS * leg.margin, GZ_BOUNCE_SPOT * longest);
    if (length > SPOT_MARGINS * spotSize) arrival = leg.heading;

    bool again = work->points.count > 1 && gzLength(gzSub(hit.point, spot)) <= spotSize;
    onSpot = again ? onSpot + 1 : 0;
    if (!again) {
      distance = gzMax(distance - gzLength(gzSub(hit.point, spot)), 0);
      spot = hit.point;
      bool exact = gzLocate(wall, gzFlushVec(hit.point)) == GZ_ON_BOUNDARY && tolerance == 0;
      if (!GZ_PUSH(&world->allocator, &work->points,
                   exact || gzLength(gzSub(leg.from, spot)) > SPOT_MARGINS * leg.margin ? spot
                                                                                        : leg.from))
        return GZ_NO_MEMORY;
    }
    // With no room to leave either, the path ends here.
    if (ends || onSpot == 2 * MOST_ON_A_SPOT) return GZ_OK;
    GzVec along = gzPerp(hit.normal);
    leg.heading = onSpot >= MOST_ON_A_SPOT
                      ? gzScale(along, gzDot(along, arrival) > 0 ? -1 : 1)
                      : gzUnit(gzAlong(leg.heading, hit.normal,
                                       -2 * gzMin(gzDot(leg.heading, hit.normal), 0)));
  }
  return GZ_OK;
}
