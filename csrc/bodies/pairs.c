// Contacts between bodies.
#include "../base/sort.h"
#include "../collide/penetration.h"
#include "../collide/touch.h"
#include "stepper.h"

static size_t mostContacts(const GzStepper *stepper) {
  return GZ_MOST_CONTACTS + GZ_CONTACTS_A_BODY * stepper->work->awake.count;
}

typedef struct {
  GzStepper *stepper;
  size_t looksLeft;
} PairSearch;

// The smaller body comes first, and so remembers the contact: it cannot have many.
static bool keepPairs(void *context, const GzIdPair *pairs, size_t count) {
  PairSearch *search = context;
  GzWork *work = search->stepper->work;
  GzJob *job = &search->stepper->job;
  size_t kept = work->pairs.count;
  if (!gzFailUnless(job, count <= search->looksLeft && kept <= mostContacts(search->stepper),
                    GZ_TOO_MANY_CONTACTS) ||
      !GZ_RESIZE(job, &work->pairs, kept + count))
    return false;
  search->looksLeft -= count;
  for (const GzIdPair *pair = pairs; pair < pairs + count; pair++) {
    const GzAwake *a = &work->awake.data[pair->a], *b = &work->awake.data[pair->b];
    bool swapped = (a->size > b->size) | ((a->size == b->size) & (a->rank > b->rank));
    work->pairs.data[kept] = (GzIdPair){swapped ? pair->b : pair->a, swapped ? pair->a : pair->b};
    kept += a->layers >> b->layer & b->layers >> a->layer & gzMeetsBoxAt(a->reach, &b->reach);
  }
  work->pairs.count = kept;
  return true;
}

// Greedy graph colouring. Pairs of one colour share no body, so the processor can solve several at
// once. They are sorted a block at a time, as a block's bodies are neighbours and fit in the cache.
static void sortByColor(GzStepper *stepper) {
  enum { COLORS = 32, BLOCK = 1024 };
  GzWork *work = stepper->work;
  if (!GZ_FILL(&stepper->job, &work->ids, work->awake.count, 0) ||
      !GZ_RESIZE(&stepper->job, &work->bodyPairs, work->pairs.count))
    return;
  uint32_t *taken = work->ids.data;
  for (size_t first = 0; first < work->pairs.count; first += BLOCK) {
    size_t count = work->pairs.count - first < BLOCK ? work->pairs.count - first : BLOCK;
    const GzIdPair *pairs = work->pairs.data + first;
    uint32_t starts[COLORS + 1] = {0};
    uint8_t colors[BLOCK];
    for (size_t i = 0; i < count; i++) {
      colors[i] =
          (uint8_t)gzLowestBit(~(taken[pairs[i].a] | taken[pairs[i].b]) | 1u << (COLORS - 1));
      taken[pairs[i].a] |= 1u << colors[i];
      taken[pairs[i].b] |= 1u << colors[i];
      starts[colors[i] + 1]++;
    }
    for (int color = 0; color < COLORS; color++) starts[color + 1] += starts[color];
    for (size_t i = 0; i < count; i++) work->bodyPairs.data[first + starts[colors[i]]++] = pairs[i];
  }
}

// A crate sinks a little into a row of others, and would catch on the side of the next. So look
// further along the step: abreast of the other, and else a margin past its side. If the plane there
// nearly holds both there and at the start, it is the one.
static bool skims(GzTouch *touch, GzVec step, double margin, double slop) {
  double gap = gzMax(touch->at.distance, 0), closing = -gzDot(touch->at.normal, step);
  if (2 * closing <= gap + GZ_TOUCH_SLOPS * slop) return false;
  GzVec between = gzSub(gzBoxCenter(touch->b->core), gzBoxCenter(touch->a->core));
  double depth = margin / 4, past = (gap + margin) / closing,
         times[] = {gzDot(between, step) / gzDot(step, step), past};
  for (int i = times[0] <= past; i < 2; i++) {
    GzSeparation end = gzPieceSeparation(touch->a, touch->b, gzScale(step, times[i]));
    if (end.distance < -depth || gzDot(end.normal, touch->at.normal) > 1 - GZ_TIE) continue;
    double start = gzPieceSeparationAlong(touch->a, touch->b, gzVec(0, 0), end.normal);
    if (start <= -depth) continue;
    touch->at = (GzSeparation){gzMax(start, 0), end.normal};
    return true;
  }
  return false;
}

// Bodies that are born on one spot would all have one normal, and shoot out in a line. They part
// along the line of their centres, or where those are one, along a line that depends on their
// slots.
static GzVec wayApart(const GzAwake *bodies, GzIdPair pair, const GzTouch *touch) {
  GzVec offset = gzSub(gzBoxCenter(touch->a->core), gzBoxCenter(touch->b->core));
  if (gzMaxAbs(offset) > bodies[pair.a].margin / 4) return gzUnit(offset);
  GzVec places[2];
  for (int i = 0; i < 2; i++) {
    uint32_t bits = gzScramble(1 + (i ? pair.b : pair.a));
    places[i] = gzVec(bits & 0xffff, (bits >> 16) + i / 2.0);
  }
  return gzUnit(gzSub(places[0], places[1]));
}

GZ_INLINE void addBodyContact(GzStepper *stepper, GzIdPair pair, const GzTouch *touch) {
  const GzAwake *bodies = stepper->work->awake.data, *a = &bodies[pair.a], *b = &bodies[pair.b];
  GzContactKey key = {.other = b->rank,
                      .side = a->convex && b->convex ? 0 : gzSideOf(touch->at.normal)};
  gzAddContact(stepper, pair.a, pair.b, key, touch, gzVec(0, 0),
               &(GzSurfaceOptions){.friction = b->friction, .restitution = b->restitution});
}

// Finds where the touch's pieces meet. Gives false if they cannot in this step.
GZ_INLINE bool findTouch(const GzAwake *bodies, GzIdPair pair, GzTouch *touch) {
  const GzAwake *a = &bodies[pair.a], *b = &bodies[pair.b];
  const GzConvexPiece *first = touch->a, *second = touch->b;
  bool circles = first->count + second->count == 2;
  touch->at = circles ? gzPointSeparation(gzSub(first->ends[0], second->ends[0]))
                      : gzPieceSeparation(first, second, gzVec(0, 0));
  if (circles) touch->at.distance -= first->radius + second->radius;
  double margin = (a->margin + b->margin) / 2, gap = touch->at.distance;
  // Either body may be stopped by a third, so the steps count only where they close the gap.
  if (gap > margin + gzMax(-gzDot(a->step, touch->at.normal), 0) +
                gzMax(gzDot(b->step, touch->at.normal), 0))
    return false;
  if (gap < -gzMax(a->size, b->size) * GZ_SAME_SPOT) {
    touch->at.normal = wayApart(bodies, pair, touch);
    return true;
  }
  GzVec step = gzSub(a->step, b->step);
  double slop = GZ_SLOP * gzBoxMaxAbs(a->reach);
  // The plane of a near body is close enough to push on, but a bounce would show its error.
  bool bounces = gzMax(a->restitution, b->restitution) > 0 || a->impacts || b->impacts;
  return (!circles && skims(touch, step, margin, slop)) || gap <= (bounces ? slop : margin) ||
         gzAim(touch, step, slop);
}

// Pieces that have sunk far into each other may disagree about the way out, so then the whole
// shapes decide. That gives one normal, and a ball in a notch needs two.
static bool meetWholes(GzStepper *stepper, GzIdPair pair) {
  GzWork *work = stepper->work;
  const GzAwake *a = &work->awake.data[pair.a], *b = &work->awake.data[pair.b];
  GzSmallShape small[2];
  const GzShape *first = gzItemShape(gzItem(stepper->world, a->id), &small[0]),
                *second = gzItemShape(gzItem(stepper->world, b->id), &small[1]);
  GzTouch touch = {.a = &work->bodyPieces.data[a->firstPiece],
                   .b = &work->bodyPieces.data[b->firstPiece]};
  if (!gzOverlaps(first, second, gzTouchDepth(first, second)) ||
      !GZ_RESIZE(&stepper->job, &work->trial, gzSpareSize(first, second)) ||
      !gzPenetration(first, second, (GzShape *)work->trial.data, &touch.at) ||
      touch.at.distance > -a->margin)
    return false;
  touch.at.distance -= GZ_BODY_SKIN * (!a->convex * a->size + !b->convex * b->size);
  addBodyContact(stepper, pair, &touch);
  return true;
}

// Of the touches that face one way, the nearest is kept: together they would be too stiff a spring
// to be stable.
static GZ_NOINLINE void meetConcave(GzStepper *stepper, GzIdPair pair) {
  const GzWork *work = stepper->work;
  const GzAwake *a = &work->awake.data[pair.a], *b = &work->awake.data[pair.b];
  const GzConvexPiece *pieces = work->bodyPieces.data;
  if (meetWholes(stepper, pair)) return;
  GzVec step = gzSub(a->step, b->step);
  GzTouch nearest[GZ_SIDES];
  uint64_t found = 0;
  for (uint32_t i = a->firstPiece; i < a->endPiece; i++) {
    GzBox box = gzBoxGrow(gzConvexPieceAabb(&pieces[i]), a->margin + b->margin);
    if (!gzBoxesMeet(gzBoxUnion(box, gzBoxShift(box, a->step)), b->reach)) continue;
    box = gzBoxUnion(box, gzBoxShift(box, step));
    for (uint32_t j = b->firstPiece; j < b->endPiece; j++) {
      if (!gzBoxesMeet(box, gzConvexPieceAabb(&pieces[j]))) continue;
      GzTouch touch = {.a = &pieces[i], .b = &pieces[j]};
      if (!findTouch(work->awake.data, pair, &touch)) continue;
      uint8_t side = gzSideOf(touch.at.normal);
      if (!(found >> side & 1) || touch.at.distance < nearest[side].at.distance)
        nearest[side] = touch;
      found |= (uint64_t)1 << side;
    }
  }
  for (int side = 0; side < GZ_SIDES; side++)
    if (found >> side & 1) addBodyContact(stepper, pair, &nearest[side]);
  gzFailUnless(&stepper->job, work->constraints.count <= mostContacts(stepper),
               GZ_TOO_MANY_CONTACTS);
}

GZ_INLINE void prefetchPairs(const GzWork *work, const GzIdPair *pairs) {
  const GzAwake *bodies = work->awake.data;
  GzIdPair next = pairs[GZ_PREFETCH_NEAR], later = pairs[GZ_PREFETCH_FAR];
  gzPrefetchBytes(&bodies[later.a], offsetof(GzAwake, press));
  gzPrefetchBytes(&bodies[later.b], offsetof(GzAwake, press));
  gzPrefetchBytes(&work->bodyPieces.data[bodies[next.a].firstPiece], sizeof(GzConvexPiece));
  gzPrefetchBytes(&work->bodyPieces.data[bodies[next.b].firstPiece], sizeof(GzConvexPiece));
  gzPrefetchContacts(bodies[next.a].state);
  GZ_PREFETCH(&work->particles.data[next.a].inverseMass);
  GZ_PREFETCH(&work->particles.data[next.b].inverseMass);
}

void gzMeetBodies(GzStepper *stepper, const GzTree *tree) {
  enum { LOOKS_A_CONTACT = 16 }; // a pair that the filters refuse costs about that much less
  GzWork *work = stepper->work;
  work->pairs.count = 0;
  stepper->world->kernels->pairs(tree, keepPairs,
                                 &(PairSearch){stepper, LOOKS_A_CONTACT * mostContacts(stepper)});
  sortByColor(stepper);
  for (size_t i = 0; i < work->bodyPairs.count && stepper->job.status == GZ_OK; i++) {
    if (i + GZ_PREFETCH_FAR < work->bodyPairs.count) prefetchPairs(work, &work->bodyPairs.data[i]);
    GzIdPair pair = work->bodyPairs.data[i];
    const GzAwake *a = &work->awake.data[pair.a], *b = &work->awake.data[pair.b];
    GzTouch touch;
    touch.a = &work->bodyPieces.data[a->firstPiece];
    touch.b = &work->bodyPieces.data[b->firstPiece];
    touch.shift = gzVec(0, 0);
    if (!a->convex || !b->convex)
      meetConcave(stepper, pair);
    else if (findTouch(work->awake.data, pair, &touch))
      addBodyContact(stepper, pair, &touch);
  }
}
