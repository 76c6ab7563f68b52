/* Figures and tests over one number a run, in which the runs' speeds are left in. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/trial.h"

/* A new row: each run's sum of the roles before `end`, from a table of the trial. */
double *sum_roles(const double *table, size_t runs, enum role end);

/* Compare the logs of those sums. */
struct mean_test test_totals(const struct trial *trial, const double *table, enum role end);

/* Compare the means of a row, with its counting noise and the spread between runs. */
struct mean_test test_weights(const struct trial *trial, const double *row);

/* Set a finding's before, after and interval from a row. */
void set_figures(const struct trial *trial, const double *row, struct finding *finding);
