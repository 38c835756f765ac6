// Clipper 6.4 behind C functions. Its input is made beforehand, in its own form.
#include <polyclipping/clipper.hpp>

#include <cmath>
#include <cstdint>

using namespace ClipperLib;

// The finest power of two that keeps these scenes on its fast path, below 2^30.
static const double SCALE = 1 << 18;

static double areaOf(const Paths &paths) {
  double area = 0;
  for (const Path &path : paths) area += Area(path);
  return area / (SCALE * SCALE);
}

extern "C" void *clipperAddRing(void *paths, const double *points, uint32_t count) {
  Paths *all = paths ? static_cast<Paths *>(paths) : new Paths;
  all->emplace_back();
  for (uint32_t i = 0; i < count; i++)
    all->back().emplace_back(std::llround(points[2 * i] * SCALE),
                             std::llround(points[2 * i + 1] * SCALE));
  return all;
}

// The first path is the terrain, and the rest are taken from it in turn.
extern "C" double clipperBlast(void *paths) {
  const Paths &all = *static_cast<Paths *>(paths);
  Paths terrain = {all[0]};
  for (size_t i = 1; i < all.size(); i++) {
    Clipper clipper;
    clipper.AddPaths(terrain, ptSubject, true);
    clipper.AddPath(all[i], ptClip, true);
    clipper.Execute(ctDifference, terrain, pftNonZero, pftNonZero);
  }
  return areaOf(terrain);
}

extern "C" double clipperUnite(void *paths) {
  Clipper clipper;
  Paths result;
  clipper.AddPaths(*static_cast<Paths *>(paths), ptSubject, true);
  clipper.Execute(ctUnion, result, pftNonZero, pftNonZero);
  return areaOf(result);
}

// By 8, with 32 chords to a circle.
extern "C" double clipperGrow(void *paths) {
  ClipperOffset offset(2, 8 * SCALE * (1 - std::cos(M_PI / 32)));
  Paths result;
  offset.AddPaths(*static_cast<Paths *>(paths), jtRound, etClosedPolygon);
  offset.Execute(result, 8 * SCALE);
  return areaOf(result);
}
