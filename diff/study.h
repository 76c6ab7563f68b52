/* The steps from sides to a result. */
#pragma once

#include "diff/result.h"
#include "tree/build.h"

struct study_options {
    const struct measure_options *measures;
    const struct build_options *build;
    const struct result_options *result;
};

struct study {
    struct plan plan;
    struct tree tree;
    struct result result;
};

/* The caller frees the study, even on failure. */
int study_run(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
              struct study_options options, struct error *err);

/* Only the plan and the tree, in a study that is zeroed or has older ones. */
int study_grow(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
               struct study_options options, struct error *err);
void study_free(struct study *study);
