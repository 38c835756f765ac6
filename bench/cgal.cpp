// CGAL's exact-predicate kernel, behind C functions. Segments are four doubles each.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/box_intersection_d.h>

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Segment = Kernel::Segment_2;
using Box = CGAL::Box_intersection_d::Box_with_handle_d<double, 2, const Segment *>;

static_assert(sizeof(Segment) == 4 * sizeof(double), "segments are read in place");

extern "C" size_t cgalCountMeeting(const void *ends, size_t count) {
  const auto *segments = static_cast<const Segment *>(ends);
  size_t hits = 0;
  for (size_t i = 0; i < count; i += 2) hits += CGAL::do_intersect(segments[i], segments[i + 1]);
  return hits;
}

extern "C" size_t cgalCountAll(const void *ends, size_t count, int cutoff) {
  const auto *segments = static_cast<const Segment *>(ends);
  std::vector<Box> boxes;
  boxes.reserve(count);
  for (size_t i = 0; i < count; i++) boxes.emplace_back(segments[i].bbox(), segments + i);
  size_t hits = 0;
  auto test = [&](const Box &a, const Box &b) {
    hits += CGAL::do_intersect(*a.handle(), *b.handle());
  };
  CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), test, std::ptrdiff_t(cutoff));
  return hits;
}
