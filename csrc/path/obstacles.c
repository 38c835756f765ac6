// Curves become tangents, which lie outside them, so a path among those keeps clear of the curves.
#include "obstacles.h"
#include "../collide/overlap.h"
#include "../collide/solve.h"
#include "../polygon/contour.h"

enum { ROOM, OBSTACLES };
// The noder's pixels hold for coordinates of up to this many times those of the room.
enum { FARTHEST = 256 };

double gzReachOfObstacle(const GzNavigator *nav, const GzItem *item) {
  GzSmallShape small;
  const GzShape *shape = gzItemShape(item, &small);
  double curve = 0;
  for (uint32_t i = 0; i < gzPartCount(shape); i++) curve = gzMax(curve, gzPart(shape, i)->radius);
  return nav->radius + GZ_PATH_BULGE * 2 * (nav->radius + curve) + 4 * nav->pixel;
}

// A curve that is much larger than the circle gets more tangents, so as to close no wider a gap.
static GzContourStyle styleFor(const GzNavigator *nav, double curve) {
  double fineness = curve < 15 * nav->radius ? sqrt(1 + curve / nav->radius) : curve > 0 ? 4 : 1;
  return (GzContourStyle){nav->radius, 0, 8 * (uint32_t)ceil(GZ_PATH_TANGENTS / 8.0 * fineness)};
}

static void addUnbounded(GzNavigator *nav, const GzShape *shape, GzEdges *edges) {
  GzStraight line = gzStraightOf(shape);
  GzBox box = gzBoxGrow(nav->room, 2 * nav->radius);
  GzVec corners[4];
  gzBoundHalfPlane(&line, box, corners);
  GzSpan start = gzSpan(corners[0], line.start), past = gzSpan(corners[1], line.start);
  if (shape->type == GZ_RAY && gzExactDot(line.direction, past) >= 0) return;
  if (shape->type == GZ_RAY && gzExactDot(line.direction, start) > 0) {
    if (!gzBoxesMeet(gzBoxGrow(box, gzMaxAbs(gzBoxSize(box))), gzBoxAround(line.start, line.start)))
      return;
    corners[0] = line.start;
  }
  gzAddOffsetRing(&nav->job, edges, OBSTACLES, corners, shape->solid ? 4 : 2, styleFor(nav, 0));
}

// Adds an edge with each of its points moved to the nearest in a box, which changes no winding
// number inside that.
static void addClamped(GzJob *job, GzEdges *edges, GzVec from, GzVec to, GzBox box, int side) {
  if (side == 4) {
    gzAddEdge(job, edges, OBSTACLES, gzBoxClamp(box, from), gzBoxClamp(box, to));
    return;
  }
  GzVec corner = side < 2 ? box.min : box.max;
  GzStraight edge = gzSegment(from, to),
             line = {corner, {{0, 0}, {side % 2, 1 - side % 2}}, GZ_LINE};
  GzCrossing crossing;
  if (gzSolve(&edge, &line, &crossing) && crossing.kind == GZ_HIT) {
    addClamped(job, edges, from, gzFlushVec(crossing.point), box, side + 1);
    from = gzFlushVec(crossing.point);
  }
  addClamped(job, edges, from, to, box, side + 1);
}

typedef struct {
  GzSearch search;
  GzNavigator *nav;
  GzBox box;
  GzEdges *edges, outline;
} Gathering;

static void keepOutline(Gathering *own, int operand) {
  double far = FARTHEST * gzBoxMaxAbs(own->nav->room);
  for (size_t i = 0; i < own->outline.operands.count; i++) {
    GzVec from = own->outline.ends.data[2 * i], to = own->outline.ends.data[2 * i + 1];
    if (gzMax(from.x, to.x) < own->box.min.x || gzMin(from.x, to.x) > own->box.max.x) continue;
    if (gzMax(gzMaxAbs(from), gzMaxAbs(to)) <= far)
      gzAddEdge(&own->nav->job, own->edges, operand, from, to);
    else
      addClamped(&own->nav->job, own->edges, from, to, (GzBox){{-far, -far}, {far, far}}, 0);
  }
  own->outline.operands.count = 0;
}

static bool blocks(const GzNavigator *nav, uint32_t id) {
  return id < nav->items.count && nav->items.data[id].blocks;
}

static bool addItem(GzSearch *search, uint32_t id) {
  Gathering *own = (Gathering *)search;
  GzNavigator *nav = own->nav;
  if (!blocks(nav, id)) return true;
  GzSmallShape small;
  GzPartIterator it;
  gzIterateParts(&it, gzItemShape(gzItem(nav->world, id), &small),
                 gzBoxRegion(gzBoxGrow(own->box, nav->reach)));
  for (const GzShape *part; (part = gzNextPart(&it)); keepOutline(own, OBSTACLES)) {
    if (part->form == GZ_FORM_UNBOUNDED)
      addUnbounded(nav, part, &own->outline);
    else
      gzAddContour(&nav->job, &own->outline, OBSTACLES, part, styleFor(nav, part->radius));
  }
  return nav->job.status == GZ_OK;
}

void gzAddObstacles(GzNavigator *nav, GzBox box, GzEdges *edges) {
  Gathering own = {
      .search = {addItem, nav->observer.layers, 1}, .nav = nav, .box = box, .edges = edges};
  GzBox room = nav->room;
  gzAddRing(&nav->job, &own.outline, ROOM,
            (GzVec[]){room.min, {room.max.x, room.min.y}, room.max, {room.min.x, room.max.y}}, 4);
  keepOutline(&own, ROOM);
  gzSearchBox(nav->world, gzBoxGrow(box, nav->reach), &own.search);
  GZ_FREE_ARRAYS(&nav->allocator, GZ_ARRAYS_OF_EDGES(own.outline));
}

typedef struct {
  GzSearch search; // its limit falls to 0 at an obstacle
  const GzNavigator *nav;
  const GzShape *capsule;
} Probe;

static bool isClear(GzSearch *search, uint32_t id) {
  const Probe *probe = (Probe *)search;
  GzSmallShape small;
  if (blocks(probe->nav, id) &&
      gzIntersects(probe->capsule, gzItemShape(gzItem(probe->nav->world, id), &small)))
    search->limit = 0;
  return search->limit > 0;
}

// The circle gives a little more here than in the mesh, so that a way along the mesh's edge has
// room.
bool gzHasRoom(const GzNavigator *nav, GzVec from, GzVec to) {
  GzSmallShape small;
  Probe probe = {{isClear, nav->observer.layers, 1},
                 nav,
                 gzSmallCapsule(&small, from, to, gzFlush(nav->radius * (1 - GZ_PATH_GIVE / 2)))};
  if (!gzEqual(gzBoxClamp(nav->room, from), from)) return false;
  gzSearchBox(nav->world, gzAabb(probe.capsule), &probe.search);
  return probe.search.limit > 0;
}
