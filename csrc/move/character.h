// A platformer's body: it walks on floors, climbs steps and rides platforms.
#ifndef GZ_CHARACTER_H
#define GZ_CHARACTER_H

#include "../world/world.h"

// They are stored in this order, so a new one goes last. With no snapDistance, a character reaches
// down as far as a floor can fall away in one move.
#define GZ_CHARACTER_OPTIONS(X, S)                                                                 \
  X(S, GzVec, up, GZ_DIRECTION, 1, {0, -1})                                                        \
  X(S, double, stepHeight, GZ_SIZE, 1, 0)                                                          \
  X(S, double, cornerCorrection, GZ_SIZE, 1, 0)                                                    \
  X(S, double, snapDistance, GZ_OPTIONAL_SIZE, 1, GZ_UNSET)                                        \
  X(S, bool, launch, GZ_FLAG, 1, false)                                                            \
  X(S, double, maxSlope, GZ_SLOPE, 2, 50 * GZ_PI / 180)
GZ_DEFINE_OPTIONS(Character, GZ_CHARACTER_OPTIONS);

// Something under a character, as it was when the character last stood on it.
typedef struct {
  uint64_t rank;
  GzVec position, foot; // of its frame, and the middle of where they met
  double angle, width;
} GzSupport;

enum { GZ_MOST_SUPPORTS = 8 };

typedef struct GzCharacter {
  GzCharacterOptions options;
  GzVec steepest; // maxSlope as a rotation

  // Its filter as of its last move, for when another carries it.
  bool asks;
  uint64_t layers;

  uint64_t since;  // the world's clock after its last move, or 0
  uint8_t version; // of its shape then
  bool grounded, onWall, onCeiling, crushed, dropping;
  uint64_t wall, ceiling, crusher; // or GZ_NO_RANK
  GzVec floorNormal, wallNormal, ceilingNormal, floorVelocity;
  int supportCount; // of the last floor that it stood on, the widest first
  GzSupport supports[GZ_MOST_SUPPORTS];
} GzCharacter;

// One that has never moved.
GZ_INLINE GzCharacter gzNewCharacter(GzCharacterOptions options) {
  return (GzCharacter){.options = options,
                       .steepest = gzRotation(options.maxSlope),
                       .wall = GZ_NO_RANK,
                       .ceiling = GZ_NO_RANK,
                       .crusher = GZ_NO_RANK};
}

// The item's latest character, or NULL.
GZ_INLINE GzCharacter *gzCharacterOf(const GzItem *item) {
  return item->state && item->state->memory ? item->state->memory->character : NULL;
}

// A slope of just the limit is walkable, however its normal was rounded.
GZ_INLINE bool gzIsWalkable(const GzCharacter *self, GzVec normal) {
  return gzDot(normal, self->options.up) >=
         gzMax(self->steepest.x - GZ_SLOPE_ERROR, GZ_SMALL_ANGLE);
}

GZ_INLINE bool gzIsCeiling(const GzCharacter *self, GzVec normal) {
  return gzIsWalkable(self, gzNegate(normal));
}

GZ_INLINE bool gzStandsOn(const GzCharacter *self, uint64_t rank) {
  bool stands = false;
  for (int i = 0; self->grounded && i < self->supportCount; i++)
    stands |= self->supports[i].rank == rank;
  return stands;
}

// How far it reaches down for the ground, after it has gone so far to the side and up.
GZ_INLINE double gzSnapDistance(const GzCharacter *self, double sideways, double risen) {
  enum { STEEPEST_DROP = 8 };
  if (self->options.snapDistance != GZ_UNSET) return self->options.snapDistance;
  return sideways * self->steepest.y / gzMax(self->steepest.x, 1.0 / STEEPEST_DROP) +
         gzMax(risen, 0) + self->options.stepHeight;
}

// Plans a move. It changes the character and the velocity, and the results are GzCollisions.
GzStatus gzPlanCharacter(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id,
                         GzCharacter *character, GzVec *velocity, double dt);

// Notes that the plan has been made real.
void gzSettleCharacter(GzWorld *world, uint32_t id, GzCharacter *character);
// After a teleport, the characters of an item and of what is attached to it touch nothing.
void gzLiftCharacters(GzWorld *world, uint32_t id);

#endif
