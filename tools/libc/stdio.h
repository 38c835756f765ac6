#include <stddef.h>
#define BUFSIZ 1024
int snprintf(char *, size_t, const char *, ...);
