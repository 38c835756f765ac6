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
#ifdef _WIN32
// windows.h would define `near` and `far` for the rest of the amalgamation.
__declspec(dllimport) int __stdcall IsProcessorFeaturePresent(unsigned long feature);
enum { AVX2_FEATURE = 40 };
static bool hasAvx2(void) { return IsProcessorFeaturePresent(AVX2_FEATURE); }
#elif defined(__APPLE__)
// __builtin_cpu_supports needs a compiler's library, which a cross build for macOS lacks.
int sysctlbyname(const char *name, void *value, size_t *size, void *newValue, size_t newSize);
static bool hasAvx2(void) {
  int has = 0;
  size_t size = sizeof has;
  return !sysctlbyname("hw.optional.avx2_0", &has, &size, NULL, 0) && has;
}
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
