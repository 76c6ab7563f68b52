/* Compares one measure of a tree's two sides. */
#pragma once

#include "diff/judge/waits.h"

struct comparison {
    bool made; /* both sides have this measure */
    struct claims claims;
    bool by_startup_thread;                      /* its wall time, not the total, stands for the whole */
    double whole[MAX_SIDES];                     /* means per run */
    double all_threads_before;                   /* the same, whichever stands for the whole */
    double least_effect;                         /* a smaller change is no finding */
    double detectable_overall, detectable_local; /* as shares of the before side */
    uint32_t moved; /* the name of a frame that was dismissed as moved work, or INTERN_NONE */
    struct {
        uint32_t
            name; /* of a frame whose CPU time passed between the startup thread and others, or INTERN_NONE */
        enum role to;
    } handed_over;
    struct doubtful_park park;
};

/* Appends its findings. The caller frees the comparison's claims. */
struct comparison compare_measure(const struct tree *tree, measure_id measure, bool normalize,
                                  finding_list *findings);
