// Catto's soft step ("Solver2D", 2024): sub-steps of one pass each, with warm starting, and a
// second pass that takes back the speed that undid overlaps. Bounces come before each sub-step, at
// their own time.
#include "../base/trig.h"
#include "../collide/manifold.h"
#include "stepper.h"

// A shut contact between bodies is a spring of this frequency, in hertz. That is a quarter of the
// rate of sub-steps: three eighths is unstable. So great a damping ratio undoes an overlap without
// a bounce.
enum { CONTACT_HERTZ = GZ_SUB_STEPS_A_SECOND / 4, DAMPING_RATIO = 10 };
// A bounce runs down a row of touching balls by at least one in each pass.
enum { MOST_BOUNCE_PASSES = 16 };

// Starts from the forces of the last step. Gives whether they touched then. A wall is known only by
// its side, so that a floor keeps its force from tile to tile.
GZ_INLINE bool recall(GzAwake *body, GzContactKey key, double h, GzConstraint *constraint) {
  const GzDynamics *state = body->state;
  for (int i = 0; i < state->contactCount; i++) {
    const GzRememberedContact *old = &state->contacts[i];
    if ((old->other != key.other && !(key.side & GZ_WALL_SIDE)) || state->sides[i] != key.side ||
        body->recalled >> i & 1)
      continue;
    body->recalled |= (uint8_t)(1 << i);
    constraint->push = old->push * h;
    constraint->rub = old->rub * h;
    return true;
  }
  return false;
}

static GZ_NOINLINE void addApproach(GzStepper *stepper, const GzConstraint *constraint,
                                    const GzTouch *touch, GzVec origin, double restitution,
                                    bool isNew) {
  GzWork *work = stepper->work;
  const GzAwake *a = &work->awake.data[constraint->a],
                *b = constraint->b < work->awake.count ? &work->awake.data[constraint->b] : NULL;
  GzApproachingContact next = {
      .constraint = (uint32_t)(constraint - work->constraints.data),
      .isNew = isNew,
      .restitution = gzMax(restitution, 0),
      .pull = -gzDot(b ? gzSub(a->gravity, b->gravity) : a->gravity, constraint->normal),
      .slow = gzMax(gzSlowImpact(a), b ? gzSlowImpact(b) : 0)};
  if (a->impacts || (b && b->impacts)) {
    GzManifold manifold = gzPieceManifold(touch->a, touch->b, touch->shift,
                                          (GzSeparation){0, constraint->normal}, a->margin);
    next.point = gzAdd(gzSub(gzManifoldCenter(&manifold), touch->shift), origin);
  }
  GZ_ADD(&stepper->job, &work->approaches, next);
}

// A spring would turn an overlap that no force made, as of bodies born on one spot, into speed. So
// it is told only of the depth that its last force explains, and the rest is eased out afterward.
GZ_INLINE float takeExcess(const GzStepper *stepper, GzConstraint *constraint) {
  const GzAwake *bodies = stepper->work->awake.data;
  double omega = 2 * GZ_PI * CONTACT_HERTZ,
         size = gzMax(bodies[constraint->a].size, bodies[constraint->b].margin),
         explained = 2 * constraint->push / (stepper->h * constraint->mass * omega * omega),
         excess = -constraint->gap - explained;
  if (excess <= 2 * GZ_BODY_SKIN * size) return 0;
  constraint->gap = -explained;
  return (float)gzMin(excess, GZ_EASE_SIZES * size * stepper->dt);
}

void gzAddContact(GzStepper *stepper, uint32_t a, uint32_t b, GzContactKey key,
                  const GzTouch *touch, GzVec origin, const GzSurfaceOptions *surface) {
  GzWork *work = stepper->work;
  size_t index = work->constraints.count;
  if (!GZ_ADD(&stepper->job, &work->contactKeys, key) ||
      !GZ_RESIZE(&stepper->job, &work->constraints, index + 1))
    return;
  GzAwake *body = &work->awake.data[a];
  GzConstraint *constraint = &work->constraints.data[index];
  *constraint = (GzConstraint){
      .normal = touch->at.normal,
      .gap = touch->at.distance,
      .mass = 1 / (work->particles.data[a].inverseMass + work->particles.data[b].inverseMass),
      .friction = gzMixFriction(body->friction, surface->friction),
      .a = a,
      .b = b};
  bool isNew = !recall(body, key, stepper->h, constraint);
  if (constraint->gap < 0) work->contactKeys.data[index].ease = takeExcess(stepper, constraint);
  double restitution = gzMax(body->restitution, surface->restitution);
  if (restitution > 0 || body->impacts || (b < work->awake.count && work->awake.data[b].impacts))
    addApproach(stepper, constraint, touch, origin, restitution, isNew);
}

GZ_INLINE void apply(GzParticle *a, GzParticle *b, GzVec impulse) {
  a->velocity = gzAlong(a->velocity, impulse, a->inverseMass);
  b->velocity = gzAlong(b->velocity, impulse, -b->inverseMass);
}

GZ_INLINE double gapOf(const GzParticle *a, const GzParticle *b, const GzConstraint *constraint) {
  return constraint->gap + gzDot(gzSub(a->moved, b->moved), constraint->normal);
}

// How fast a contact undoes an overlap, and how much of its impulse it applies.
typedef struct {
  double rate, firmness;
} Spring;

// An open contact is rigid, and lets its gap close in one sub-step. The second pass, which has no
// rate, leaves out a contact that does not push: it would brake a body just before its bounce.
GZ_INLINE void solve(GzParticle *particles, GzConstraint *next, const GzConstraint *end,
                     Spring shut, double h, bool rubs) {
  const Spring springs[] = {shut, {1 / h, 1}};
  for (; next < end; next++) {
    if (shut.rate == 0 && next->push == 0 && next->rub == 0) continue;
    GzParticle *a = &particles[next->a], *b = &particles[next->b];
    GzVec velocity = gzSub(a->velocity, b->velocity), tangent = gzPerp(next->normal);
    double gap = gapOf(a, b, next);
    Spring spring = springs[gap > 0];
    double push = spring.firmness *
                  (next->push - next->mass * (gzDot(velocity, next->normal) + gap * spring.rate));
    push = (push + fabs(push)) / 2; // at least 0, with no branch
    GzVec impulse = gzScale(next->normal, push - next->push);
    next->push = push;
    if (rubs && next->friction > 0) {
      double limit = next->friction * push,
             rub = gzClamp(next->rub - next->mass * gzDot(velocity, tangent), -limit, limit);
      impulse = gzAlong(impulse, tangent, rub - next->rub);
      next->rub = rub;
    }
    apply(a, b, impulse);
  }
}

static void listImpact(GzStepper *stepper, const GzApproachingContact *approach, double time,
                       double speed) {
  GzWork *work = stepper->work;
  const GzConstraint *constraint = &work->constraints.data[approach->constraint];
  const GzParticle *particle = &work->particles.data[constraint->a];
  const GzAwake *body = &work->awake.data[constraint->a];
  GzVec point = gzAdd(approach->point, gzAlong(particle->moved, particle->velocity, time));
  uint32_t other = gzIdOf((uint32_t)work->contactKeys.data[approach->constraint].other);
  if (body->impacts)
    GZ_ADD(&stepper->job, &work->impacts,
           (GzImpact){body->id, other, point, constraint->normal, speed});
  if (constraint->b < work->awake.count && work->awake.data[constraint->b].impacts)
    GZ_ADD(&stepper->job, &work->impacts,
           (GzImpact){other, body->id, point, gzNegate(constraint->normal), speed});
}

// An impulse that comes part of the way through the sub-step, and is not to be repeated in the
// next.
static void kick(GzParticle *particle, GzVec impulse, double time) {
  GzVec change = gzScale(impulse, particle->inverseMass);
  particle->velocity = gzAdd(particle->velocity, change);
  particle->before = gzAdd(particle->before, change);
  particle->moved = gzAlong(particle->moved, change, -time);
}

// Deals with a contact that the coming sub-step would close. Gives whether it bounced.
GZ_INLINE bool bounce(GzStepper *stepper, GzApproachingContact *approach) {
  GzWork *work = stepper->work;
  const GzConstraint *constraint = &work->constraints.data[approach->constraint];
  GzParticle *a = &work->particles.data[constraint->a], *b = &work->particles.data[constraint->b];
  GzVec velocity = gzSub(a->velocity, b->velocity), normal = constraint->normal,
        tangent = gzPerp(normal);
  double h = stepper->h, gap = gzMax(gapOf(a, b, constraint), 0),
         closing = approach->pull * h - gzDot(velocity, normal);
  // A restitution far above 1 would raise the speed with each bounce, until it overflowed.
  if (!(closing > approach->slow && closing <= GZ_LARGEST && gap < closing * h)) return false;
  // `closing` is the speed in the middle of the sub-step, and gravity makes that of the impact
  // differ.
  double time = gap / closing, gain = approach->pull * (time - h / 2), speed = closing + gain;
  if (approach->isNew || approach->restitution > 0) listImpact(stepper, approach, time, speed);
  approach->isNew = false;
  work->contactKeys.data[approach->constraint].touched = true;
  if (approach->restitution == 0) return false;
  double push = constraint->mass * (1 + approach->restitution) * speed,
         limit = constraint->friction * push;
  GzVec impulse = gzAlong(gzScale(normal, push), tangent,
                          gzClamp(-constraint->mass * gzDot(velocity, tangent), -limit, limit));
  kick(a, impulse, time);
  kick(b, gzNegate(impulse), time);
  return true;
}

static void bounceAll(GzStepper *stepper) {
  GzWork *work = stepper->work;
  bool any = true;
  for (int pass = 0; any && pass < MOST_BOUNCE_PASSES; pass++) {
    any = false;
    for (size_t i = 0; i < work->approaches.count; i++)
      any |= bounce(stepper, &work->approaches.data[i]);
  }
}

// Adds gravity, and the impulses that the contacts had.
static void warmStart(GzStepper *stepper) {
  GzWork *work = stepper->work;
  GzParticle *particles = work->particles.data;
  for (size_t i = 0; i < work->awake.count; i++)
    particles[i].velocity = gzAlong(particles[i].velocity, work->awake.data[i].gravity, stepper->h);
  for (const GzConstraint *next = work->constraints.data; next < GZ_END(work->constraints); next++)
    apply(&particles[next->a], &particles[next->b],
          gzAlong(gzScale(next->normal, next->push), gzPerp(next->normal), next->rub));
}

// After the first sub-step, a warm start only repeats the last change of velocity.
static void repeatChange(GzParticle *next, const GzParticle *end) {
  for (; next < end; next++) {
    GzVec velocity = next->velocity;
    next->velocity = gzAdd(velocity, gzSub(velocity, next->before));
    next->before = velocity;
  }
}

static void integrate(GzParticle *next, const GzParticle *end, double h) {
  for (; next < end; next++) {
    double square = gzDot(next->velocity, next->velocity), most = next->maxSpeed;
    next->moved =
        gzAlong(next->moved, next->velocity, square > most * most ? h * most / sqrt(square) : h);
  }
}

// Changes of place that leave velocities alone.
static void correctPlaces(GzStepper *stepper) {
  GzWork *work = stepper->work;
  for (size_t i = 0; i < work->constraints.count; i++) {
    const GzConstraint *next = &work->constraints.data[i];
    double ease = work->contactKeys.data[i].ease;
    if (ease == 0 && next->b <= work->awake.count) continue;
    GzParticle *a = &work->particles.data[next->a], *b = &work->particles.data[next->b];
    GzVec moved = gzSub(a->moved, b->moved), tangent = gzPerp(next->normal);
    if (ease > 0) {
      double push = next->mass * gzMax(ease - gzDot(moved, next->normal), 0);
      a->moved = gzAlong(a->moved, next->normal, push * a->inverseMass);
      b->moved = gzAlong(b->moved, next->normal, -push * b->inverseMass);
    } else if (fabs(next->rub) < next->friction * next->push) {
      // A lift's speed changes with a jerk at each step. What grips it must not slip for that.
      a->moved = gzAlong(a->moved, tangent, -gzDot(moved, tangent));
    }
  }
}

void gzRunSubSteps(GzStepper *stepper) {
  GzWork *work = stepper->work;
  if (!gzFailUnless(&stepper->job, GZ_RESERVE(stepper->job.allocator, &work->constraints, 1),
                    GZ_NO_MEMORY))
    return;
  GzParticle *particles = work->particles.data, *lastParticle = particles + work->particles.count;
  GzConstraint *first = work->constraints.data, *walls = first + stepper->firstWall,
               *end = GZ_END(work->constraints);
  double h = stepper->h, turn = 2 * GZ_PI * CONTACT_HERTZ * gzMin(h, 1.0 / GZ_SUB_STEPS_A_SECOND),
         drag = 2 * DAMPING_RATIO + turn;
  Spring soft = {turn / h / drag, turn * drag / (1 + turn * drag)};
  for (int step = 0; step < stepper->subSteps; step++) {
    bounceAll(stepper);
    step == 0 ? warmStart(stepper) : repeatChange(particles, lastParticle);
    solve(particles, first, walls, soft, h, false);
    // Walls are solved last, so that they win.
    solve(particles, walls, end, (Spring){1 / h, 1}, h, true);
    integrate(particles, lastParticle, h);
    solve(particles, first, end, (Spring){0, 1}, h, true);
  }
  correctPlaces(stepper);
}
