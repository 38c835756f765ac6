// Options are listed once, in a macro. Their struct and their table come from that list, and the
// code that reads, gives back and stores options goes by the table.
#ifndef GZ_OPTIONS_H
#define GZ_OPTIONS_H

#include "vec.h"

typedef enum {
  GZ_FLAG,      // a bool
  GZ_SIZE,      // a double that is not negative. A default below 0 means that there is none
  GZ_SLOPE,     // a double from 0 to a right angle
  GZ_DIRECTION, // a GzVec of unit length
} GzOptionKind;

// A table ends at a row with no name.
typedef struct {
  const char *name;
  GzOptionKind kind;
  size_t offset;
  int version; // the first stored format that has it
} GzOption;

// A list calls X(Struct, type, name, kind, version, default) for each option.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define GZ_OPTION_FIELD(Struct, type, name, ...) type name;
#define GZ_OPTION_ROW(Struct, type, name, kind, version, ...)                                      \
  {#name, kind, offsetof(Struct, name), version},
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

#endif
