// A moving body against one item, by conservative advancement on their separation.
#include "contact.h"
#include "../collide/separation.h"

enum { MOST_STEPS = 80 };

// A convex piece of the body and one of the item.
typedef struct {
  const GzBody *body;
  double slop;
  bool axisAligned; // both are boxes along the axes, perhaps rounded
  GzBox box;        // if so, the item's core
  GzConvex a, b;    // if not, the two pieces; b's radius is set either way
  GzVec wall;       // the normal of a half-plane, or zero
} Pair;

typedef struct {
  const GzItem *item;
  GzVec motion; // zero for an overlap
  const GzDrop *drop;
  bool found;
  GzItemContact *contact;
} Query;

GZ_INLINE GzSeparation separationAt(const Pair *pair, GzVec shift) {
  if (!pair->axisAligned)
    return gzIsZero(pair->wall)
               ? gzSeparation(&pair->a, &pair->b, shift)
               : (GzSeparation){gzSeparationAlong(&pair->a, &pair->b, shift, pair->wall),
                                pair->wall};
  const GzBody *body = pair->body;
  GzVec at = gzAdd(body->position, shift);
  GzVec before = gzSub(gzSub(pair->box.min, body->core.max), at),
        after = gzSub(at, gzSub(pair->box.max, body->core.min));
  GzVec separations = gzUpper(before, after),
        signs = {before.x >= after.x ? -1 : 1, before.y >= after.y ? -1 : 1};
  double reach = pair->a.radius + pair->b.radius;
  if (reach > 0 && separations.x > 0 && separations.y > 0) {
    double length = gzLength(separations);
    return (GzSeparation){length - reach,
                          {signs.x * separations.x / length, signs.y * separations.y / length}};
  }
  return separations.x > separations.y ? (GzSeparation){separations.x - reach, {signs.x, 0}}
                                       : (GzSeparation){separations.y - reach, {0, signs.y}};
}

// The side or corner of a convex shape that is farthest in a direction.
typedef struct {
  GzVec point;
  double low, high; // its extent across the direction, from an origin
} Feature;

static Feature featureOf(const GzConvex *convex, GzVec direction, GzVec origin, double slop) {
  Feature feature = {convex->ellipse ? gzAdd(convex->points[0], gzSupport(convex, direction))
                                     : convex->points[0],
                     INFINITY, -INFINITY};
  uint32_t count = convex->ellipse ? 0 : convex->count;
  for (uint32_t i = 1; i < count; i++)
    if (gzDot(gzSub(convex->points[i], feature.point), direction) > 0)
      feature.point = convex->points[i];
  feature.low = feature.high = gzFloatCross(direction, gzSub(feature.point, origin));
  for (uint32_t i = 0; i < count; i++) {
    if (gzDot(gzSub(feature.point, convex->points[i]), direction) > 4 * slop) continue;
    double across = gzFloatCross(direction, gzSub(convex->points[i], origin));
    feature.low = gzMin(feature.low, across);
    feature.high = gzMax(feature.high, across);
  }
  return feature;
}

// Fills in the point and the resting place. Gives how wide the contact is.
GZ_INLINE double describe(const Pair *pair, GzVec shift, GzItemContact *contact) {
  const GzBody *body = pair->body;
  GzVec normal = contact->normal, face;
  double width, reach = pair->a.radius + pair->b.radius;
  if (pair->axisAligned) {
    GzBox own = gzBoxShift(body->core, gzAdd(body->position, shift));
    GzBox shared = {gzBoxClamp(pair->box, own.min), gzBoxClamp(pair->box, own.max)};
    face = gzVec(normal.x < 0 ? pair->box.min.x : pair->box.max.x,
                 normal.y < 0 ? pair->box.min.y : pair->box.max.y);
    GzVec middle = gzBoxCenter(shared);
    contact->point =
        gzAlong(gzVec(normal.x == 0 ? middle.x : face.x, normal.y == 0 ? middle.y : face.y), normal,
                pair->b.radius);
    width = normal.x * normal.y != 0 ? 0
            : normal.x == 0 ? gzMin(own.max.x - pair->box.min.x, pair->box.max.x - own.min.x)
                            : gzMin(own.max.y - pair->box.min.y, pair->box.max.y - own.min.y);
  } else {
    Feature theirs = featureOf(&pair->b, normal, body->position, pair->slop);
    Feature own = featureOf(&pair->a, gzNegate(normal), gzSub(body->position, shift), pair->slop);
    bool unbounded = !gzIsZero(pair->wall);
    double low = unbounded ? -own.high : gzClamp(-own.high, theirs.low, theirs.high),
           high = unbounded ? -own.low : gzClamp(-own.low, theirs.low, theirs.high);
    face = theirs.point;
    double along = (low + high) / 2 - gzFloatCross(normal, gzSub(face, body->position));
    contact->point =
        gzAlong(gzAlong(face, gzPerp(normal), along), normal, pair->b.ellipse ? 0 : pair->b.radius);
    width = unbounded ? INFINITY : gzMin(-own.low - theirs.low, theirs.high + own.high);
  }
  contact->rest = NAN;
  if (body->convex && !pair->a.ellipse && !pair->b.ellipse && normal.x * normal.y == 0) {
    GzVec rest = gzAlong(gzSub(face, normal.x + normal.y < 0 ? body->core.max : body->core.min),
                         normal, reach);
    contact->rest = normal.x == 0 ? rest.y : rest.x;
  }
  return width;
}

static bool isFace(const Pair *pair, GzVec normal) {
  if (pair->axisAligned) return normal.x * normal.y == 0;
  Feature feature = featureOf(&pair->b, normal, pair->body->position, pair->slop);
  return pair->b.radius > 0 || !gzIsZero(pair->wall) || feature.high - feature.low > 4 * pair->slop;
}

// A one-way shape stops only what comes from outside it, onto its solid side. Its corner is no
// wall to a round body that is not coming down.
static bool stopsOneWay(const Pair *pair, const Query *query, double startSeparation,
                        GzVec normal) {
  GzVec side = query->item->state->oneWay;
  return startSeparation >= -16 * pair->slop && gzDot(normal, side) > GZ_NORMAL_ERROR &&
         (gzDot(query->motion, side) < 0 || gzDot(normal, side) > 0.65 || isFace(pair, normal));
}

// The other side of a corner is on the hand where the separation opens.
static GZ_NOINLINE GzVec normalBeside(const Pair *pair, GzVec shift, GzVec normal) {
  GzVec aside = gzScale(gzPerp(normal), 64 * pair->slop);
  GzSeparation left = separationAt(pair, gzAdd(shift, aside)),
               right = separationAt(pair, gzSub(shift, aside));
  return left.distance > right.distance ? left.normal : right.normal;
}

// A skin rounds corners, and so tilts the normal at a seam. The side next to the corner is truer.
static void preferSide(const Pair *pair, GzVec motion, GzItemContact *contact) {
  GzVec round = contact->normal;
  double nearest = 0.85;
  for (const GzConvex *convex = &pair->a; convex; convex = convex == &pair->a ? &pair->b : NULL) {
    for (uint32_t i = 0; i < convex->count; i++) {
      GzVec side =
          gzUnit(gzPerp(gzSub(convex->points[(i + 1) % convex->count], convex->points[i])));
      if (gzDot(side, round) < 0) side = gzNegate(side);
      if (gzDot(side, round) <= nearest || gzDot(side, motion) >= 0) continue;
      double separation = gzSeparationAlong(&pair->a, &pair->b, gzVec(0, 0), side);
      if (separation < -pair->slop / 2) continue;
      nearest = gzDot(side, round);
      contact->normal = side;
      contact->t = gzClamp(-separation / gzDot(side, motion), 0, contact->entry);
    }
  }
}

// The separation is convex in t, so Newton's method finds where it reaches -slop and never
// oversteps.
GZ_INLINE void findInPair(const Pair *pair, Query *query) {
  GzVec motion = query->motion;
  GzSeparation separation = separationAt(pair, gzVec(0, 0));
  GzItemContact found = {.separation = separation.distance, .normal = separation.normal};
  if (gzIsZero(motion)) {
    if (separation.distance >= gzMin(query->contact->separation, -pair->slop / 4)) return;
    describe(pair, motion, &found);
  } else {
    double startSeparation = separation.distance, t = 0, closing;
    for (int step = 1;; step++) {
      closing = -gzDot(separation.normal, motion);
      double room = gzMax(separation.distance + pair->slop, 0);
      if (closing <= pair->slop / 16 || room > closing * (gzMin(query->contact->entry, 1) - t))
        return;
      found.entry = t + room / closing;
      if (room <= pair->slop / 16 || step == MOST_STEPS || found.entry == t) break;
      t = found.entry;
      separation = separationAt(pair, gzScale(motion, t));
    }
    if (query->item->isOneWay && !stopsOneWay(pair, query, startSeparation, separation.normal))
      return;
    found.normal = separation.normal;
    found.t = gzClamp(t + separation.distance / closing, 0, 1);
    if (!pair->axisAligned && pair->body->skin > 0 && pair->body->radius + pair->b.radius == 0 &&
        !pair->a.ellipse && gzIsZero(pair->wall))
      preferSide(pair, motion, &found);
    if (found.t * closing <= pair->slop / 4) found.t = 0;
    // Where corners meet exactly, a neighbour's face is the truer contact.
    found.corner =
        describe(pair, gzScale(motion, found.t), &found) <= 4 * pair->slop + 2 * pair->body->skin;
    if (query->drop && query->item->isOneWay &&
        gzDot(gzSub(found.point, query->drop->point), query->drop->normal) > -4096 * pair->slop)
      return;
    if (found.corner) {
      found.entry += pair->slop / 4 / closing;
      found.otherNormal = normalBeside(pair, gzScale(motion, found.t), found.normal);
    }
    if (startSeparation < -16 * pair->slop) found.rest = NAN;
    if (found.entry >= query->contact->entry) return;
  }
  *query->contact = found;
  query->found = true;
}

static GZ_NOINLINE void findInConvexPair(const Pair *pair, Query *query) {
  findInPair(pair, query);
}

static void findInPiece(Pair *pair, const GzShape *shape, GzBox aabb, Query *query) {
  pair->slop = gzMax(pair->body->slop, GZ_SUPPORT_ERROR * shape->radius);
  if (shape->form == GZ_FORM_EDGES && !gzIsManyPieces(pair->body, shape)) {
    pair->b = gzConvexOf(shape);
    findInConvexPair(pair, query);
    return;
  }
  // Edges are cut down to the neighbourhood, where doubles are as fine as the body's own.
  GzVec center = gzBoxCenter(aabb), ends[2];
  double nearby = 2 * (gzLength(gzBoxSize(aabb)) + gzLength(query->motion) + shape->radius);
  if (shape->type == GZ_HALF_PLANE) pair->wall = gzUnit(shape->points[1]);
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(&it, shape, gzSweptRegion(aabb, query->motion)); gzNextPiece(&it, &piece);) {
    pair->b = gzClipPiece(&piece, center, nearby, ends);
    findInConvexPair(pair, query);
  }
}

static GZ_NOINLINE void findInShape(const GzBody *body, const GzShape *shape, Query *query) {
  GzSmallShape small;
  const GzShape *own = gzItemShape(&body->item, &small);
  Pair pair = {.body = body, .slop = body->slop};
  if (body->convex) {
    pair.a = gzConvexOf(own);
    if (!pair.a.ellipse) pair.a.radius += body->skin;
    findInPiece(&pair, shape, gzBodyAabb(body), query);
    return;
  }
  GzPieceIterator it;
  GzPiece piece;
  for (gzIteratePieces(
           &it, own, gzSweptRegion(gzBoxGrow(gzAabb(shape), body->skin), gzNegate(query->motion)));
       gzNextPiece(&it, &piece);) {
    pair.a = (GzConvex){own->points + it.edge, 2, gzSkinAgainst(body, shape), false, false};
    findInPiece(&pair, shape, gzBoxGrow(gzPieceAabb(&piece), body->skin), query);
  }
}

GZ_INLINE bool run(const GzBody *body, Query query) {
  Pair pair;
  bool axisAligned = body->axisAligned && body->skin == 0;
  if (axisAligned && query.item->storage == GZ_PLAIN_BOX) {
    pair.box = gzItemAabb(query.item);
    pair.b.radius = 0;
  } else {
    GzSmallShape small;
    const GzShape *shape = gzItemShape(query.item, &small);
    if (!axisAligned || !shape->axisAligned) {
      findInShape(body, shape, &query);
      return query.found;
    }
    pair.box = shape->form == GZ_FORM_CAPSULE ? gzBoxAround(shape->points[0], shape->points[1])
                                              : gzAabb(shape);
    pair.b.radius = shape->radius;
  }
  pair.body = body;
  pair.slop = gzMax(body->slop, GZ_SUPPORT_ERROR * pair.b.radius);
  pair.axisAligned = true;

  pair.a.ellipse = pair.b.ellipse = false;
  pair.a.radius = body->radius;
  findInPair(&pair, &query);
  return query.found;
}

bool gzFindItemEntry(const GzBody *body, const GzItem *item, GzVec motion, const GzDrop *drop,
                     GzItemContact *contact) {
  return !gzIsZero(motion) && run(body, (Query){item, motion, drop, false, contact});
}

bool gzFindOverlap(const GzBody *body, const GzItem *item, GzItemContact *contact) {
  return run(body, (Query){item, {0, 0}, NULL, false, contact});
}
