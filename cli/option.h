/* Tables of options, and their parser. The help, the man page and the completions follow from them too. */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/memory.h"

/* Strings that point into argv. */
typedef ARRAY(const char *) argument_list;

struct option_row;

/* How text becomes a field's value. */
struct option_type {
    int (*read)(const struct option_row *row, void *field, const char *value, struct error *err);
    void (*release)(void *field); /* optional */
    bool takes_no_value;
};

/* A list of these ends with an empty one. */
struct choice {
    const char *word;
    int value;
};

struct option_row {
    const char *name;
    char letter;
    const char *placeholder; /* only shown; NULL for a flag or a choice */
    const char *help;
    /* The rest is filled by a macro of option_types.h. */
    const struct option_type *type;
    size_t field; /* an offset into the group's struct */
    const struct choice *choices;
    double least, most;
};

/* It compiles only if that member of `struct owner` has the type that `option_type` reads into. */
// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in them
// clang-format off
#define OPTION_FIELD(option_type, field_type, owner, member) \
    .type = &(option_type), \
    .field = _Generic(&((struct owner *)0)->member, __typeof__(field_type) *: offsetof(struct owner, member))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

/* Rows whose fields are in one struct. */
struct option_group {
    const char *heading;
    const struct option_row *rows;
    size_t count;
};

#define OPTION_GROUP(heading, rows) \
    { \
        heading, rows, COUNT_OF(rows) \
    }

/* It ends with NULL. */
typedef const struct option_group *const *option_groups;

#define OPTION_GROUPS(...) ((const struct option_group *const[]){__VA_ARGS__, NULL})

/* The row that an argument such as --name, --name=value or -xVALUE names, or NULL. `groups` may be NULL. */
const struct option_row *option_find(option_groups groups, const char *argument);

/* Read the option at `**next` into `field`, and move to its value if that is the following argument. */
int option_read(const struct option_row *row, void *field, char *const **next, struct error *err);

/* Free what the groups' rows have read. */
void options_release(option_groups groups, void *fields);

/* A new string: the placeholder, or the choices as a|b|c. */
char *option_placeholder(const struct option_row *row);
