/* The classes that each side loads and the time that its path spends, by jar or module. */
#pragma once

#include "diff/summary/setup.h"
#include "jvm/jars.h"
#include "tree/tree.h"

struct source_row {
    struct name_pair names;                        /* for `render`, only `before` */
    double classes[MAX_SIDES], path_ms[MAX_SIDES]; /* means per run */
    size_t first_use;                              /* its place in the order of loading */
};

struct sources {
    bool known; /* every side lists its classes, and in the same way */
    bool has_path;
    double classes[MAX_SIDES];
    ARRAY(struct source_row) rows; /* largest change first, or for one side the most classes */
};

/* They borrow names from the tree's facts. */
struct sources sources_of(const struct tree *tree, const struct setup *setup_before,
                          const struct setup *setup_after);

static inline double source_growth(const struct source_row *row)
{
    return row->classes[AFTER] - row->classes[BEFORE];
}

/* A side's weight in Java agents, as they start and as they rewrite classes; a mean per run. */
double agents_time(const struct tree *tree, int side, measure_id measure);
