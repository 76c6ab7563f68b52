/* What a frame's name says about its stack. The table is in frame_rules.c, the look-up in lookup.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "jvm/terms.h"

enum trait {
    /* the thread's role */
    TRAIT_STARTUP = 1 << 0,
    TRAIT_MAIN_METHOD = 1 << 1, /* marks the startup thread only as the outermost Java frame */
    TRAIT_COMPILER = 1 << 2,
    TRAIT_C1 = 1 << 3,
    TRAIT_C2 = 1 << 4,
    TRAIT_GC_THREAD = 1 << 5,
    TRAIT_GC_OPERATION = 1 << 6, /* this stack is GC, though its thread does other things too */
    TRAIT_VM_THREAD = 1 << 7,
    /* waits */
    TRAIT_PARKED = 1 << 8,       /* off the CPU, unless a Java or kernel frame follows */
    TRAIT_TIMED = 1 << 9,        /* the wait ends by itself, or when data arrives */
    TRAIT_HELD_UP = 1 << 10,     /* the thread has work, so its wait is not idleness */
    TRAIT_STALL = 1 << 11,       /* the JVM stopped the thread; which method it was in is chance */
    TRAIT_AFTER_READY = 1 << 12, /* where a startup thread parks for good */
    /* the frame itself */
    TRAIT_JAVA = 1 << 13,
    TRAIT_HOTSPOT = 1 << 14,
    TRAIT_NATIVE_ENTRY = 1 << 15, /* its caller is the wrapper of a native method */
    TRAIT_METASPACE_GC = 1 << 16,
    /* set from the user's patterns */
    TRAIT_INCLUDED = 1 << 17,
    TRAIT_EXCLUDED = 1 << 18,
    TRAIT_USER_IDLE = 1 << 19,
    /* more about the frame itself */
    TRAIT_PROFILER = 1 << 20, /* it and its callees are the profiler's own */
    TRAIT_LIBC = 1 << 21,     /* without a telling symbol: as the leaf of a stack with no Java, a park */
    TRAIT_MAY_BE_BEFORE_READY = 1 << 22, /* a start can also wait in such a park for a while */
    TRAIT_UNWALKED = 1 << 23,            /* it stands for frames that the profiler could not walk */

    /* from here up, one for each row of jvm/collectors.c */
    TRAIT_FIRST_COLLECTOR = 1 << 24,
};

/* What only the path needs to know of a stack. */
enum clue {
    CLUE_AWAITS = 1 << 0,      /* a wait that another thread can end */
    CLUE_AWAITS_TASK = 1 << 1, /* and this kind of frame is on that thread's stack: */
    CLUE_RUNS_TASK = 1 << 2,
    CLUE_STARTS_THREAD = 1 << 3,
    CLUE_LISTENS = 1 << 4,
    CLUE_PAUSED = 1 << 5, /* if the thread is asleep, the JVM has stopped it */
    CLUE_SHUTDOWN = 1 << 6,
    CLUE_VIRTUAL = 1 << 7, /* the program uses virtual threads */
};

/*
 * `names` lists patterns, separated by spaces, over dotted names without signatures. A trailing * matches any
 * rest. A leading dot matches a Java method of any class.
 */
struct frame_rule {
    const char *names;
    uint32_t traits;
    enum activity activity;
    enum origin origin;
    /* the name of the JVM thread that runs this frame, which profilers often leave blank */
    const char *thread;
    uint8_t clues;
};

extern const struct frame_rule frame_rules[];
extern const size_t frame_rule_count;
