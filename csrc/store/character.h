// A character in the stored format.
#ifndef GZ_STORED_CHARACTER_H
#define GZ_STORED_CHARACTER_H

#include "items.h"

// All but its filter. A reader starts from a new character.
void gzStreamCharacter(GzWorldStream *stream, GzCharacter *character);

#endif
