// Keeps a large tree good as it is edited, a little at a time.
#ifndef GZ_TREELET_H
#define GZ_TREELET_H

#include "mutable_tree.h"

// For each leaf that has been inserted. Now and then it rebuilds a part of the tree above that.
void gzTendTree(GzMutableTree *bvh, GzAllocator *allocator, GzBoxSource source, const GzLeaf *leaf);

#endif
