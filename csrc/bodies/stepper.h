// What the stages of a step share. All of it is rebuilt in every step, from what the items hold.
#ifndef GZ_STEPPER_H
#define GZ_STEPPER_H

#include "../collide/entry.h"
#include "step.h"

// A body that is awake. Its index in the work's `awake` is its slot.
typedef struct GzAwake {
  GzBox reach; // round all that it may touch
  GzVec step;  // where it would go alone
  double size, margin;
  double friction, restitution;
  GzDynamics *state;
  uint64_t rank, layers; // the latter are those of the bodies that it meets
  uint32_t id, firstPiece, endPiece;
  uint8_t layer;
  uint8_t recalled; // a bit for each of its remembered contacts that has been matched
  bool convex, impacts;
  bool nearWall;
  bool held, driven; // by a contact that pushes, and by a wall that moves
  GzVec gravity;
  GzVec press; // toward the walls that hold it
  // What the step will leave.
  GzVec position;
  GzRest rest;
} GzAwake;

// What the solver needs of a body, or of a face of a wall, in one cache line.
typedef struct GzParticle {
  GzVec velocity, moved;
  GzVec before; // the velocity a sub-step ago
  double inverseMass, maxSpeed;
} GzParticle;

typedef struct GzConstraint {
  GzVec normal; // toward a
  double gap, mass, friction;
  double push, rub; // the impulses of one sub-step, along the normal and across it
  uint32_t a, b;    // particles. a is a body, which will remember the contact
} GzConstraint;

// What else is known of the constraint with the same index.
typedef struct GzContactKey {
  uint64_t other; // a rank
  uint8_t side;   // as in GzDynamics
  bool touched;   // it closed at some time in this step
  float ease;     // how far the bodies must part after the solver, with no speed gained
} GzContactKey;

// A contact that may bounce, or be listed as an impact.
typedef struct GzApproachingContact {
  uint32_t constraint;
  bool isNew; // they were apart in the last step
  double restitution;
  double pull; // how fast gravity closes the gap, per second squared
  double slow; // a closing speed up to this is no hit
  GzVec point; // on a, where that began
} GzApproachingContact;

// A body that the mover has left crushed.
typedef struct GzCrushedBody {
  uint32_t id;
  GzPins pins;
} GzCrushedBody;

typedef struct {
  GzWorld *world;
  GzWork *work;
  GzJob job;
  double dt, h; // of the step, and of a sub-step
  int subSteps;
  size_t firstWall;    // among the constraints
  uint64_t bodyLayers; // that have a body which is no sensor
} GzStepper;

// A large horde does not fit in the cache. So a loop that follows a pointer prefetches its target
// this many turns early, and the pointer itself twice as early.
enum { GZ_PREFETCH_NEAR = 8, GZ_PREFETCH_FAR = 2 * GZ_PREFETCH_NEAR };

GZ_INLINE void gzPrefetchBytes(const void *start, size_t bytes) {
  enum { CACHE_LINE = 64 };
  GZ_UNROLL
  for (size_t at = 0; at < bytes; at += CACHE_LINE) GZ_PREFETCH((const char *)start + at);
}

GZ_INLINE void gzPrefetchContacts(const GzDynamics *state) {
  gzPrefetchBytes(&state->contactCount, sizeof *state - offsetof(GzDynamics, contactCount));
}

// Where two pieces are, or would meet.
typedef struct {
  const GzConvexPiece *a, *b;
  GzSeparation at; // the plane, and the gap to that at the start
  GzVec shift;     // of a, to where they touch
} GzTouch;

// The plane through the nearest points would stop a near miss. So if a step crosses that plane, a
// cast gives the one on which the pieces really meet, or false. The touch's shift is a's, at the
// start.
GZ_INLINE bool gzAim(GzTouch *touch, GzVec step, double slop) {
  GzEntry entry;
  if (touch->at.distance + gzDot(touch->at.normal, step) >= -GZ_TOUCH_SLOPS * slop) {
    touch->shift = gzAlong(touch->shift, touch->at.normal, -touch->at.distance);
    return true;
  }
  if (!gzFindEntry(touch->a, touch->b, touch->shift, step, slop, 1, &entry)) return false;
  // The slop of a cast tilts the normal at a corner, and the next tile would then stick out.
  if (gzDot(entry.normal, touch->at.normal) < 1 - GZ_TIE)
    touch->at = (GzSeparation){-entry.t * gzDot(entry.normal, step), entry.normal};
  touch->shift = gzAlong(touch->shift, step, entry.t);
  return true;
}

GZ_INLINE double gzMixFriction(double a, double b) {
  return a == GZ_UNSET || b == GZ_UNSET ? gzMax(gzMax(a, b), 0) : a == b ? a : sqrt(a * b);
}

// A body that is slower than this is not seen to move. A point has only gravity to go by.
GZ_INLINE double gzStillSpeed(const GzAwake *body) {
  return gzMax(GZ_STILL_SIZES * body->size, GZ_STILL_SECONDS * gzMaxAbs(body->gravity));
}

GZ_INLINE double gzSlowImpact(const GzAwake *body) {
  return GZ_IMPACT_SECONDS * gzLength(body->gravity) + gzStillSpeed(body);
}

// ---- rest.c

// Takes the bodies that must be stepped, and wakes the islands that have been disturbed. Leaves a
// tree of the reaches of those that may meet other bodies.
void gzLoadBodies(GzStepper *stepper, GzTree *tree);
// After the solver: notes how long a body has been still. Gives whether that is long enough to stop
// it.
bool gzComesToRest(const GzStepper *stepper, GzAwake *body, const GzParticle *particle);
// Puts each island whose bodies have all stopped to sleep.
void gzSleepIslands(GzStepper *stepper);

// ---- load.c

// Gives a body a slot, a particle and its pieces.
void gzAddAwake(GzStepper *stepper, uint32_t id);
void gzBuildReachTree(GzStepper *stepper, GzTree *tree);

// ---- pairs.c

// Fills the work's `bodyPairs`, and adds their contacts.
void gzMeetBodies(GzStepper *stepper, const GzTree *tree);

// ---- walls.c

void gzMeetWalls(GzStepper *stepper, uint32_t slot);
// Sets a body's position, as near to a goal as the walls let it go.
void gzPlaceAmongWalls(GzStepper *stepper, uint32_t slot, GzVec goal);

// ---- solver.c

// `b` is a particle, and `surface` that of its item.
void gzAddContact(GzStepper *stepper, uint32_t a, uint32_t b, GzContactKey key,
                  const GzTouch *touch, GzVec origin, const GzSurfaceOptions *surface);
void gzRunSubSteps(GzStepper *stepper);

// Tells apart the contacts of one pair, by the way that they face: a cell of a grid of 7 by 7.
enum { GZ_SIDES = 49 };
GZ_INLINE uint8_t gzSideOf(GzVec normal) {
  return (uint8_t)((int)(normal.x * 3 + 3.5) * 7 + (int)(normal.y * 3 + 3.5));
}

#endif
