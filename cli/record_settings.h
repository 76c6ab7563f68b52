/* The options that say what to start and how often. They fill a command's own struct. */
#pragma once

#include "cli/option_types.h"
#include "cli/settings.h"
#include "record/experiment.h"

struct count_option {
    bool given;
    int value;
};

struct record_settings {
    const char *ready, *into, *profiler, *prepare, *warm_up, *load, *cpus, *cpu_limits;
    argument_list varied;
    pattern_list jvm_patterns;
    bool lockstep;
    int runs;
    struct count_option profiles;
    double budget_ms, timeout_ms, interval_ms; /* 0 unless given */
};

extern const struct option_group starting_group, record_group;

/* All but the variants and the progress. It borrows from both. */
struct experiment_options record_options(const struct settings *settings, const struct record_settings *own);
