// Reads the walls of Freedoom's maps from its WAD files, on a little-endian machine.
#include "bench.h"

#include <stdio.h>

typedef struct {
  uint32_t offset, size;
  char name[8];
} Lump;

typedef struct {
  uint16_t from, to, unused[5];
} Linedef;

static void *readAt(FILE *file, uint32_t offset, size_t size) {
  void *data = malloc(size);
  if (!file || fseek(file, offset, SEEK_SET) || fread(data, 1, size, file) != size) {
    perror("cannot read the WAD files of the freedoom package");
    exit(1);
  }
  return data;
}

static Level readLevel(FILE *file, Lump linedefs, Lump vertexes) {
  Linedef *lines = readAt(file, linedefs.offset, linedefs.size);
  int16_t(*points)[2] = readAt(file, vertexes.offset, vertexes.size);
  uint32_t count = linedefs.size / sizeof *lines;
  Level level = {malloc(sizeof(GzVec) * 2 * count), count};
  for (size_t i = 0; i < count; i++) {
    level.ends[2 * i] = gzVec(points[lines[i].from][0], points[lines[i].from][1]);
    level.ends[2 * i + 1] = gzVec(points[lines[i].to][0], points[lines[i].to][1]);
  }
  free(lines);
  free(points);
  return level;
}

void loadFreedoom(Level levels[FREEDOOM_MAPS]) {
  const char *paths[] = {"/usr/share/games/doom/freedoom1.wad",
                         "/usr/share/games/doom/freedoom2.wad"};
  int found = 0;
  for (int wad = 0; wad < 2; wad++) {
    FILE *file = fopen(paths[wad], "rb");
    uint32_t *header = readAt(file, 0, 12), count = header[1];
    Lump *lumps = readAt(file, header[2], count * sizeof *lumps);
    // A map's lumps come in a fixed order: LINEDEFS, SIDEDEFS, VERTEXES.
    for (uint32_t i = 0; i + 2 < count && found < FREEDOOM_MAPS; i++)
      if (!memcmp(lumps[i].name, "LINEDEFS", 8))
        levels[found++] = readLevel(file, lumps[i], lumps[i + 2]);
    free(header);
    free(lumps);
    fclose(file);
  }
}
