/* The types of option that any command may use. A row ends with one of these macros. */
#pragma once

#include "base/pattern.h"
#include "cli/option.h"

/* The arguments after a divider, other than options, go to its list. */
struct divider {
    bool given;
    argument_list arguments;
};

extern const struct option_type flag_type, divider_type, argument_type, arguments_type, text_type, whole_type,
    number_type, choice_type, patterns_type;

#define AS_FLAG(owner, member) OPTION_FIELD(flag_type, bool, owner, member)
#define AS_DIVIDER(owner, member) OPTION_FIELD(divider_type, struct divider, owner, member)
#define AS_ARGUMENT(owner, member) OPTION_FIELD(argument_type, const char *, owner, member)
#define AS_ARGUMENTS(owner, member) OPTION_FIELD(arguments_type, argument_list, owner, member)
#define AS_PRINTABLE(owner, member) OPTION_FIELD(text_type, char *, owner, member)
#define AS_PATTERNS(owner, member) OPTION_FIELD(patterns_type, pattern_list, owner, member)
#define AS_WHOLE(owner, member, from, to) \
    OPTION_FIELD(whole_type, int, owner, member), .least = (from), .most = (to)
#define AS_NUMBER(owner, member, from, to) \
    OPTION_FIELD(number_type, double, owner, member), .least = (from), .most = (to)

/* The field is an int or an enum, which compilers take as int or as unsigned. */
// clang-format off
#define AS_CHOICE(owner, member, ...) \
    .type = &choice_type, .choices = (const struct choice[]){__VA_ARGS__, {0}}, \
    .field = _Generic(&((struct owner *)0)->member, int *: offsetof(struct owner, member), \
                      unsigned *: offsetof(struct owner, member))
// clang-format on

/* For the types that are defined beside their rows. */
int option_refuse(const struct option_row *row, const char *value, const char *expected, struct error *err);
int option_add_pattern(pattern_list *list, struct pattern *pattern);
void option_release_patterns(void *field);
