#include <stddef.h>
__attribute__((noreturn)) void abort(void);
int abs(int);
void free(void *), *realloc(void *, size_t);
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
