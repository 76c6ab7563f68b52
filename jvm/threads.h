/* The role of a thread: by its stacks first, by its name second. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "jvm/terms.h"

/* What a frame is when it comes before a thread's code. */
enum lead {
    LEAD_NONE,
    LEAD_THREAD,
    LEAD_SCHEDULING, /* [CPU-3], [SCHED_OTHER] */
    LEAD_AWAITED,    /* on the path: the thread that the frames below waited for */
};

/* Whether a name that stood in brackets, as threads do, is only something like [unknown_Java]. */
bool thread_name_is_placeholder(const char *name, size_t length);

struct thread_identity {
    enum role role;
    uint32_t traits;  /* those that the name implies, such as its collector */
    const char *name; /* the JVM's full name for it, or NULL */
    bool gc_worker;
};

/* `traits` are those of all the thread's stacks together. `name` is empty where none was recorded. */
struct thread_identity thread_identify(const char *name, uint32_t traits);
