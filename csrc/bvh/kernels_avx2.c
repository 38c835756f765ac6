// The searches again, for processors with AVX2.
#include "../base/platform.h"

#ifdef GZ_AVX2
#define GZ_USE_AVX2
#include "search_cast.h"
#include "search_pairs.h"

const GzKernels gzAvx2Kernels = {"avx2", searchPairs, searchBox, searchCast};
#endif
