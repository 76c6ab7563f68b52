/*
 * Gives a run's stacks their meaning: names, frame types, thread, role, activity, tier and state, after the
 * user's filters. Every format passes through here, on its way to a tree or to collapsed output.
 */
#pragma once

#include "tree/cursor.h"
#include "tree/named_run.h"

struct frame {
    uint32_t name;
    uint8_t type, recorded_type;
    uint8_t activity; /* of a running sample that ends here */
};

/* What the statistics keep of a stack. */
struct sample_class {
    unsigned role : 3, activity : 4, tier : 3, state : 3;
    bool stalled : 1;       /* TRAIT_STALL */
    bool doubtful_park : 1; /* idle, though stacks alone cannot show that it came after Ready */
    bool in_profiler : 1;   /* its frames were taken off */
    bool metaspace_gc : 1;
    bool unwalked : 1; /* a Java thread was awake, but the profiler could not tell where */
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
    struct named_run named;
    struct cursor cursor;
    const struct thread_info *thread; /* the last that was looked up */
    ARRAY(struct frame) frames;
    size_t shared;
};

struct interpreter interpreter_start(const struct named_run *named, const struct run_part *part);

/* The next stack that the filters let through. Returns false after the last, and then holds nothing. */
bool interpreter_next(struct interpreter *interpreter, struct stack *stack);
