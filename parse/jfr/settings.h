/* What the recorders were told to do. async-profiler says so only in chunk one, so settings carry over. */
#pragma once

#include "parse/jfr/constants.h"
#include "parse/jfr/events.h"

/* What async-profiler's `event` option counts. */
enum async_event { ASYNC_UNSTATED, ASYNC_CPU, ASYNC_WALL, ASYNC_COUNTER };

/* Intervals are 0 where the file does not state them. */
struct jfr_settings {
    bool by_async_profiler, has_tiers; /* of the current chunk */
    enum async_event event;
    double cpu_ms, wall_ms;         /* async-profiler's, or those of Datadog's fork of it */
    double execution_ms, native_ms; /* the JDK's */
    bool records_every_compilation, records_collections, records_deoptimizations;
};

void jfr_settings_update(struct jfr_settings *settings, struct jfr_chunk *chunk);
