/*
 * Gives a run's stacks their meaning: names, frame types, thread, role, activity, tier and state, after the
 * user's filters. Every format passes through here, on its way to a tree or to collapsed output.
 */
#pragma once

#include "tree/cursor.h"
#include "tree/plan.h"

enum thread_mode { THREADS_MERGED, THREADS_EACH, THREADS_NONE };

struct stack_options {
    enum thread_mode threads;
    size_t skip; /* frames to drop from the bottom of each stack */
};

enum state { STATE_RUNNING, STATE_WAITING, STATE_IDLE, STATE_COUNT };

struct frame {
    uint32_t name;
    uint8_t type, recorded_type;
    uint8_t activity; /* of a running sample that ends here */
};

/* What the statistics keep of a stack. */
struct sample_class {
    unsigned role : 3, activity : 4, tier : 3, state : 2;
    bool stalled : 1;      /* TRAIT_STALL */
    bool untimed_wait : 1; /* only another thread can end it */
    bool metaspace_gc : 1;
};

struct stack {
    const struct frame *frames; /* outermost first */
    size_t depth;
    size_t shared;   /* frames that are as in the previous stack */
    uint32_t thread; /* its name, or INTERN_NONE */
    uint32_t method; /* the name of the innermost Java frame, or INTERN_NONE; outside a JVM, of any frame */
    uint32_t caller; /* that of the innermost one outside the JDK, or else `method` */
    struct sample_class class;
    double weight; /* in the file's own unit */
};

struct interpreter {
    struct catalog *catalog;
    const struct survey *survey;
    struct form form;
    struct stack_options options;
    struct cursor cursor;
    uint32_t *thread_names; /* parallel to survey->threads */
    bool *listeners; /* likewise, in a wall profile: its pool does little but wait on a lock or a socket */
    ARRAY(struct frame) frames;
    size_t shared;
    struct stack stack;
};

void interpreter_start(struct interpreter *interpreter, struct catalog *catalog, const struct survey *survey,
                       struct form form, struct stack_options options);

/* The next stack that the filters let through. NULL after the last. */
const struct stack *interpreter_next(struct interpreter *interpreter);
void interpreter_free(struct interpreter *interpreter);
