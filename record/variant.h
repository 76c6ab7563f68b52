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
};

typedef ARRAY(struct variant) variant_list;

/* A copy in which {NAME} is `value`. The shell's ${NAME} is left alone. */
struct variant variant_fill(const struct variant *variant, const char *name, const char *value);

bool variant_mentions(const struct variant *variant, const char *name);
void variant_free(struct variant *variant);
void variant_list_free(variant_list *variants);
