/* A count for each distinct name. Zeroed, it is empty. */
#pragma once

#include "base/intern.h"

struct name_count {
    const char *name;
    double count;
};

struct name_counts {
    struct intern names;
    ARRAY(struct name_count) counts; /* by the id of the name */
};

/* Returns the name's id. */
uint32_t name_counts_add(struct name_counts *counts, const char *name, double count);
double name_counts_of(const struct name_counts *counts, const char *name);
void name_counts_free(struct name_counts *counts);

/* Fill `top` with the largest counts, ties in order of name, and return how many there are. */
size_t name_counts_top(const struct name_counts *counts, struct name_count *top, size_t most);
