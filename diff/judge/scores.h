/* Tests every feature of what is still unexplained, with each run's common speed factor taken out. */
#pragma once

#include "diff/judge/trial.h"

struct score {
    double value; /* 0 unless the change is large enough, and shows with and without the speed factors */
    int sign;
    bool significant;
};

struct scores {
    struct trial *trial;
    double *table; /* [feature * runs + run], of unexplained leaves */
    struct score *of;
    bool *dismissed;
    bool *waits;       /* most of its change is in waiting, which a slower machine does not lengthen */
    uint8_t *branches; /* see speeds.h */
    double *exposures, *exposures_beside_loading;
    bool sets_aside, other_jdk;
    double group_threshold, frame_threshold;
};

/* The scores own the table from now on. */
void scores_init(struct scores *scores, struct trial *trial, double *table);
void scores_free(struct scores *scores);

/* Test again, after the owner's leaves were claimed. */
void scores_remove(struct scores *scores, uint8_t owner);

/* The same for leaves that are steady, and so the speed factors stay as they are until those come back. */
void scores_set_aside(struct scores *scores, uint8_t owner);
void scores_take_back(struct scores *scores, uint8_t owner);

/* The feature is not significant again. */
void scores_dismiss(struct scores *scores, uint32_t feature);

static inline const double *scores_row(const struct scores *scores, uint32_t feature)
{
    return scores->table + feature * scores->trial->design.runs;
}

/* Test a row without speed factors. A dispersion of 0 stands for the usual one. */
struct count_test scores_test_alone(const struct scores *scores, const double *row, double dispersion);

/* The least weight per run with which a method that is new on one side would be significant. */
double scores_least_new_method(const struct scores *scores);
