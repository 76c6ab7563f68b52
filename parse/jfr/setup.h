/* What a recording says of its JVM's set-up and classes, gathered chunk by chunk. */
#pragma once

#include "parse/facts/launch_options.h"
#include "parse/jfr/clock.h"

/* Zeroed, nothing was seen. */
struct jfr_setup {
    struct facts facts;
    struct launch_options options;
    struct name_counts classes_seen;
};

void jfr_setup_add(struct jfr_setup *setup, struct jfr_chunk *chunk, const struct jfr_clock *clock);

/* Move it to the facts, and free the rest. */
void jfr_setup_finish(struct jfr_setup *setup, struct facts *facts);
