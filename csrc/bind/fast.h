// Plain C entry points that LuaJIT's compiled code calls through the FFI.
//
// The Lua side checks types. Numbers are checked here: on GZ_FAST_REFUSED nothing has changed, and
// the Lua side repeats the call through the ordinary binding, which does the rest or raises the
// error. Numbers go both ways through one array, `io`.
#ifndef GZ_FAST_H
#define GZ_FAST_H

#include "bind.h"

enum { GZ_FAST_REFUSED = -1 };

typedef struct {
  const char *name;
  int (*call)(void *a, void *b, double *io);
} GzFastCall;

#define GZ_FAST(name) static int name(GZ_UNUSED void *a, GZ_UNUSED void *b, GZ_UNUSED double *io)

extern const GzFastCall gzFastShapeCalls[], gzFastWorldCalls[];

// Reads points from `io`, if they are all in range.
GZ_INLINE bool gzFastRead(const double *io, GzVec *points, int count) {
  bool valid = true;
  for (int i = 0; i < count; i++, io += 2) {
    points[i] = gzFlushVec(gzVec(io[0], io[1]));
    valid &= gzVecInRange(points[i]);
  }
  return valid;
}

GZ_INLINE void gzFastWrite(double *io, GzVec v) {
  io[0] = v.x + 0.0;
  io[1] = v.y + 0.0;
}

GZ_INLINE int gzFastWriteHit(double *io, const GzHit *hit) {
  gzFastWrite(io, hit->point);
  gzFastWrite(io + 2, hit->normal);
  io[4] = hit->t + 0.0;
  return 1;
}

#endif
