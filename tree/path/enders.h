/* Which thread ended a wait: the one that the recording names, or else the one whose work ended with it. */
#pragma once

#include "tree/path/bounds.h"
#include "tree/path/votes.h"

struct ender {
    const struct thread_spans *thread; /* NULL if none can be seen; the waiter itself after a timeout */
    double time_ms;                    /* up to which its work counts */
};

struct inquest {
    const struct spans *spans;
    const struct bounds *bounds;
    struct votes *votes;
    /* The threads that wait further on, for this one among others. They gave it its work, most likely. */
    ARRAY(const struct thread_spans *) waiters;
};

struct ender find_wait_ender(const struct inquest *inquest, const struct thread_spans *waiter,
                             const struct span *wait);

/* The thread that worked through a loop of sleeps, and was done during this last one. */
struct ender find_polled(const struct inquest *inquest, const struct thread_spans *waiter,
                         const struct span *wait, double began_ms);

/* The thread that started this one. */
struct ender find_starter(const struct inquest *inquest, const struct thread_spans *started, double time_ms);

/* After the startup thread's last park: the thread whose work ended last before the time. */
struct ender find_last_worker(const struct inquest *inquest, double time_ms);
