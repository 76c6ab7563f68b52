/* Adds a chunk's samples to their runs. Most samples repeat a stack, so each stack is spelled once. */
#pragma once

#include "base/pipeline.h"
#include "parse/jfr/frames.h"
#include "tree/run_builder.h"

/* The samples of one kind of event. */
struct jfr_gathering {
    struct run_builder run;
    bool timed;       /* it keeps their trace */
    double truncated; /* ticks whose stacks the recorder cut off */
};

struct jfr_sample {
    struct jfr_gathering *gathering;
    struct jfr_stack stack;
    double time_ms, length_ms, weight, ticks;
    enum sample_state state;
};

struct jfr_planting {
    /* Returns false after the last. It is called in turn, but while earlier samples are being added. */
    bool (*next)(void *context, struct jfr_sample *sample);
    void *context;
    struct jfr_speller *speller;
    struct cores *cores;
};

int jfr_plant(const struct jfr_planting *planting, struct error *err);
