/* The groups of options that commands share. They fill struct settings. */
#pragma once

#include "cli/option.h"

extern const struct option_group output_group, count_group, jfr_group, stack_group, measure_group,
    picture_group, canvas_group;
extern const struct option_group result_group, title_group; /* where there is one result */
extern const struct option_group comparison_group;          /* where there are two sides or more */
extern const struct option_group general_group;             /* of every command */

/* All that says how files are read into a tree. */
#define READING_GROUPS &count_group, &jfr_group, &stack_group, &measure_group
