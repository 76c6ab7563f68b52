/* What a recording says of the JVM and its container, gathered chunk by chunk. */
#pragma once

#include "parse/facts/deoptimizations.h"
#include "parse/jfr/clock.h"
#include "parse/jfr/settings.h"
#include "parse/jfr/setup.h"
#include "tree/run.h"

/* Zeroed, nothing was seen. */
struct jfr_facts {
    struct {
        bool seen;
        double value;
        double before_window; /* of a total that the JVM keeps from its start */
    } of[FACT_COUNT];
    const struct collector *collector;
    struct jfr_setup setup;
    struct deoptimizations deoptimizations;
    pause_list collections, pauses;
};

void jfr_facts_add(struct jfr_facts *facts, struct jfr_chunk *chunk, const struct jfr_clock *clock);

/* Move the facts and the GC pauses to the recording, and free the rest. */
void jfr_facts_finish(struct jfr_facts *facts, const struct jfr_settings *settings,
                      struct recording *recording);
