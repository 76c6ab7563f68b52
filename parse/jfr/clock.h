/* Places a chunk's events in time: in milliseconds from the recording's start, and in the user's window. */
#pragma once

#include "parse/jfr/chunk.h"

struct jfr_clock {
    double origin_ms;      /* since 1970 */
    double from_ms, to_ms; /* infinite where the user gave none */
};

static inline double jfr_time_ms(const struct jfr_clock *clock, const struct jfr_chunk *chunk,
                                 const struct jfr_record *event)
{
    return chunk->start_ms - clock->origin_ms +
           ((double)jfr_number(event, FIELD_START_TIME) - chunk->start_ticks) / chunk->ticks_per_ms;
}

static inline bool jfr_in_window(const struct jfr_clock *clock, double time_ms)
{
    return time_ms >= clock->from_ms && time_ms < clock->to_ms;
}
