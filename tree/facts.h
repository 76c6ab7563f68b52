/* What is known of a JVM start besides its stacks. Zeroed, nothing is known. */
#pragma once

#include <stdbool.h>

#include "base/name_counts.h"
#include "jvm/collectors.h"
#include "jvm/terms.h"
#include "tree/classes.h"
#include "tree/statements.h"

enum fact {
    FACT_READY_SECONDS,
    FACT_RECORDED_READY_SECONDS,
    FACT_SPRING_STARTED_SECONDS,
    FACT_SERVER_STARTED_SECONDS,
    FACT_READY_ALONE_SECONDS,
    FACT_WARMUP_SECONDS,
    FACT_LOAD_SECONDS,
    FACT_CPU_SECONDS,
    FACT_MAIN_CPU_SECONDS,
    FACT_MAIN_QUEUED_SECONDS,
    FACT_JIT_CPU_SECONDS,
    FACT_RESIDENT_BYTES,
    FACT_CPU_LIMIT,
    FACT_LEAST_READY_SECONDS,
    FACT_THROTTLED_SECONDS,
    FACT_THROTTLED_PERIODS,
    FACT_PERIODS,
    FACT_MACHINE_CPUS,
    FACT_CPUS_SEEN,
    FACT_GC_THREADS,
    FACT_COMPILER_THREADS,
    FACT_GC_COUNT,
    FACT_GC_PAUSE_MS,
    FACT_CLASSES_LOADED,
    FACT_CLASSES_FROM_CDS,
    FACT_COMPILATION_COUNT,
    FACT_LEVEL_1,
    FACT_LEVEL_2,
    FACT_LEVEL_3,
    FACT_LEVEL_4,
    FACT_CODE_CACHE_FULL,
    FACT_DEOPTIMIZATIONS,
    FACT_DEOPTIMIZATION_PEAK,
    FACT_TRUNCATED_SAMPLES,
    FACT_LOST_SAMPLES,
    FACT_COUNT
};

enum { COMPILATION_LEVELS = 4 };

/* No real figure comes near this. */
#define FACT_MOST 1e15

struct observations {
    enum provenance provenance;
    ARRAY(double) runs;
};

/* A start that `jflame record` timed. Those of one round met the same machine. */
struct timed_start {
    uint64_t round;
    double seconds;
    bool in_lockstep;
    double main_cpu_seconds; /* 0 if unknown */
};

typedef ARRAY(struct timed_start) timed_starts;

/* A plain copy borrows from the original. */
struct facts {
    struct statements statements;
    struct loaded_classes classes;
    struct observations of[FACT_COUNT];
    timed_starts starts;
    struct name_counts deoptimized_methods, deoptimization_reasons; /* summed over the runs that list them */
};

/* A key with a dot is a member of an object in the JSON. */
extern const struct term fact_terms[FACT_COUNT];

/* Record one run's figure. One that is negative or absurd is dropped. */
void facts_observe(struct facts *facts, enum fact fact, enum provenance provenance, double value);
void facts_observe_collector(struct facts *facts, enum provenance provenance,
                             const struct collector *collector);
void facts_merge(struct facts *into, const struct facts *more);
void facts_merge_one(struct facts *into, const struct facts *more, enum fact fact);

/* Add the facts that follow from others, once all are merged. */
void facts_derive(struct facts *facts);
void facts_free(struct facts *facts);

bool facts_know(const struct facts *facts, enum fact fact);

/* Where a load was timed, that stands in place of Ready. */
static inline enum fact facts_timed(const struct facts *facts)
{
    return facts_know(facts, FACT_LOAD_SECONDS) ? FACT_LOAD_SECONDS : FACT_READY_SECONDS;
}

bool facts_know_any(const struct facts *facts);

/*
 * The mean per run, or 0 if unknown. Threads start on demand, so of those counted in stacks it is the most
 * that any run showed.
 */
double facts_value(const struct facts *facts, enum fact fact);

/* A name's count in one of the facts' lists, as a mean per run. */
double facts_count_of(const struct facts *facts, const struct name_counts *list, const char *name);

enum { FACTS_TOP = 5 };

/* A list's largest entries, in the same way. Returns how many there are. */
size_t facts_top(const struct facts *facts, const struct name_counts *list, struct name_count top[FACTS_TOP]);

/* NULL unless the runs that show one agree. */
const struct collector *facts_collector(const struct facts *facts);
