/* A recording's cpu and wall runs as its times show them: up to Ready, and with wall time split by state. */
#pragma once

#include "tree/path/bounds.h"

struct run true_cpu_run(const struct spans *spans, const struct bounds *bounds);
struct run true_wall_run(const struct spans *spans, const struct bounds *bounds);

/* The header of a run of the spans' own time, in nanoseconds. */
struct run_header header_of_spans(const struct spans *spans, const struct bounds *bounds, measure_id measure);
