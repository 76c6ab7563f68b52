/* Runs as collapsed stacks, renamed and filtered but with every frame's type, so they read back whole. */
#pragma once

#include <stdio.h>

#include "tree/interpret.h"

struct collapsed_options {
    struct stack_options stacks;
    measure_id measure; /* needed if the side has several */
    bool merge, reverse;
};

/* Writes the plan's only side, with its lines sorted. Fails unless that is one run, or `merge` is set. */
int collapsed_write(FILE *out, struct catalog *catalog, const struct plan *plan,
                    const struct collapsed_options *options, struct error *err);
