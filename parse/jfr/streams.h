/* A recording's samples, gathered chunk by chunk into one run for each kind of event that was asked for. */
#pragma once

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

struct jfr_streams {
    enum event_choice choice;
    bool is_of_load;
    struct cores *cores;
    struct stream all[STREAM_COUNT];
    struct jfr_gathering gatherings[STREAM_COUNT];
    bool has_tiers;
};

void jfr_streams_init(struct jfr_streams *streams, const struct read_options *options, struct cores *cores,
                      struct recording *recording);
void jfr_streams_free(struct jfr_streams *streams);

/* Whether the user's --event asks for them. */
bool jfr_streams_want(const struct jfr_streams *streams, enum stream_kind kind);

/* Append the runs to the recording, or else give it the reason that there are none. */
int jfr_streams_finish(struct jfr_streams *streams, bool cut_short, struct recording *recording,
                       struct error *err);
