/* A recording's samples, gathered chunk by chunk into one run for each kind of event that was asked for. */
#pragma once

#include "parse/jfr/clock.h"
#include "parse/jfr/settings.h"
#include "parse/jfr/stacks.h"
#include "parse/reader.h"

/* Of those that answer to --event, all of async-profiler's are used, or else the JDK's first. */
enum stream_kind {
    STREAM_CPU,
    STREAM_WALL,
    STREAM_DATADOG_WALL,
    STREAM_COUNTER,
    STREAM_ALLOC,
    STREAM_LOCK,
    STREAM_JDK_CPU_TIME,
    STREAM_JDK_EXECUTION,
    STREAM_JDK_NATIVE,
    STREAM_JDK_ALLOC,
    STREAM_JDK_ALLOC_SAMPLE,
    STREAM_JDK_LOCK,
    STREAM_JDK_WAITS, /* no measure: the recording's waits */
    STREAM_COUNT
};

struct stream {
    bool seen;          /* in the file, whether or not it was asked for or is in the window */
    double interval_ms; /* of the first sample; later ones are weighed against it */
    double weight, squares;
};

struct jfr_samples {
    enum event_choice choice;
    bool is_of_load;
    struct cores *cores;
    struct stream streams[STREAM_COUNT];
    struct jfr_gathering gatherings[STREAM_COUNT];
    bool has_tiers;
};

void jfr_samples_init(struct jfr_samples *samples, const struct read_options *options, struct cores *cores,
                      struct recording *recording);
void jfr_samples_free(struct jfr_samples *samples);

int jfr_samples_add(struct jfr_samples *samples, struct jfr_chunk *chunk, const struct jfr_settings *settings,
                    const struct jfr_clock *clock, struct error *err);

/* Append the runs to the recording, or else give it the reason that there are none. */
int jfr_samples_finish(struct jfr_samples *samples, bool cut_short, struct recording *recording,
                       struct error *err);
