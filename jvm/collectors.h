/* The garbage collectors: how each shows in stacks, threads, logs and JFR, and what follows from it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_COLLECTORS = 8, MOST_COLLECTOR_THREADS = 5 };

/* Threads that only this collector has. */
struct collector_thread {
    const char *pattern; /* for fnmatch, within the 15 bytes that Linux keeps of a name */
    bool is_worker;
    const char *name; /* the JVM's full name for it, or NULL */
};

struct collector {
    const char *name;
    const char *log_line;   /* with which -Xlog:gc opens */
    const char *flag;       /* that selects it */
    const char *jfr_prefix; /* of the oldCollector in jdk.GCConfiguration */
    const char *frames;     /* that only it runs, as in struct frame_rule */
    struct collector_thread threads[MOST_COLLECTOR_THREADS];
    bool worker_per_cpu; /* it starts a worker for each CPU that the JVM sees, or fewer */

    const char *picked_when; /* of the one that the JVM falls back to on a small machine */
};

extern const struct collector collectors[];
extern const size_t collector_count;

// NOLINTBEGIN(bugprone-macro-parentheses): `row` is being declared
#define EACH_COLLECTOR(row) \
    for (const struct collector *row = collectors; row < collectors + collector_count; row++)
// NOLINTEND(bugprone-macro-parentheses)

/* Throughout, NULL is a collector that is not known. */
static inline bool collector_is_fallback(const struct collector *collector)
{
    return collector && collector->picked_when;
}

/* In any case of letters. */
const struct collector *collector_named(const char *name);

/* The trait of its frames and threads. */
uint32_t collector_trait(const struct collector *collector);

/* The collector that a run's traits show. */
const struct collector *collector_of_traits(uint32_t traits);
