// Finds when a moving item struck a body, and with which face.
#ifndef GZ_REPLAY_H
#define GZ_REPLAY_H

#include "neighbours.h"

// False if the piece never came into the body. The normal is as the piece is now.
bool gzReplay(const GzMover *mover, const GzPair *pair, GzRigidMotion motion, GzEntry *entry);

#endif
