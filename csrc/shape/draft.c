#include "draft.h"
#include "../base/trig.h"
#include "pose.h"
#include "ring.h"

enum { LEAF_EDGES = 8 };

GzDraft gzDraftPair(GzType type, GzVec first, GzVec second, double radius) {
  bool endless = type == GZ_RAY || type == GZ_LINE || type == GZ_HALF_PLANE;
  return (GzDraft){.type = type,
                   .form = endless ? GZ_ENDLESS : GZ_ROD,
                   .solid = radius > 0 || type == GZ_HALF_PLANE,
                   .convex = true,
                   .radius = radius,
                   .position = first,
                   .anchor = first,
                   .count = 2,
                   .few = {first, second}};
}

const char *gzLacksDirection(const GzDraft *draft) {
  if (draft->type == GZ_LINE && gzEqual(draft->few[0], draft->few[1]))
    return "a line needs a direction, but its two points are the same";
  if (draft->type == GZ_RAY && gzIsZero(draft->few[1]))
    return "a ray needs a direction, but dx and dy are both 0";
  if (draft->type == GZ_HALF_PLANE && gzIsZero(draft->few[1]))
    return "a half-plane needs a normal, but nx and ny are both 0";
  return NULL;
}

// For a draft that was drawn about the origin.
static GzDraft placed(GzDraft draft, GzVec position, double angle) {
  draft.anchor = gzVec(0, 0);
  draft.position = position;
  draft.angle = angle;
  return draft;
}

GzDraft gzDraftEllipse(GzVec center, GzVec radii, double angle) {
  GzDraft draft = gzDraftPair(GZ_ELLIPSE, gzVec(0, 0), gzVec(0, 0), gzMagnitude(radii));
  if (radii.x == 0 || radii.y == 0) {
    draft = gzDraftPair(GZ_ELLIPSE, gzNegate(radii), radii, 0);
  } else if (radii.x != radii.y) {
    draft.form = GZ_OVAL;
    draft.count = 3;
    draft.few[1] = gzVec(1, 0);
    draft.few[2] = radii;
  }
  return placed(draft, center, angle);
}

GzDraft gzDraftRectangle(GzVec corner, GzVec size, double angle) {
  GzDraft box = {.type = GZ_RECTANGLE,
                 .form = GZ_EDGES,
                 .solid = true,
                 .convex = true,
                 .count = 5,
                 .few = {{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}}};
  bool flat = size.x == 0 || size.y == 0;
  return placed(flat ? gzDraftPair(GZ_RECTANGLE, gzVec(0, 0), size, 0) : box, corner, angle);
}

static GzDraft draftEdges(GzType type, const GzVec *points) {
  return (GzDraft){
      .type = type, .form = GZ_EDGES, .position = points[0], .anchor = points[0], .many = points};
}

GzDraft gzDraftChain(GzVec *points, uint32_t size, bool closed) {
  GzDraft draft = draftEdges(GZ_CHAIN, points);
  closed = closed || gzEqual(points[0], points[size - 2]);
  draft.count = closed ? gzTidyRing(points, size - 1) : gzTidyPath(points, size - 1);
  if (draft.count == 2) return gzDraftPair(GZ_CHAIN, points[0], points[1], 0);
  return draft;
}

GzFlaw gzDraftPolygon(GzAllocator *allocator, GzType type, GzVec *points, uint32_t *ringSizes,
                      uint32_t rings, GzDraft *draft) {
  *draft = draftEdges(type, points);
  draft->ringSizes = ringSizes;
  draft->rings = rings;
  const GzVec *given = points;
  GzSpan extent = {0};
  for (uint32_t i = 0; i < rings; i++) {
    GzVec *ring = memmove(points + draft->count, given, ringSizes[i] * sizeof *given);
    given += ringSizes[i];
    ringSizes[i] = gzTidyRing(ring, ringSizes[i] - 1);
    GzSpan ends;
    if (gzIsFlat(ring, ringSizes[i], &ends)) {
      // A flat hole takes nothing from a closed set.
      ringSizes[i] = 0;
      if (i == 0) extent = ends;
    } else {
      int winding = gzWind(ring, ringSizes[i], i == 0 ? 1 : -1);
      if (i == 0) draft->solid = winding != 0;
    }
    draft->count += ringSizes[i];
  }
  if (draft->count == 0) {
    GzVec anchor = draft->anchor;
    bool backward = gzEqual(extent.to, anchor);
    *draft = gzDraftPair(type, backward ? extent.to : extent.from,
                         backward ? extent.from : extent.to, 0);
    draft->position = draft->anchor = anchor;
    return (GzFlaw){.kind = GZ_SOUND};
  }
  if (draft->count == ringSizes[0]) {
    draft->rings = 1;
    draft->convex = gzIsConvex(points, draft->count - 1);
  }
  return draft->convex ? (GzFlaw){.kind = GZ_SOUND} : gzFindFlaw(allocator, draft);
}

static void writeHeader(const GzDraft *draft, GzShape *shape) {
  *shape = (GzShape){.type = (uint8_t)draft->type,
                     .form = (uint8_t)draft->form,
                     .solid = draft->solid,
                     .holed = draft->rings > 1,
                     .convex = draft->convex,
                     .count = draft->count,
                     .radius = draft->radius};
  while ((uint32_t)LEAF_EDGES << shape->depth < draft->count - 1) shape->depth++;
}

size_t gzDraftSize(const GzDraft *draft) {
  GzShape header;
  writeHeader(draft, &header);
  return gzShapeSize(&header);
}

void gzRealize(const GzDraft *draft, GzShape *shape) {
  writeHeader(draft, shape);
  memcpy(gzBuiltPoints(shape), draft->many ? draft->many : draft->few,
         draft->count * sizeof(GzVec));
  for (uint32_t ring = 0, point = 0; shape->holed && ring < draft->rings; ring++)
    for (uint32_t end = point + draft->ringSizes[ring]; point < end; point++)
      gzRingEnds(shape)[point] = end - 1;
  gzApplyPose(shape, (GzPose){draft->position, draft->anchor, draft->angle},
              gzRotation(draft->angle));
}
