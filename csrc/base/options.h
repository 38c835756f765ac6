// Options are listed once, in a macro. Their struct and their table come from that list, and the
// code that reads, gives back and stores options goes by the table.
#ifndef GZ_OPTIONS_H
#define GZ_OPTIONS_H

#include "vec.h"

typedef enum {
  GZ_FLAG,            // a bool
  GZ_NUMBER,          // a double
  GZ_POSITIVE_NUMBER, // a double above 0
  GZ_SIZE,            // a double that is not negative
  GZ_OPTIONAL_SIZE,   // the same, or GZ_UNSET, which Lua gives as false
  GZ_SLOPE,           // a double from 0 to a right angle
  GZ_DIRECTION,       // a GzVec of unit length
  GZ_VECTOR,          // a GzVec. Lua's false is zero
} GzOptionKind;
#define GZ_UNSET (-1.0)

// A table ends at a row with no name.
typedef struct {
  const char *name;
  size_t offset;
  GzOptionKind kind;
  int version; // the first stored format that has it
} GzOption;

// A list calls X(Struct, type, name, kind, version, default) for each option.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define GZ_OPTION_FIELD(Struct, type, name, ...) type name;
#define GZ_OPTION_ROW(Struct, type, name, kind, version, ...)                                      \
  {#name, offsetof(Struct, name), kind, version},
#define GZ_OPTION_DEFAULT(Struct, type, name, kind, version, ...) .name = __VA_ARGS__,

// Defines Gz...Options, gz...OptionTable and gzDefault...Options.
#define GZ_DEFINE_OPTIONS(Name, LIST)                                                              \
  typedef struct {                                                                                 \
    LIST(GZ_OPTION_FIELD, _)                                                                       \
  } Gz##Name##Options;                                                                             \
  GZ_UNUSED static const GzOption gz##Name##OptionTable[] = {                                      \
      LIST(GZ_OPTION_ROW, Gz##Name##Options){0}};                                                  \
  GZ_UNUSED static const Gz##Name##Options gzDefault##Name##Options = {LIST(GZ_OPTION_DEFAULT, _)}
// NOLINTEND(bugprone-macro-parentheses)

GZ_INLINE void *gzOptionIn(const void *options, const GzOption *option) {
  return (char *)options + option->offset;
}

GZ_INLINE size_t gzSizeOfOption(const GzOption *option) {
  return option->kind == GZ_FLAG        ? sizeof(bool)
         : option->kind >= GZ_DIRECTION ? sizeof(GzVec)
                                        : sizeof(double);
}

GZ_INLINE bool gzIsSameOption(const GzOption *option, const void *a, const void *b) {
  return !memcmp(gzOptionIn(a, option), gzOptionIn(b, option), gzSizeOfOption(option));
}

GZ_INLINE bool gzAreDefaults(const GzOption *table, const void *options, const void *defaults) {
  while (table->name && gzIsSameOption(table, options, defaults)) table++;
  return !table->name;
}

// Copies the options whose rows have a bit in `rows`.
GZ_INLINE void gzCopyOptions(const GzOption *table, unsigned rows, const void *from, void *to) {
  for (; rows; rows >>= 1, table++)
    if (rows & 1) memcpy(gzOptionIn(to, table), gzOptionIn(from, table), gzSizeOfOption(table));
}

#endif
