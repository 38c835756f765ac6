// The way to the cheapest of some goals, from anywhere.
#ifndef GZ_FIELD_H
#define GZ_FIELD_H

#include "wavefront.h"

typedef struct {
  GzWavefront front;
  GzPoints goals, targets; // as they were given, and the nearest places with room
  uint64_t version;        // of the navigator when the search began, or 0 if it must begin again
} GzField;

typedef struct {
  GzVec point;
  double cost;   // that remains
  uint32_t link; // the item that leads to the point, or GZ_NO_ITEM
} GzNextStep;

GZ_INLINE GzField gzNewField(GzNavigator *nav, double range) {
  return (GzField){.front = {.nav = nav, .range = range, .isField = true}};
}
void gzFreeField(GzField *field);

// False, with the goals as they were, if there is no memory.
bool gzSetGoals(GzField *field, const GzVec *goals, size_t count);

// False if no goal is within range. A failure is left in the navigator's job.
bool gzFindNextStep(GzField *field, GzVec point, GzNextStep *step);

#endif
