/* One way to start the program: a side of an experiment. It owns its strings, and those not given are NULL.
 */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

struct variant {
    char *label;
    char *command, *ready, *prepare, *warm_up, *load; /* each may hold {port} and {dir} */
    int cpus;                                         /* 0 for all */
    double cpu_limit;                                 /* 0 for none */
    char *flags;                                      /* for its JVMs, through the environment */
};

typedef ARRAY(struct variant) variant_list;

/* Copies in which {NAME} is `value`. The shell's ${NAME} is left alone. */
char *placeholder_fill(const char *text, const char *name, const char *value);
struct variant variant_fill(const struct variant *variant, const char *name, const char *value);

struct variant variant_copy(const struct variant *variant);

/* A new string: its label, as the name of a file. */
char *variant_file_name(const struct variant *variant);

bool variant_mentions(const struct variant *variant, const char *name);
void variant_free(struct variant *variant);
void variant_list_free(variant_list *variants);
