/* Thread frames, and the role of a thread: by its stacks first, by its name second. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "jvm/terms.h"

/* What a frame is when it comes before a stack's code. */
enum lead { LEAD_NONE, LEAD_THREAD, LEAD_SCHEDULING /* [CPU-3], [SCHED_OTHER] */ };

struct thread_frame {
    enum lead lead;
    size_t name_length; /* the name starts after the bracket */
    long id;            /* -1 if none was recorded */
};

struct thread_frame thread_frame_split(const char *spelling, size_t length);

struct thread_identity {
    enum role role;
    uint32_t traits;  /* those that the name implies, such as its collector */
    const char *name; /* the JVM's full name for it, or NULL */
    bool gc_worker;
};

/* `traits` are those of all the thread's stacks together. `name` is empty where none was recorded. */
struct thread_identity thread_identify(const char *name, uint32_t traits);
