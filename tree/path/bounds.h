/* Where a start begins and ends within its recording. */
#pragma once

#include "tree/path/spans.h"

struct bounds {
    bool is_start;       /* otherwise the recording counts whole, and has no path */
    double launch_ms;    /* before the recording began, so negative */
    double park_ms;      /* from which the startup thread does nothing more */
    double ready_ms;     /* or the recording's end, if that came first */
    double overdue_ms;   /* by how much Ready came after the recording's end */
    bool left_to_others; /* the startup thread parked before anything was listening */
};

struct stated_ready {
    double ms;       /* after the launch; 0 if unknown */
    double error_ms; /* by which it may be too early */
};

struct bounds bounds_find(const struct spans *spans, struct stated_ready stated);

/* Whether the recording began with the JVM, or soon enough after it to show its start. */
bool launch_is_seen(const struct launch *launch);
