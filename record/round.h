/* A round is one start of each variant. Its starts meet the same machine, and so are judged as pairs. */
#pragma once

#include "record/start.h"
#include "record/store.h"
#include "tree/facts.h"

enum round_kind {
    ROUND_DISCARDED, /* it fills the machine's caches */
    ROUND_PROFILED,
    ROUND_TIMED,
    ROUND_LOCKSTEP, /* timed, with the starts taking turns */
    ROUND_ALONE,    /* timed one after the other, as a check on a lockstep */
    ROUND_LOADED,   /* timed, and then profiled under --load */
    ROUND_KINDS
};

/* A variant, and what its starts have shown so far. */
struct contender {
    const struct variant *variant;
    size_t variable;    /* which of those that JVMs read is known to reach this one */
    double soonest_ms;  /* 0 until it has been Ready */
    struct facts facts; /* of its timed starts, whose times are to Ready or of the load */
    bool has_failed;    /* the round failed at its start */
};

/* The `variable` whose options override the command line's. Those before it come first, and so yield. */
enum { OVERRIDING_VARIABLE = 1 };

/* NULL if none reaches it. */
const char *contender_variable(const struct contender *contender);

struct round {
    enum round_kind kind;
    size_t first; /* the contender that begins; the others follow in a circle */
    bool backward;
};

/* The sides take turns to begin, each time forward and then backward: AB, BA, BA, AB. */
struct round round_after(size_t done, enum round_kind kind, size_t count);

/* Run it, and store it if there is a store. Returns 1 if it was, 0 if it has to be run again, or -1. */
int round_run(struct round round, struct contender *contenders, size_t count, struct rig *rig,
              struct store *store, struct error *err);
