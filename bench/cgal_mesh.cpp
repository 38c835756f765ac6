// CGAL's constrained Delaunay triangulation, behind a C function.
#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Face = CGAL::Constrained_triangulation_face_base_2<
    Kernel, CGAL::Triangulation_face_base_with_info_2<int, Kernel>>;
using Mesh = CGAL::Constrained_Delaunay_triangulation_2<
    Kernel, CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>, Face>,
    CGAL::Exact_predicates_tag>;

// Each ring ends with its first point again. Gives how many triangles are inside.
extern "C" size_t cgalTriangulate(const void *data, const uint32_t *sizes, size_t rings) {
  const auto *given = static_cast<const Kernel::Point_2 *>(data);
  std::vector<Kernel::Point_2> points;
  std::vector<std::pair<size_t, size_t>> edges;
  for (size_t ring = 0; ring < rings; given += sizes[ring++]) {
    size_t first = points.size(), count = sizes[ring] - 1;
    points.insert(points.end(), given, given + count);
    for (size_t i = 0; i < count; i++) edges.emplace_back(first + i, first + (i + 1) % count);
  }
  Mesh mesh;
  mesh.insert_constraints(points.begin(), points.end(), edges.begin(), edges.end());
  for (auto face : mesh.all_face_handles()) face->info() = -1;
  std::vector<Mesh::Face_handle> stack = {mesh.infinite_face()};
  size_t inside = stack[0]->info() = 0;
  while (!stack.empty()) {
    auto face = stack.back();
    stack.pop_back();
    for (int i = 0; i < 3; i++) {
      auto next = face->neighbor(i);
      if (next->info() >= 0) continue;
      inside += next->info() = face->info() ^ face->is_constrained(i);
      stack.push_back(next);
    }
  }
  return inside;
}
