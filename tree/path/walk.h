/* The path: back from Ready, one thread at each instant, going from each wait to the thread that ended it. */
#pragma once

#include "tree/path/enders.h"

/* A frame that stands for time which no stack explains. */
enum gap { GAP_NONE, GAP_LAUNCH, GAP_UNSAMPLED, GAP_UNSEEN, GAP_VIRTUAL, GAP_PROBE, GAP_OVERDUE, GAP_COUNT };

#define NO_STACK UINT32_MAX

/* What a piece's stack stands on: the startup thread, or a wait and the thread that was waited for. */
struct footing {
    uint32_t below;  /* another footing; the first is the startup thread, and has none */
    uint32_t stack;  /* of the wait, or NO_STACK */
    uint32_t thread; /* a frame */
};

struct path_piece {
    uint32_t footing, stack; /* the latter may be NO_STACK */
    uint8_t gap, state;
    double length_ms;
    float from_ms, to_ms; /* which it shares with the pieces of the other states */
};

struct path {
    ARRAY(struct footing) footings;
    ARRAY(struct path_piece) pieces; /* from Ready backward */
};

struct path path_walk(const struct spans *spans, const struct bounds *bounds, struct votes *votes);
void path_free(struct path *path);
