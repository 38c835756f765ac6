// The searches for the instruction set that every processor of this kind has.
#include "search_cast.h"
#include "search_pairs.h"

#ifdef GZ_SSE2
#define BASELINE "sse2"
#elif defined(GZ_NEON)
#define BASELINE "neon"
#else
#define BASELINE "portable"
#endif

#ifdef GZ_AVX2
extern const GzKernels gzAvx2Kernels;
#ifdef _MSC_VER
#include <windows.h>
static bool hasAvx2(void) { return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE); }
#else
static bool hasAvx2(void) { return __builtin_cpu_supports("avx2"); }
#endif
#endif

const GzKernels *gzKernels(void) {
  static const GzKernels baseline = {BASELINE, searchPairs, searchBox, searchCast};
#ifdef GZ_AVX2
  if (hasAvx2()) return &gzAvx2Kernels;
#endif
  return &baseline;
}
