/*
 * A run is one recording's stacks exactly as recorded: a trie written out in depth-first order, so that each
 * stack stores only the frames that it does not share with the one before. A frame is an id in a frame table.
 */
#pragma once

#include "tree/facts.h"
#include "tree/frames.h"
#include "tree/profiler.h"
#include "tree/run_scan.h"
#include "tree/trace.h"

/* Starved is runnable without a CPU, and paused is stopped by the JVM. An idle thread has nothing to do. */
enum state { STATE_RUNNING, STATE_STARVED, STATE_PAUSED, STATE_WAITING, STATE_IDLE, STATE_COUNT };

extern const struct term state_terms[STATE_COUNT];

static inline bool state_is_awake(enum state state)
{
    return state <= STATE_STARVED;
}

struct run_stack {
    uint32_t shared;
    uint32_t depth : 29;
    uint32_t state : 3; /* if the run has states */
    double weight;
};

/* What _[j] stands for. Unstated, it is C2 if the run also has _[0] or _[1] frames. */
enum jit_mark { JIT_UNSTATED, JIT_C2, JIT_ANY };

/* What the file says of itself. */
struct run_header {
    measure_id measure;
    enum unit unit;
    double interval_ms; /* 0 if unstated */
    enum jit_mark jit;
    double quantum; /* the weight of one sample, where weights differ; 0 if unstated */
    enum profiler_id profiler;
    bool cut_short;                 /* the end of the recording is missing */
    bool has_states, knows_starved; /* without cpu samples, starved counts as running */
    bool derived;                   /* jflame worked it out, and the file has no such measure */
    double tick; /* by which the length of a wait can be off, if that is less than `quantum` */
    char measure_key[MEASURE_KEY_SIZE]; /* of a measure that is not a known one, until the catalog numbers it
                                         */
};

struct pause {
    double time_ms, length_ms;
};

typedef ARRAY(struct pause) pause_list;

#define RUN_HEADER_UNSTATED ((struct run_header){.measure = MEASURE_UNSTATED, .unit = UNIT_UNSTATED})

struct run {
    struct run_header header;
    ARRAY(struct run_stack) stacks;
    ARRAY(uint32_t) frames;
    struct trace trace; /* empty if the format has no times */
    double total;
    struct run *as_recorded;   /* the one that it was cut or weighed from, or NULL */
    struct scan *_Atomic scan; /* see scan_run */
};

/* What a recording says of its JVM's launch and end. */
struct launch {
    bool known, with_recorder; /* the latter if the JVM's arguments start the recording at once */
    bool shuts_down;
    double time_ms, shutdown_ms;
    long shutdown_thread;
};

/* Whether a file in a folder may be a copy of another there: one of a like name, or any. */
enum lineage { LINEAGE_ORIGINAL, LINEAGE_CONVERTIBLE, LINEAGE_OUTPUT };

/* A file that is only a part of a run, and waits to be read with the others of its series. */
struct recording_part {
    char *text;      /* of a single thread dump; other parts are read again */
    char *series;    /* NULL in a JFR file, whose times tell, and in what is never a part */
    double time_ms;  /* by which the parts are put in order */
    double end_ms;   /* of a JFR file, since 1970 as its `time_ms` is; otherwise 0 */
    bool begins_run; /* whatever came before it in its series */
};

/* Everything that one file held. */
struct recording {
    char *path;
    struct frame_table frames; /* until catalog_adopt moves them */
    ARRAY(struct run) runs;
    struct run waits; /* the stacks in which threads were seen to wait, where events tell of that */
    struct facts facts;
    double start_ms, end_ms; /* of what was read, if the runs have traces */
    bool is_window;          /* the user chose a part of it */
    bool goes_on;            /* past the end of that window */
    bool ends_within_start;  /* and so does the start */
    bool never_ready;        /* it holds a pod that was not Ready */
    bool has_waits;          /* they were read, though there may be none */
    struct launch launch;
    handover_list handovers; /* sorted */
    pause_list pauses;       /* for GC */
    enum lineage lineage;
    struct recording_part part;
    size_t thread_dumps; /* that it was made of */
    unsigned position;   /* of its side among those that were recorded together, from 1; or 0 */
    string_list warnings;
    char *absence; /* why there is no run in a kind of file that can hold one; otherwise NULL */
};

/* `frames` are all of the stack's, shared or not. */
void run_append(struct run *run, const uint32_t *frames, struct run_stack stack);
void run_free(struct run *run);

void recording_init(struct recording *recording, const char *path);
void recording_free(struct recording *recording);

/* The files of one configuration. The side owns its label and the list, not the recordings. */
struct side {
    char *label;
    ARRAY(const struct recording *) recordings;
    /* Empty, or a number for each recording: runs of one batch, such as a night, share a machine's speed. */
    ARRAY(uint32_t) batches;
};

void side_free(struct side *side);
