// The part of the C library that graze and Lua's core call. love.js exports none of its own, and
// Debian's cannot be placed at an address that is only known at run time.
#include "guest.h"

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Writes a number as "%.14g" does, and gives the end of that. graze.js also has fmod, pow and
// strtod.
GZ_IMPORT("writeNumber") char *writeNumber(char *text, double number);

void abort(void) { __builtin_trap(); }

int memcmp(const void *first, const void *second, size_t size) {
  for (const unsigned char *a = first, *b = second; size > 0; size--, a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}

size_t strlen(const char *text) { return strcspn(text, ""); }

char *strchr(const char *text, int wanted) {
  while (*text && *text != (char)wanted) text++;
  return *text == (char)wanted ? (char *)text : NULL;
}

size_t strcspn(const char *text, const char *stops) {
  size_t length = 0;
  while (!strchr(stops, text[length])) length++;
  return length;
}

int strncmp(const char *a, const char *b, size_t most) {
  for (; most > 0 && *a && *a == *b; most--) a++, b++;
  return most > 0 ? (unsigned char)*a - (unsigned char)*b : 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, SIZE_MAX); }
int strcoll(const char *a, const char *b) { return strcmp(a, b); }

char *strstr(const char *text, const char *part) {
  for (; strncmp(text, part, strlen(part)) != 0; text++)
    if (!*text) return NULL;
  return (char *)text;
}

char *strncpy(char *to, const char *from, size_t size) {
  for (size_t i = 0; i < size; i++) to[i] = *from ? *from++ : '\0';
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  char *end = to + strlen(to);
  while (most-- > 0 && *from) *end++ = *from++;
  *end = '\0';
  return to;
}

char *strcat(char *to, const char *from) { return strncat(to, from, SIZE_MAX); }
char *strcpy(char *to, const char *from) { return *to = '\0', strcat(to, from); }
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Lua calls this only if strtod has stopped at the x of a hexadecimal number, which is then
// malformed.
unsigned long strtoul(const char *text, char **end, __attribute__((unused)) int base) {
  *end = (char *)text;
  return 0;
}

// The formats are %s, %.14g, and %08lx or %p. Every caller has room for what it writes.
int snprintf(char *text, __attribute__((unused)) size_t room, const char *pattern, ...) {
  char *end = text;
  va_list values;
  va_start(values, pattern);
  while (*pattern) {
    if ((*end++ = *pattern++) != '%') continue;
    end--;
    pattern += strcspn(pattern, "sgxp");
    char kind = *pattern++;
    if (kind == 's') {
      end += strlen(strcpy(end, va_arg(values, const char *)));
    } else if (kind == 'g') {
      end = writeNumber(end, va_arg(values, double));
    } else {
      for (uint32_t word = va_arg(values, uint32_t), digit = 0; digit < 8; digit++, word <<= 4)
        *end++ = "0123456789abcdef"[word >> 28];
    }
  }
  va_end(values);
  *end = '\0';
  return (int)(end - text);
}

double frexp(double value, int *exponent) {
  for (*exponent = 0; fabs(value) >= 1 && isfinite(value); ++*exponent) value /= 2;
  for (; fabs(value) < 0.5 && value != 0; --*exponent) value *= 2;
  return value;
}

double ldexp(double value, int exponent) {
  for (; exponent > 0; exponent--) value *= 2;
  for (; exponent < 0; exponent++) value /= 2;
  return value;
}

// Each step is exact, by Sterbenz's lemma. The divisor is positive.
double remainder(double value, double divisor) {
  double rest = fabs(value) < 2 * divisor ? fabs(value) : fmod(fabs(value), 2 * divisor);
  if (2 * rest > divisor) {
    rest -= divisor;
    if (2 * rest >= divisor) rest -= divisor;
  }
  return signbit(value) ? -rest : rest;
}

typedef int Comparison(const void *, const void *);

void *bsearch(const void *key, const void *first, size_t count, size_t size, Comparison *compare) {
  while (count > 0) {
    const char *middle = (const char *)first + count / 2 * size;
    int order = compare(key, middle);
    if (order == 0) return (void *)middle;
    if (order > 0) first = middle + size;
    count = (count - (order > 0)) / 2;
  }
  return NULL;
}

// All that graze sorts is made of whole words.
static void swap(char *a, char *b, size_t size) {
  for (uint32_t *first = (uint32_t *)a, *second = (uint32_t *)b; size > 0; size -= sizeof *first) {
    uint32_t word = *first;
    *first++ = *second;
    *second++ = word;
  }
}

// Heapsort.
void qsort(void *elements, size_t count, size_t size, Comparison *compare) {
  char *heap = elements;
  for (size_t unbuilt = count / 2; count > 1;) {
    size_t parent = unbuilt > 0 ? --unbuilt : (swap(heap, heap + --count * size, size), 0);
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
      child += child + 1 < count && compare(heap + child * size, heap + (child + 1) * size) < 0;
      if (compare(heap + parent * size, heap + child * size) >= 0) break;
      swap(heap + parent * size, heap + child * size, size);
    }
  }
}
