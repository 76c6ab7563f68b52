/* Adds a chunk's samples to their tries. Most samples repeat a stack, so each stack is spelled once. */
#pragma once

#include "base/pipeline.h"
#include "parse/jfr/frames.h"
#include "tree/trie.h"

/* The samples of one kind of event. */
struct jfr_gathering {
    struct trie trie;
    bool timed;       /* it keeps their moments */
    double truncated; /* ticks whose stacks the recorder cut off */
};

struct jfr_sample {
    struct jfr_gathering *gathering;
    struct jfr_stack stack;
    double time_ms, weight, ticks;
};

struct jfr_planting {
    /* Returns false after the last. It is called in turn, but while earlier samples are being added. */
    bool (*next)(void *context, struct jfr_sample *sample);
    void *context;
    struct jfr_speller *speller;
    struct cores *cores;
};

int jfr_plant(const struct jfr_planting *planting, const struct recording *recording, struct error *err);
