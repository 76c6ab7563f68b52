#include "tree/facts.h"

#include <math.h>

const struct term fact_terms[FACT_COUNT] = {
    [FACT_GC_THREADS] = {"gc_threads", "GC threads"},
    [FACT_COMPILER_THREADS] = {"compiler_threads", "compiler threads"},
};

void facts_observe(struct facts *facts, enum fact fact, double value)
{
    facts->of[fact].runs++;
    facts->of[fact].highest = fmax(facts->of[fact].highest, value);
}

void facts_merge(struct facts *into, const struct facts *more)
{
    into->collectors |= more->collectors;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        into->of[fact].runs += more->of[fact].runs;
        into->of[fact].highest = fmax(into->of[fact].highest, more->of[fact].highest);
    }
}

bool facts_know(const struct facts *facts, enum fact fact)
{
    return facts->of[fact].runs > 0;
}

double facts_value(const struct facts *facts, enum fact fact)
{
    return facts->of[fact].highest;
}

enum collector facts_collector(const struct facts *facts)
{
    for (enum collector collector = COLLECTOR_SERIAL; collector < COLLECTOR_COUNT; collector++)
        if (facts->collectors == 1U << collector)
            return collector;
    return COLLECTOR_UNKNOWN;
}
