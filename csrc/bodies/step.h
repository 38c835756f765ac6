// world:step advances every body together. A body does not turn, so a contact is only a normal and
// a gap. Bodies meet each other softly, and walls rigidly. A body near a wall then goes to its
// place through the mover, which is what keeps it out.
#ifndef GZ_STEP_H
#define GZ_STEP_H

#include "../world/world.h"

// A step is refused past this many contacts, and so many more for each body.
#define GZ_MOST_CONTACTS 1000000
#define GZ_CONTACTS_A_BODY 16

typedef struct GzImpact {
  uint32_t item, other;
  GzVec point, normal;
  double speed;
} GzImpact;

// Changes nothing. The results are the work's `impacts`.
GzStatus gzPlanStep(GzWorld *world, GzWork *work, double dt);
// Makes the step that was last planned in this work real. Gives why it failed, or NULL.
const char *gzCommitStep(GzWorld *world, const GzWork *work);

void gzSetVelocity(GzWorld *world, uint32_t id, GzVec velocity);

#endif
