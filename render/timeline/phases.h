/* The phases of a start: frames that its lead stayed in for one stretch, so that the sides can be joined. */
#pragma once

#include "diff/result.h"
#include "render/timeline/course.h"

struct phase {
    uint32_t node; /* that names it best */
    /* On a side that lacks it, it is the instant at which it would have come. */
    double from_ms[MAX_SIDES], to_ms[MAX_SIDES];
    int change; /* 1 if it holds growth beyond noise, -1 if shrinkage; otherwise 0 */
};

typedef ARRAY(struct phase) phase_list;

/* In order of time. */
phase_list phases_find(const struct result *result, const struct courses *courses);
