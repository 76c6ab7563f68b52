/* What is known of a JVM start besides its stacks. Zeroed, nothing is known. */
#pragma once

#include <stdbool.h>

#include "jvm/terms.h"

enum fact { FACT_GC_THREADS, FACT_COMPILER_THREADS, FACT_COUNT };

struct facts {
    unsigned collectors; /* bit n is enum collector n: a side's runs may disagree */
    struct {
        unsigned runs;
        double highest;
    } of[FACT_COUNT];
};

extern const struct term fact_terms[FACT_COUNT];

/* Record one run's figure. */
void facts_observe(struct facts *facts, enum fact fact, double value);
void facts_merge(struct facts *into, const struct facts *more);

bool facts_know(const struct facts *facts, enum fact fact);

/* Threads start on demand, so the most that any run showed is the best figure. */
double facts_value(const struct facts *facts, enum fact fact);

/* COLLECTOR_UNKNOWN unless the runs that show one agree. */
enum collector facts_collector(const struct facts *facts);
