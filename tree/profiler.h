/* What each profiler can and cannot see. Runs of different ones are never compared. */
#pragma once

#include "tree/measure.h"

/* A file that does not name its profiler is taken to see what async-profiler does. */
enum profiler_id { PROFILER_ASYNC, PROFILER_JDK, PROFILER_COUNT };

struct profiler {
    const char *key;       /* in the header of collapsed output; NULL where that says nothing */
    const char *name;      /* in a sentence */
    bool sees_jvm_threads; /* the JIT and the collector, so that its cpu samples add up to CPU time */
    bool sees_tiers;       /* C1 apart from C2 */
    bool times_waits;      /* as events, which with its cpu samples make up for wall samples */
    bool starts_slowly;    /* so that a recorded launch is mostly its own */
    const char
        *deeper_stacks; /* the option that keeps it from cutting stacks short, if it says when it does */
    const struct measure *cpu; /* what its cpu samples are called */
};

extern const struct profiler profilers[PROFILER_COUNT];

/* -1 if no profiler has the key. */
int profiler_find(const char *key);
