/*
 * What each thread did at each instant. A sample stands for the time until its thread's next, since a sampler
 * that runs late, or is throttled with the JVM, never makes up a tick.
 */
#pragma once

#include "tree/path/stacks.h"

enum span_kind {
    SPAN_AWAKE,
    SPAN_PAUSED,  /* by the JVM */
    SPAN_SLEEPS,  /* until a time or for I/O, which no thread ends */
    SPAN_AWAITS,  /* another thread */
    SPAN_LISTENS, /* for connections or on a selector */
};

struct span {
    float start_ms, end_ms;
    float seen_ms;         /* when it was last seen to hold */
    float starved, paused; /* shares of an awake one */
    uint32_t stack;
    uint8_t kind;
};

struct thread_spans {
    long id;
    uint32_t frame; /* INTERN_NONE for a startup thread that was never sampled */
    enum role role;
    bool listens, carries_virtual;
    const struct lane *cpu;   /* or NULL */
    ARRAY(struct span) spans; /* in order. The JDK's recorder leaves gaps */
};

struct spans {
    const struct recording *recording;
    struct traced_stacks stacks;
    ARRAY(struct thread_spans) threads;
    struct thread_spans *startup; /* NULL if the recording cannot see waits, or shows no such thread */
    bool has_ticks;               /* a wall sampler visited every thread, awake or not */
    double cpu_ms;                /* that a cpu sample of weight 1 stands for */
    double last_ms;               /* at which any thread was seen */
    double tick_ms;               /* between the samples of an awake thread */
    double slack_ms;              /* by which two threads' views of one moment can differ */
};

/* Zeroed, if the recording has no times. */
struct spans spans_make(const struct catalog *catalog, const struct recording *recording);
void spans_free(struct spans *spans);

/* The last span that starts before the time, or NULL. */
const struct span *span_before(const struct thread_spans *thread, double time_ms);

static inline bool span_is_wait(const struct span *span)
{
    return span->kind >= SPAN_SLEEPS;
}

/* Whether the thread has nothing to do, for all that the span shows. */
static inline bool span_is_rest(const struct span *span)
{
    return span->kind >= SPAN_AWAITS;
}

static inline const struct traced_stack *span_stack(const struct spans *spans, const struct span *span)
{
    return &spans->stacks.all.items[span->stack];
}

static inline bool spans_share_site(const struct spans *spans, const struct span *a, const struct span *b)
{
    return frames_are_alike(spans->stacks.catalog, span_stack(spans, a)->site, span_stack(spans, b)->site);
}

/* Add this much of a span to the states that it was in. */
void span_split(const struct span *span, double length_ms, double by_state[STATE_COUNT]);
