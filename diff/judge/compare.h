/* Compares one measure of a tree's two sides. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/trial.h"

struct comparison {
    bool made; /* both sides have this measure */
    struct trial trial;
    double whole[MAX_SIDES];
    double detectable_overall, detectable_local; /* as shares of the before side */
    uint32_t moved;        /* the name of a frame that was dismissed as moved work, or INTERN_NONE */
    uint32_t unknown_wait; /* the name of a frame whose wait was left out, or INTERN_NONE */
};

/* Append the findings, without their words. */
void compare_measure(struct comparison *comparison, const struct tree *tree, measure_id measure,
                     bool normalize, finding_list *findings);
