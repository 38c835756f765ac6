// Contact manifolds, piece by piece. An edge of a solid takes only the normals that the solid has
// there, as a chain segment with ghost vertices does in Box2D.
#include "contacts.h"
#include "all_pairs.h"
#include "distance.h"
#include "manifold.h"
#include "overlap.h"
#include "penetration.h"
#include "surface.h"
#include "touch.h"

// Past this many meetings, looking at each two of them for seams would cost too much.
enum { MOST_MENDED = 2048 };

// Whether a normal is the edge's own, or lies between that and its neighbour's at a convex corner.
static bool isOutward(const GzConvexIterator *it, const GzConvexPiece *edge, GzVec normal) {
  if (!edge->ofSolid) return true;
  const GzShape *solid = it->edges.shape;
  GzVec outward = gzOutwardOf(edge);
  double lean = gzFloatCross(outward, normal);
  if (fabs(lean) <= GZ_NORMAL_ERROR || solid->form != GZ_FORM_EDGES)
    return gzDot(outward, normal) > 1 - GZ_NORMAL_ERROR;
  uint32_t index = it->edges.edge, after = index + 2;
  if (gzRingEnd(solid, index) == index + 1)
    for (after = index; after > 1 && gzRingEnd(solid, after - 2) == index + 1;) after--;
  GzVec corner = solid->points[index + (lean > 0)],
        beyond = gzSub(lean > 0 ? solid->points[after] : gzCornerBefore(solid, index), corner);
  return gzDot(beyond, outward) < 0 && gzDot(gzUnit(beyond), normal) <= GZ_NORMAL_ERROR;
}

static bool isOn(GzVec point, const GzConvexPiece *piece, double tolerance) {
  GzConvexPiece dot = gzCapsulePiece(point, point, 0);
  return gzPieceSeparation(&dot, piece, gzVec(0, 0)).distance <= tolerance;
}

// Whether the contacts along a normal that is not the pieces' own lie on them, or on their
// neighbours.
static bool isOnBoth(const GzMeeting *own, const GzMeeting *neighbour, GzSeparation separation,
                     double tolerance) {
  GzManifold manifold = gzGeneralManifold(&own->a, &own->b, gzVec(0, 0), separation, tolerance);
  bool on = true;
  for (int i = 0; i < manifold.count; i++) {
    GzVec onB = manifold.points[i], onA = gzAlong(onB, separation.normal, -manifold.depths[i]);
    on = on && (isOn(onB, &own->b, tolerance) || isOn(onB, &neighbour->b, tolerance)) &&
         (isOn(onA, &own->a, tolerance) || isOn(onA, &neighbour->a, tolerance));
  }
  return on;
}

static GzSeparation separationOf(const GzConvexPairs *it) {
  GzVec zero = {0, 0};
  GzSeparation separation = gzPieceSeparation(&it->a, &it->b, zero), faces = {-INFINITY, zero};
  if (isOutward(&it->ofB, &it->b, separation.normal) &&
      isOutward(&it->ofA, &it->a, gzNegate(separation.normal)))
    return separation;
  for (int ofA = 0; ofA < 2; ofA++) {
    if (!(ofA ? it->a : it->b).ofSolid) continue;
    GzVec normal = ofA ? gzNegate(gzOutwardOf(&it->a)) : gzOutwardOf(&it->b);
    double distance = gzPieceSeparationAlong(&it->a, &it->b, zero, normal);
    if (distance > faces.distance) faces = (GzSeparation){distance, normal};
  }
  // If the deepest point is beyond the edge's end, the contact is the neighbouring edge's.
  GzMeeting meeting = {.a = it->a, .b = it->b};
  return isOnBoth(&meeting, &meeting, faces, it->margin) ? faces : (GzSeparation){INFINITY, zero};
}

// For shapes with no edges that meet, or no edges to speak of: one point that they share.
static GzMeeting meetingAtPoint(const GzShape *a, const GzShape *b, GzShape *spare) {
  GzVec point = gzDistance(a, b).onA;
  GzMeeting meeting = {gzCapsulePiece(point, point, 0),
                       gzCapsulePiece(point, point, 0),
                       {0, {0, 0}},
                       0,
                       false,
                       false};
  gzPenetration(a, b, spare, &meeting.separation);
  return meeting;
}

static bool addPartMeetings(GzAllocator *allocator, const GzShape *a, const GzShape *b,
                            GzShape *spare, GzMeetings *meetings) {
  GzVec zero = {0, 0};
  bool bounded = a->form != GZ_FORM_UNBOUNDED && b->form != GZ_FORM_UNBOUNDED;
  if (a->convex && b->convex && bounded) {
    GzMeeting meeting = {gzWholeConvexPiece(a), gzWholeConvexPiece(b), {0, zero}, 0, false, false};
    return !gzPenetration(a, b, spare, &meeting.separation) ||
           GZ_PUSH(allocator, meetings, meeting);
  }
  if (!gzIntersects(a, b)) return true;
  size_t first = meetings->count;
  double rounding = gzTouchDepth(a, b) / GZ_TOUCH_SLOPS,
         reach = rounding + gzTolerance(a) + gzTolerance(b), deepest = 0;
  GzConvexPairs it;
  gzIterateConvexPairs(&it, a, b, zero, reach, true);
  while ((a->form != GZ_FORM_UNBOUNDED || b->form != GZ_FORM_UNBOUNDED) &&
         meetings->count <= GZ_MAX_RESULTS && gzNextConvexPair(&it)) {
    double distance = gzPieceSeparation(&it.a, &it.b, zero).distance;
    if (distance > reach) continue;
    deepest = gzMin(deepest, distance);
    GzSeparation separation = separationOf(&it);
    if (separation.distance <= reach &&
        !GZ_PUSH(allocator, meetings, (GzMeeting){it.a, it.b, separation, 0, false, false}))
      return false;
  }
  if (meetings->count == first) return GZ_PUSH(allocator, meetings, meetingAtPoint(a, b, spare));
  // At a touch, an edge that meets the other shape only with its end must not claim a depth.
  if (deepest < -rounding || gzOverlaps(a, b, rounding)) return true;
  size_t kept = first;
  for (size_t i = first; i < meetings->count; i++)
    if (meetings->data[i].separation.distance >= -rounding)
      meetings->data[kept++] = meetings->data[i];
  if (kept == first) meetings->data[kept++] = meetingAtPoint(a, b, spare);
  meetings->count = kept;
  return true;
}

bool gzAddMeetings(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzShape *spare,
                   uint32_t item, GzMeetings *meetings) {
  GzPartIterator ofA, ofB;
  gzIterateParts(&ofA, a, gzBoxRegion(gzAabb(b)));
  for (const GzShape *first; (first = gzNextPart(&ofA));) {
    gzIterateParts(&ofB, b, gzBoxRegion(gzAabb(first)));
    for (const GzShape *second; meetings->count <= GZ_MAX_RESULTS && (second = gzNextPart(&ofB));) {
      size_t added = meetings->count;
      if (!addPartMeetings(allocator, first, second, spare, meetings)) return false;
      for (; added < meetings->count; added++) {
        meetings->data[added].a.part = (uint16_t)ofA.number;
        meetings->data[added].b.part = (uint16_t)ofB.number;
        meetings->data[added].item = item;
      }
    }
  }
  return true;
}

static bool areJoined(const GzConvexPiece *one, const GzConvexPiece *other, double tolerance) {
  return gzBoxesMeet(gzBoxGrow(gzConvexPieceAabb(one), tolerance), gzConvexPieceAabb(other)) &&
         gzPieceSeparation(one, other, gzVec(0, 0)).distance <= tolerance;
}

// With the neighbour's depth taken out, both pieces only touch, and their faces there tell the
// surface.
static bool takeNeighboursNormal(GzMeeting *own, const GzMeeting *neighbour, double tolerance) {
  GzVec normal = neighbour->separation.normal,
        shift = gzScale(normal, -neighbour->separation.distance);
  if (own->separation.distance < neighbour->separation.distance - tolerance ||
      gzMaxAbs(gzSub(own->separation.normal, normal)) <= GZ_NORMAL_ERROR || gzIsZero(normal) ||
      !areJoined(&own->b, &neighbour->b, tolerance) ||
      !areJoined(&own->a, &neighbour->a, tolerance))
    return false;
  GzSeparation touch = gzPieceSeparation(&own->a, &own->b, shift);
  if (touch.distance < -tolerance) return false;
  GzFace faces[2 * GZ_PAIR_FACES];
  size_t count = (size_t)gzFacesOf(&neighbour->a, &neighbour->b, shift, (GzSeparation){0, normal},
                                   0, tolerance, faces);
  if (touch.distance <= tolerance)
    count += (size_t)gzFacesOf(&own->a, &own->b, shift, touch, 0, tolerance, faces + count);
  GzVec heading = {0, 0};
  for (size_t i = 0; i < count; i++) heading = gzSub(heading, faces[i].normal);
  const GzFace *surface = gzTrueSurface(faces, count, gzUnit(heading));
  // Only a piece that is level with that surface is part of it.
  if (!surface || !gzPieceHasSide(&own->b, surface->normal) ||
      fabs(gzPieceSeparationAlong(&own->a, &own->b, shift, surface->normal)) > tolerance)
    return false;
  GzSeparation level = {gzPieceSeparationAlong(&own->a, &own->b, gzVec(0, 0), surface->normal),
                        surface->normal};
  own->mended = gzMaxAbs(gzSub(own->separation.normal, level.normal)) > GZ_NORMAL_ERROR &&
                isOnBoth(own, neighbour, level, tolerance);
  if (own->mended) own->separation = level;
  return own->mended;
}

void gzMendSeams(GzMeeting *meetings, size_t count, double tolerance) {
  for (size_t i = 0; count <= MOST_MENDED && i < count; i++)
    for (size_t j = 0; j < count; j++) {
      const GzMeeting *own = &meetings[i], *other = &meetings[j];
      bool apart = own->item != other->item
                       ? !own->alone && !other->alone
                       : own->a.part != other->a.part || own->b.part != other->b.part;
      if (apart && takeNeighboursNormal(&meetings[i], &meetings[j], tolerance)) break;
    }
}

// A contact's point is midway between the two surfaces.
GZ_INLINE int writeContacts(const GzManifold *manifold, GzVec normal, double tolerance,
                            GzContact contacts[2]) {
  for (int i = 0; i < manifold->count; i++) {
    double depth = manifold->depths[i] > tolerance ? manifold->depths[i] : 0;
    contacts[i] =
        (GzContact){gzAlong(manifold->points[i], normal, -depth / 2), normal, depth, 0, 0, 0};
  }
  return manifold->count;
}

int gzContactsOf(const GzMeeting *meeting, double tolerance, GzContact contacts[2]) {
  const GzConvexPiece *a = &meeting->a, *b = &meeting->b;
  GzVec normal = meeting->separation.normal;
  int count = 1;
  if (a->count + b->count == 2 && a->radius + b->radius == 0) {
    contacts[0] =
        (GzContact){.point = b->ends[0], .normal = normal, .depth = -meeting->separation.distance};
  } else {
    GzManifold manifold = (meeting->mended ? gzGeneralManifold : gzPieceManifold)(
        a, b, gzVec(0, 0), meeting->separation, tolerance);
    count = writeContacts(&manifold, normal, tolerance, contacts);
  }
  for (int i = 0; i < count; i++) {
    contacts[i].item = meeting->item;
    contacts[i].part = a->part;
    contacts[i].otherPart = b->part;
  }
  return count;
}

static int byPlace(const void *first, const void *second) {
  const GzContact *a = first, *b = second;
  int order = a->part != b->part ? a->part - b->part : a->otherPart - b->otherPart;
  if (!order) order = gzCompare(a->point, b->point);
  if (!order) order = gzCompare(a->normal, b->normal);
  return order ? order : gzSign(a->depth - b->depth);
}

static GZ_NOINLINE GzStatus listContacts(GzAllocator *allocator, const GzShape *a, const GzShape *b,
                                         GzShape *spare, GzMeetings *meetings,
                                         GzContacts *contacts) {
  double tolerance = gzTouchDepth(a, b) / GZ_TOUCH_SLOPS;
  meetings->count = 0;
  if (!gzAddMeetings(allocator, a, b, spare, 0, meetings)) return GZ_NO_MEMORY;
  if (meetings->count > GZ_MAX_RESULTS) return GZ_TOO_MANY_RESULTS;
  if (meetings->count == 0) return GZ_OK;
  if (!GZ_RESERVE(allocator, contacts, 2 * meetings->count)) return GZ_NO_MEMORY;
  gzMendSeams(meetings->data, meetings->count, tolerance);
  size_t count = 0;
  for (size_t i = 0; i < meetings->count; i++)
    count += (size_t)gzContactsOf(&meetings->data[i], tolerance, contacts->data + count);
  if (count > 1) qsort(contacts->data, count, sizeof(GzContact), byPlace);
  // Two edges give the corner between them twice.
  for (const GzContact *contact = contacts->data, *last = NULL; contact < contacts->data + count;
       contact++) {
    if (last && last->part == contact->part && last->otherPart == contact->otherPart &&
        gzMaxAbs(gzSub(last->point, contact->point)) <= tolerance &&
        gzMaxAbs(gzSub(last->normal, contact->normal)) <= GZ_NORMAL_ERROR)
      continue;
    contacts->data[contacts->count] = *contact;
    last = &contacts->data[contacts->count++];
  }
  return GZ_OK;
}

GzStatus gzContacts(GzAllocator *allocator, const GzShape *a, const GzShape *b, GzShape *spare,
                    GzMeetings *meetings, GzContacts *contacts) {
  contacts->count = 0;
  GzSeparation separation;
  bool circles = a->type == GZ_CIRCLE && b->type == GZ_CIRCLE;
  if (!circles && !(gzIsPolytope(a) && gzIsPolytope(b)))
    return listContacts(allocator, a, b, spare, meetings, contacts);
  if (!(circles ? gzCirclesPenetrate(a, b, &separation) : gzPenetration(a, b, spare, &separation)))
    return GZ_OK;
  if (!GZ_RESERVE(allocator, contacts, 2)) return GZ_NO_MEMORY;
  double tolerance = GZ_SLOP * (gzMaxAbs(a->points[0]) + gzMaxAbs(b->points[0]));
  GzManifold manifold = {
      {gzAlong(b->points[0], separation.normal, b->radius)}, {-separation.distance}, 1};
  if (a->axisAligned && b->axisAligned && separation.normal.x * separation.normal.y == 0) {
    manifold = gzBoxManifold(gzCoreOf(a), gzCoreOf(b), b->radius, separation, tolerance);
  } else if (!gzIsCircle(b)) {
    GzConvex first = gzConvexOf(a), second = gzConvexOf(b);
    manifold = gzManifold(&first, &second, gzVec(0, 0), separation, tolerance);
  }
  GzContact *found = contacts->data;
  contacts->count = (size_t)writeContacts(&manifold, separation.normal, tolerance, found);
  if (manifold.count == 2 && gzBefore(found[1].point, found[0].point)) {
    GzContact later = found[0];
    found[0] = found[1];
    found[1] = later;
  }
  return GZ_OK;
}
