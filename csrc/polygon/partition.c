// Each polygon has a constrained Delaunay triangulation. For convex pieces, diagonals are then
// taken out wherever both ends stay convex (Hertel and Mehlhorn, 1983).
#include "partition.h"
#include "../base/disjoint_sets.h"
#include "../shape/ring.h"
#include "walls.h"

// The half-edges that are left round a piece.
typedef struct {
  uint32_t previous, next;
} Link;

typedef struct {
  GZ_ARRAY(GzBoundaryEdge) walls;
  GZ_ARRAY(Link) links;
  GzIds pieces, sizes; // by triangle: disjoint sets, and their points
  GzMesh mesh;
} Partition;

static void freePartition(GzAllocator *allocator, Partition *partition) {
  GZ_FREE_ARRAYS(allocator, &partition->walls.raw, &partition->links.raw, &partition->pieces.raw,
                 &partition->sizes.raw, GZ_ARRAYS_OF_MESH(partition->mesh));
}

static bool buildMesh(Partition *partition, const GzPolygons *polygons, size_t index) {
  const GzPolygon *polygon = &polygons->polygons.data[index];
  const GzVec *points = polygons->points.data + polygon->firstPoint;
  GzMesh *mesh = &partition->mesh;
  GzBox box = gzNowhere();
  partition->walls.count = 0;
  for (uint32_t ring = 0, first = 0, size; ring < polygon->rings; ring++, first += size) {
    size = polygons->ringSizes.data[polygon->firstRing + ring];
    for (uint32_t i = 0; i + 1 < size; i++) {
      box = gzBoxWith(box, points[first + i]);
      (void)GZ_ADD(mesh->job, &partition->walls,
                   (GzBoundaryEdge){.from = first + i, .to = i + 2 < size ? first + i + 1 : first});
    }
  }
  gzStartMesh(mesh, box);
  gzInsertWalls(mesh, points, polygon->points, partition->walls.data, partition->walls.count);
  gzClassifyTriangles(mesh);
  return mesh->job->status == GZ_OK;
}

void gzTriangulate(GzJob *job, const GzPolygons *polygons, GzPoints *triangles) {
  Partition partition = {.mesh.job = job};
  const GzMesh *mesh = &partition.mesh;
  triangles->count = 0;
  for (size_t i = 0; i < polygons->polygons.count && buildMesh(&partition, polygons, i); i++)
    for (uint32_t edge = 0; edge < mesh->edges.count; edge++)
      if (gzIsIn(mesh, edge)) (void)GZ_ADD(job, triangles, gzOrigin(mesh, edge));
  freePartition(job->allocator, &partition);
}

// Whether the corner at a diagonal's start would be convex without it.
static bool staysConvex(const Partition *partition, uint32_t edge) {
  const GzMesh *mesh = &partition->mesh;
  const Link *links = partition->links.data;
  return gzOrient(gzOrigin(mesh, links[edge].previous), gzOrigin(mesh, edge),
                  gzHead(mesh, links[gzTwin(mesh, edge)].next)) >= 0;
}

static void mergeTriangles(Partition *partition, uint32_t mostPoints) {
  const GzMesh *mesh = &partition->mesh;
  Link *links = partition->links.data;
  uint32_t *pieces = partition->pieces.data, *sizes = partition->sizes.data;
  for (uint32_t edge = 0; edge < mesh->edges.count; edge++) {
    links[edge] = (Link){gzPreviousEdge(edge), gzIsIn(mesh, edge) ? gzNextEdge(edge) : GZ_NONE};
    pieces[edge / 3] = edge / 3;
    sizes[edge / 3] = 3;
  }
  for (uint32_t edge = 0; edge < mesh->edges.count; edge++) {
    uint32_t twin = gzTwin(mesh, edge);
    if (!gzIsIn(mesh, edge) || mesh->edges.data[edge].wall || twin < edge) continue;
    uint32_t size = sizes[gzFindSet(pieces, edge / 3)] + sizes[gzFindSet(pieces, twin / 3)] - 2;
    if (size > mostPoints || !staysConvex(partition, edge) || !staysConvex(partition, twin))
      continue;
    sizes[gzJoinSets(pieces, edge / 3, twin / 3)] = size;
    Link own = links[edge], other = links[twin];
    links[links[own.previous].next = other.next].previous = own.previous;
    links[links[other.previous].next = own.next].previous = other.previous;
    links[edge].next = links[twin].next = GZ_NONE;
  }
}

static void writePieces(Partition *partition, GzPolygons *result) {
  GzJob *job = partition->mesh.job;
  Link *links = partition->links.data;
  for (uint32_t start = 0; start < partition->links.count; start++) {
    uint32_t first = (uint32_t)result->points.count;
    for (uint32_t edge = start, next; (next = links[edge].next) != GZ_NONE; edge = next) {
      links[edge].next = GZ_NONE;
      (void)GZ_ADD(job, &result->points, gzOrigin(&partition->mesh, edge));
    }
    uint32_t count = (uint32_t)result->points.count - first;
    if (count == 0 || !GZ_RESIZE(job, &result->points, first + count + 1)) continue;
    count = gzSimplifyRing(result->points.data + first, count);
    result->points.count = first + count;
    (void)GZ_ADD(job, &result->polygons,
                 (GzPolygon){first, count, (uint32_t)result->ringSizes.count, 1, true});
    (void)GZ_ADD(job, &result->ringSizes, count);
  }
}

void gzDecompose(GzJob *job, const GzPolygons *polygons, uint32_t mostPoints, GzPolygons *result) {
  Partition partition = {.mesh.job = job};
  for (size_t i = 0; i < polygons->polygons.count && buildMesh(&partition, polygons, i); i++) {
    size_t triangles = partition.mesh.states.count;
    if (!GZ_RESIZE(job, &partition.links, 3 * triangles) ||
        !GZ_RESIZE(job, &partition.pieces, triangles) ||
        !GZ_RESIZE(job, &partition.sizes, triangles))
      break;
    mergeTriangles(&partition, mostPoints);
    writePieces(&partition, result);
  }
  freePartition(job->allocator, &partition);
}
