// Curves become tangents, which lie outside them, so a path among those keeps clear of the curves.
#include "obstacles.h"
#include "../base/trig.h"
#include "../collide/overlap.h"
#include "../collide/solve.h"
#include "../polygon/contour.h"

enum { ROOM, OBSTACLES };
// The noder's pixels hold for coordinates of up to this many times those of the room.
enum { FARTHEST = 256 };

double gzReachOfOutline(const GzNavigator *nav, const GzShape *shape) {
  double curve = 0;
  for (uint32_t i = 0; i < gzPartCount(shape); i++) curve = gzMax(curve, gzPart(shape, i)->radius);
  double round = nav->radius + curve,
         bulge = nav->tolerance > 0 ? gzMin(nav->tolerance, round) : GZ_PATH_BULGE * round;
  return nav->radius + 2 * bulge + 4 * nav->pixel;
}

// A circle of n tangents stands within t of its radius r when cos(pi / n) >= r / (r + t), and cos x
// is at least 1 - x^2 / 2. By default, a curve that is much larger than the circle gets more
// tangents, so as to close no wider a gap.
static GzContourStyle styleFor(const GzNavigator *nav, double curve) {
  double fineness = curve < 15 * nav->radius ? sqrt(1 + curve / nav->radius)
                    : curve > 0              ? 4
                                             : 1,
         tangents = 8 * ceil(GZ_PATH_TANGENTS / 8.0 * fineness), t = nav->tolerance;
  if (t > 0) tangents = 4 * ceil(GZ_PI / 4 * sqrt((nav->radius + curve + t) / (2 * t)));
  return (GzContourStyle){.distance = nav->radius,
                          .tangents = (uint32_t)gzMin(tangents, 2 * GZ_MAX_EDGES)};
}

GzPoints gzOutlineOfObstacle(GzNavigator *nav, const GzShape *shape) {
  GzEdges edges = {0};
  for (uint32_t i = 0; i < gzPartCount(shape); i++)
    gzAddContour(&nav->job, &edges, OBSTACLES, gzPart(shape, i),
                 styleFor(nav, gzPart(shape, i)->radius));
  gzFreeArray(&nav->allocator, &edges.operands.raw);
  return edges.ends;
}

static void addUnbounded(GzNavigator *nav, const GzShape *shape, GzContourStyle style,
                         GzEdges *edges) {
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
  gzAddOffsetRing(&nav->job, edges, OBSTACLES, corners, shape->solid ? 4 : 2, style);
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
  GzEdges *edges, outline, clamped;
  double borders;
} Gathering;

static bool isBeside(GzBox box, GzVec from, GzVec to) {
  return gzMax(from.x, to.x) < box.min.x || gzMin(from.x, to.x) > box.max.x;
}

static void keepEdges(Gathering *own, int operand, const GzPoints *ends) {
  double far = FARTHEST * gzBoxMaxAbs(own->nav->room);
  for (size_t i = 0; i < ends->count; i += 2) {
    GzVec from = ends->data[i], to = ends->data[i + 1];
    if (isBeside(own->box, from, to)) continue;
    if (gzMax(gzMaxAbs(from), gzMaxAbs(to)) <= far)
      gzAddEdge(&own->nav->job, own->edges, operand, from, to);
    else
      addClamped(&own->nav->job, own->edges, from, to, (GzBox){{-far, -far}, {far, far}}, 0);
  }
}

static void cutIntoBorders(Gathering *own, GzVec from, GzVec to) {
  GzNavigator *nav = own->nav;
  GzVec along = gzSub(to, from), last = from;
  double count = ceil(gzLength(along) / nav->spacing);
  if (!gzBoxesMeet(gzBoxAround(from, to), nav->room) ||
      !gzFailUnless(&nav->job, (own->borders += count) <= GZ_MAX_BORDERS, GZ_TOO_MANY_BORDERS))
    return;
  for (int i = 1; i <= count; i++) {
    GzVec next = i < count ? gzFlushVec(gzAlong(from, along, i / count)) : to;
    if (!isBeside(own->box, last, next)) gzAddEdge(&nav->job, own->edges, GZ_DIVIDER, last, next);
    last = next;
  }
}

// Each edge is taken from its lesser end, so that two areas cut the edge that they share alike.
static void keepBorders(Gathering *own, const GzPoints *ends) {
  GzBox room = own->nav->room,
        near = gzBoxGrow(room, gzMin(own->nav->spacing, gzMaxAbs(gzBoxSize(room))));
  for (size_t i = 0; i < ends->count; i += 2) {
    bool forward = gzBefore(ends->data[i], ends->data[i + 1]);
    own->clamped.operands.count = own->clamped.ends.count = 0;
    addClamped(&own->nav->job, &own->clamped, ends->data[i + !forward], ends->data[i + forward],
               near, 0);
    for (size_t k = 0; k < own->clamped.ends.count && own->nav->job.status == GZ_OK; k += 2)
      cutIntoBorders(own, own->clamped.ends.data[k], own->clamped.ends.data[k + 1]);
  }
}

static void addPart(Gathering *own, const GzShape *part, bool isArea) {
  GzNavigator *nav = own->nav;
  GzContourStyle style =
      isArea ? (GzContourStyle){.tolerance = gzMax(GZ_BORDER_FLATNESS * nav->spacing,
                                                   GZ_PATH_GIVE * part->radius)}
             : styleFor(nav, part->radius);
  own->outline.operands.count = own->outline.ends.count = 0;
  if (part->form == GZ_FORM_UNBOUNDED)
    addUnbounded(nav, part, style, &own->outline);
  else
    gzAddContour(&nav->job, &own->outline, OBSTACLES, part, style);
  if (nav->job.status != GZ_OK) return;
  isArea ? keepBorders(own, &own->outline.ends) : keepEdges(own, OBSTACLES, &own->outline.ends);
}

static GzPartPlayed knownPartOf(const GzNavigator *nav, uint32_t id) {
  return id < nav->items.count ? nav->items.data[id].part : GZ_NO_PART;
}

static bool addItem(GzSearch *search, uint32_t id) {
  Gathering *own = (Gathering *)search;
  GzNavigator *nav = own->nav;
  GzPartPlayed played = knownPartOf(nav, id);
  if (played != GZ_OBSTACLE && played != GZ_AREA) return true;
  GzSmallShape small;
  const GzShape *shape = gzItemShape(gzItem(nav->world, id), &small);
  if (nav->items.data[id].outline.count > 0 && !gzIsGroup(shape)) {
    keepEdges(own, OBSTACLES, &nav->items.data[id].outline);
    return nav->job.status == GZ_OK;
  }
  GzPartIterator it;
  gzIterateParts(&it, shape, gzBoxRegion(gzBoxGrow(own->box, nav->reach)));
  for (const GzShape *part; (part = gzNextPart(&it));)
    if (played == GZ_OBSTACLE || part->solid) addPart(own, part, played == GZ_AREA);
  return nav->job.status == GZ_OK;
}

void gzAddOutlines(GzNavigator *nav, GzBox box, GzEdges *edges) {
  Gathering own = {
      .search = {addItem, nav->observer.layers, 1}, .nav = nav, .box = box, .edges = edges};
  GzBox room = nav->room;
  gzAddRing(&nav->job, &own.outline, ROOM,
            (GzVec[]){room.min, {room.max.x, room.min.y}, room.max, {room.min.x, room.max.y}}, 4);
  if (nav->job.status == GZ_OK) keepEdges(&own, ROOM, &own.outline.ends);
  gzSearchBox(nav->world, gzBoxGrow(box, nav->reach), &own.search);
  GZ_FREE_ARRAYS(&nav->allocator, GZ_ARRAYS_OF_EDGES(own.outline), GZ_ARRAYS_OF_EDGES(own.clamped));
}

typedef struct {
  GzSearch search; // its limit falls to 0 at an obstacle
  const GzNavigator *nav;
  const GzShape *capsule;
} Probe;

static bool isClear(GzSearch *search, uint32_t id) {
  const Probe *probe = (Probe *)search;
  GzSmallShape small;
  if (knownPartOf(probe->nav, id) == GZ_OBSTACLE &&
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
