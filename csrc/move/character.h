// A platformer's body: it walks on floors, climbs steps and rides platforms.
#ifndef GZ_CHARACTER_H
#define GZ_CHARACTER_H

#include "../world/world.h"

typedef struct {
  GzVec up, steepest; // the latter is the rotation of the steepest floor
  double stepHeight;
  double snapDistance; // below 0: as far as a floor can fall away in one move

  GzVec position; // where its last move ended
  uint64_t since; // the world's clock then
  bool free;      // and that it was not inside anything
  bool grounded, onWall, onCeiling, crushed, dropping;

  uint32_t floor;     // the last that it stood on, or GZ_NO_ITEM
  uint64_t floorRank; // as ids are reused
  GzVec floorNormal, foot, floorPosition;
  double floorAngle;
  uint8_t floorVersion;
} GzCharacter;

// Works out a move without making it. It changes the character and the velocity, and the results
// are GzCollisions.
GzStatus gzPlanCharacter(GzWorld *world, GzWork *work, GzFilter *filter, uint32_t id,
                         GzCharacter *character, GzVec *velocity, double dt);

// Notes that the character's item is where it belongs, as of now.
void gzAdoptCharacter(GzWorld *world, uint32_t id, GzCharacter *character);

// The last floor, or NULL if that has been removed.
const GzItem *gzFloorOf(const GzWorld *world, const GzCharacter *character);

#endif
