#include "tree/facts.h"

#include <math.h>

const struct term fact_terms[FACT_COUNT] = {
    [FACT_READY_SECONDS] = {"ready_seconds", "time to Ready"},
    [FACT_RECORDED_READY_SECONDS] = {"recorded_ready_seconds", "time to Ready under the recorder"},
    [FACT_SPRING_STARTED_SECONDS] = {"spring_started_seconds", "Spring's own figure, less than Ready"},
    [FACT_SERVER_STARTED_SECONDS] = {"server_started_seconds", "the server's own figure, less than Ready"},
    [FACT_READY_ALONE_SECONDS] = {"ready_alone_seconds", "time to Ready outside the lockstep"},
    [FACT_WARMUP_SECONDS] = {"warmup_seconds", "time spent warming up"},
    [FACT_LOAD_SECONDS] = {"load_seconds", "time that the load took"},
    [FACT_CPU_SECONDS] = {"cpu_seconds", "CPU time in all"},
    [FACT_MAIN_CPU_SECONDS] = {"main_cpu_seconds", "CPU time of the main thread"},
    [FACT_MAIN_QUEUED_SECONDS] = {"main_queued_seconds", "its wait for a CPU"},
    [FACT_JIT_CPU_SECONDS] = {"jit_cpu_seconds", "CPU time of the JIT"},
    [FACT_RESIDENT_BYTES] = {"resident_bytes", "resident memory"},
    [FACT_CPU_LIMIT] = {"cpu_limit", "CPU limit"},
    [FACT_LEAST_READY_SECONDS] = {"least_ready_seconds", "least time to Ready at that limit"},
    [FACT_THROTTLED_SECONDS] = {"throttled_seconds", "time throttled, summed over CPUs"},
    [FACT_THROTTLED_PERIODS] = {"throttled_periods", "periods throttled"},
    [FACT_PERIODS] = {"periods", "scheduler periods"},
    [FACT_MACHINE_CPUS] = {"machine_cpus", "CPUs of the machine"},
    [FACT_CPUS_SEEN] = {"cpus_seen", "CPUs the JVM saw"},
    [FACT_GC_THREADS] = {"gc_threads", "GC threads"},
    [FACT_COMPILER_THREADS] = {"compiler_threads", "compiler threads"},
    [FACT_GC_COUNT] = {"gc_count", "collections"},
    [FACT_GC_PAUSE_MS] = {"gc_pause_ms", "GC pauses in all"},
    [FACT_CLASSES_LOADED] = {"classes_loaded", "classes loaded"},
    [FACT_CLASSES_FROM_CDS] = {"classes_from_cds", "classes from CDS"},
    [FACT_COMPILATION_COUNT] = {"compilation_count", "compilations"},
    [FACT_LEVEL_1] = {"compilations.1", "compilations at level 1"},
    [FACT_LEVEL_2] = {"compilations.2", "compilations at level 2"},
    [FACT_LEVEL_3] = {"compilations.3", "compilations at level 3"},
    [FACT_LEVEL_4] = {"compilations.4", "compilations at level 4 (C2)"},
    [FACT_CODE_CACHE_FULL] = {"code_cache_full", "times the code cache filled"},
    [FACT_DEOPTIMIZATIONS] = {"deoptimizations", "deoptimisations"},
    [FACT_DEOPTIMIZATION_PEAK] = {"deoptimization_peak", "most deoptimisations in a second"},
    [FACT_TRUNCATED_SAMPLES] = {"truncated_samples", "samples with a truncated stack"},
    [FACT_LOST_SAMPLES] = {"lost_samples", "samples the JDK lost"},
};

void facts_observe(struct facts *facts, enum fact fact, enum provenance provenance, double value)
{
    struct observations *known = &facts->of[fact];
    if (provenance < known->provenance || !(value >= 0 && value < FACT_MOST))
        return;
    if (provenance > known->provenance)
        known->runs.count = 0;
    known->provenance = provenance;
    ARRAY_PUSH(known->runs, value);
}

void facts_observe_collector(struct facts *facts, enum provenance provenance,
                             const struct collector *collector)
{
    if (collector)
        statements_add(&facts->statements, TOPIC_COLLECTOR, provenance, collector->name);
}

static void merge_deoptimization_lists(struct facts *into, const struct facts *more)
{
    enum provenance known = into->of[FACT_DEOPTIMIZATIONS].provenance,
                    added = more->of[FACT_DEOPTIMIZATIONS].provenance;
    if (added < known)
        return;
    if (added > known) {
        name_counts_free(&into->deoptimized_methods);
        name_counts_free(&into->deoptimization_reasons);
    }
    ARRAY_EACH (method, more->deoptimized_methods.counts)
        name_counts_add(&into->deoptimized_methods, method->name, method->count);
    ARRAY_EACH (reason, more->deoptimization_reasons.counts)
        name_counts_add(&into->deoptimization_reasons, reason->name, reason->count);
}

void facts_merge_one(struct facts *into, const struct facts *more, enum fact fact)
{
    ARRAY_EACH (value, more->of[fact].runs)
        facts_observe(into, fact, more->of[fact].provenance, *value);
}

void facts_merge(struct facts *into, const struct facts *more)
{
    statements_merge(&into->statements, &more->statements);
    classes_merge(&into->classes, &more->classes);
    ARRAY_EACH (start, more->starts)
        ARRAY_PUSH(into->starts, *start);
    merge_deoptimization_lists(into, more);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        facts_merge_one(into, more, fact);
}

void facts_derive(struct facts *facts)
{
    if (facts_know(facts, FACT_CPU_SECONDS) && facts_value(facts, FACT_CPU_LIMIT))
        facts_observe(facts, FACT_LEAST_READY_SECONDS, FROM_LOG,
                      facts_value(facts, FACT_CPU_SECONDS) / facts_value(facts, FACT_CPU_LIMIT));
}

void facts_free(struct facts *facts)
{
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        free(facts->of[fact].runs.items);
    free(facts->starts.items);
    statements_free(&facts->statements);
    classes_free(&facts->classes);
    name_counts_free(&facts->deoptimized_methods);
    name_counts_free(&facts->deoptimization_reasons);
}

bool facts_know(const struct facts *facts, enum fact fact)
{
    return facts->of[fact].runs.count > 0;
}

bool facts_know_any(const struct facts *facts)
{
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        if (facts_know(facts, fact))
            return true;
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (statements_count(&facts->statements, topic))
            return true;
    return false;
}

double facts_value(const struct facts *facts, enum fact fact)
{
    const struct observations *known = &facts->of[fact];
    double sum = 0, highest = 0;
    ARRAY_EACH (value, known->runs) {
        sum += *value;
        highest = fmax(highest, *value);
    }
    return known->provenance > FROM_STACKS ? sum / (double)known->runs.count : highest;
}

double facts_count_of(const struct facts *facts, const struct name_counts *list, const char *name)
{
    return name_counts_of(list, name) / fmax((double)facts->of[FACT_DEOPTIMIZATIONS].runs.count, 1);
}

size_t facts_top(const struct facts *facts, const struct name_counts *list, struct name_count top[FACTS_TOP])
{
    size_t count = name_counts_top(list, top, FACTS_TOP);
    for (size_t i = 0; i < count; i++)
        top[i].count = facts_count_of(facts, list, top[i].name);
    return count;
}

const struct collector *facts_collector(const struct facts *facts)
{
    return statements_count(&facts->statements, TOPIC_COLLECTOR) == 1
               ? collector_named(statements_usual(&facts->statements, TOPIC_COLLECTOR))
               : NULL;
}
