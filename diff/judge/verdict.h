/* From the findings of every measure to one verdict and one ranked list. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/fitness.h"
#include "diff/judge/ready.h"

enum verdict { VERDICT_UNCHANGED, VERDICT_SLOWER, VERDICT_FASTER, VERDICT_MIXED, VERDICT_NONE };

extern const char *const verdict_keys[VERDICT_NONE];

struct decision {
    enum verdict verdict;
    measure_id measure;    /* the path, or else that of the findings that decided */
    finding_list findings; /* most important first */
    finding_list repeats;  /* the same causes, as another measure saw them */
};

/* The decision takes over the findings. Without any, its measure is `usual_measure`. */
struct decision decide_verdict(const struct tree *tree, finding_list findings,
                               const struct ready_change *ready, const struct fitness *fitness,
                               measure_id usual_measure);
