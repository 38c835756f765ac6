// Andrew's monotone chain, on exact signs.
#include "hull.h"
#include "../base/sort.h"
#include "../exact/cross.h"

void gzConvexHull(GzJob *job, const GzVec *points, size_t count, GzPoints *hull) {
  GzKeys order = {0};
  if (gzOrderPoints(job, points, count, &order) && GZ_RESIZE(job, hull, 2 * count)) {
    GzVec *corners = hull->data;
    size_t kept = 0, fixed = 1;
    for (size_t i = 0; i < 2 * count; i++) {
      GzVec next = points[(uint32_t)order.data[i < count ? i : 2 * count - 1 - i]];
      if (i == count) fixed = kept;
      while (kept > fixed && gzOrient(corners[kept - 2], corners[kept - 1], next) <= 0) kept--;
      corners[kept++] = next;
    }
    hull->count = kept;
  }
  gzFreeArray(job->allocator, &order.raw);
}
