#include "parse/jfr/facts.h"

#include <math.h>

#include "parse/jfr/frames.h"

struct observer {
    struct jfr_facts *facts;
    struct jfr_chunk *chunk;
    const struct jfr_clock *clock;
    struct text name, reason;
};

static double time_of(const struct observer *observer, const struct jfr_record *event)
{
    return jfr_time_ms(observer->clock, observer->chunk, event);
}

static void set(struct observer *observer, enum fact fact, double value)
{
    if (value > 0) {
        observer->facts->of[fact].seen = true;
        observer->facts->of[fact].value = value;
    }
}

/* Returns whether the event is in the window, and so was counted. */
static bool count(struct observer *observer, const struct jfr_record *event, enum fact fact, double amount)
{
    bool counted = jfr_in_window(observer->clock, time_of(observer, event));
    observer->facts->of[fact].seen = true;
    observer->facts->of[fact].value += counted ? amount : 0;
    return counted;
}

/* A window gets the growth between the last reading before it and the last in it. */
static void read_total(struct observer *observer, const struct jfr_record *event, enum fact fact,
                       double total)
{
    double time_ms = time_of(observer, event);
    if (time_ms < observer->clock->from_ms) {
        observer->facts->of[fact].before_window = fmax(observer->facts->of[fact].before_window, total);
    } else if (time_ms < observer->clock->to_ms && total >= 0) {
        observer->facts->of[fact].seen = true;
        observer->facts->of[fact].value = fmax(observer->facts->of[fact].value, total);
    }
}

static void on_gc_configuration(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    const char *name = jfr_text(observer->chunk, event, FIELD_OLD_COLLECTOR, &observer->name);
    EACH_COLLECTOR (collector)
        if (text_starts_with(name, collector->jfr_prefix))
            observer->facts->collector = collector;
    set(observer, FACT_GC_THREADS, (int32_t)jfr_number(event, FIELD_PARALLEL_GC_THREADS));
}

static void on_compiler_configuration(void *context, const struct jfr_record *event, int variant)
{
    set(context, FACT_COMPILER_THREADS, (int32_t)jfr_number(event, FIELD_THREAD_COUNT));
}

static void on_machine(void *context, const struct jfr_record *event, int variant)
{
    set(context, FACT_MACHINE_CPUS, (int32_t)jfr_number(event, FIELD_HW_THREADS));
}

/* The JVM sizes its pools by the first count of CPUs; the limit may be changed under it. */
static void on_container(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    if (!observer->facts->of[FACT_CPUS_SEEN].seen)
        set(observer, FACT_CPUS_SEEN, (double)jfr_number(event, FIELD_EFFECTIVE_CPU_COUNT));
    double period = (double)jfr_number(event, FIELD_CPU_SLICE_PERIOD);
    if (period > 0)
        set(observer, FACT_CPU_LIMIT, (double)jfr_number(event, FIELD_CPU_QUOTA) / period);
}

static void on_flag(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    if (strcmp(jfr_text(observer->chunk, event, FIELD_NAME, &observer->name), "ActiveProcessorCount") == 0)
        set(observer, FACT_CPUS_SEEN, (int32_t)jfr_number(event, FIELD_VALUE));
}

static void on_throttling(void *context, const struct jfr_record *event, int variant)
{
    if (jfr_number(event, FIELD_CPU_ELAPSED_SLICES) <= 0)
        return;
    read_total(context, event, FACT_THROTTLED_SECONDS,
               (double)jfr_number(event, FIELD_CPU_THROTTLED_TIME) / 1e9);
    read_total(context, event, FACT_PERIODS, (double)jfr_number(event, FIELD_CPU_ELAPSED_SLICES));
    read_total(context, event, FACT_THROTTLED_PERIODS, (double)jfr_number(event, FIELD_CPU_THROTTLED_SLICES));
}

static void on_classes(void *context, const struct jfr_record *event, int variant)
{
    read_total(context, event, FACT_CLASSES_LOADED, (double)jfr_number(event, FIELD_LOADED_CLASS_COUNT));
}

static void on_compiler_statistics(void *context, const struct jfr_record *event, int variant)
{
    read_total(context, event, FACT_COMPILATION_COUNT, (int32_t)jfr_number(event, FIELD_COMPILE_COUNT));
}

/* The count also comes with the cache's statistics, which cover what happened before the recording began. */
static void on_code_cache(void *context, const struct jfr_record *event, int least_count)
{
    double times = fmax((int32_t)jfr_number(event, FIELD_FULL_COUNT), least_count);
    read_total(context, event, FACT_CODE_CACHE_FULL, times);
}

static void on_collection(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    double paused_ms = jfr_span_ms(observer->chunk, event, FIELD_SUM_OF_PAUSES);
    count(observer, event, FACT_GC_COUNT, 1);
    if (count(observer, event, FACT_GC_PAUSE_MS, paused_ms))
        ARRAY_PUSH(observer->facts->collections, (struct pause){time_of(observer, event), paused_ms});
}

static void on_pause(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    struct pause pause = {time_of(observer, event), jfr_span_ms(observer->chunk, event, FIELD_DURATION)};
    if (jfr_in_window(observer->clock, pause.time_ms))
        ARRAY_PUSH(observer->facts->pauses, pause);
}

static void on_compilation(void *context, const struct jfr_record *event, int variant)
{
    int64_t level = jfr_number(event, FIELD_COMPILE_LEVEL);
    if (level >= 1 && level <= COMPILATION_LEVELS)
        count(context, event, FACT_LEVEL_1 + (int)level - 1, 1);
}

static void on_deoptimization(void *context, const struct jfr_record *event, int variant)
{
    struct observer *observer = context;
    if (!count(observer, event, FACT_DEOPTIMIZATIONS, 1))
        return;
    text_truncate(&observer->name, 0);
    jfr_add_method_name(observer->chunk, jfr_constant_of(observer->chunk, event, FIELD_METHOD),
                        &observer->name);
    deoptimizations_add(&observer->facts->deoptimizations, time_of(observer, event), observer->name.data,
                        jfr_text(observer->chunk, event, FIELD_REASON, &observer->reason));
}

static void on_lost_samples(void *context, const struct jfr_record *event, int variant)
{
    count(context, event, FACT_LOST_SAMPLES, (uint32_t)jfr_number(event, FIELD_LOST_SAMPLES));
}

static const struct jfr_handler handlers[] = {
    {"jdk.GCConfiguration", on_gc_configuration},
    {"jdk.CompilerConfiguration", on_compiler_configuration},
    {"jdk.ContainerConfiguration", on_container},
    {"jdk.CPUInformation", on_machine},
    {"jdk.IntFlag", on_flag},
    {"jdk.ContainerCPUThrottling", on_throttling},
    {"jdk.ClassLoadingStatistics", on_classes},
    {"jdk.CompilerStatistics", on_compiler_statistics},
    {"jdk.CodeCacheStatistics", on_code_cache, 0},
    {"jdk.CodeCacheFull", on_code_cache, 1},
    {"jdk.GarbageCollection", on_collection},
    {"jdk.GCPhasePause", on_pause},
    {"jdk.Compilation", on_compilation},
    {"jdk.Deoptimization", on_deoptimization},
    {"jdk.CPUTimeSamplesLost", on_lost_samples},
};

void jfr_facts_add(struct jfr_facts *facts, struct jfr_chunk *chunk, const struct jfr_clock *clock)
{
    struct observer observer = {facts, chunk, clock};
    jfr_chunk_visit(chunk, handlers, COUNT_OF(handlers), &observer);
    jfr_setup_add(&facts->setup, chunk, clock);
    free(observer.name.data);
    free(observer.reason.data);
}

void jfr_facts_finish(struct jfr_facts *facts, const struct jfr_settings *settings,
                      struct recording *recording)
{
    /* With a threshold, only the slowest compilations are events, and their count means nothing. */
    for (int level = 0; level < COMPILATION_LEVELS; level++)
        facts->of[FACT_LEVEL_1 + level].seen = settings->records_every_compilation;
    facts->of[FACT_GC_COUNT].seen |= settings->records_collections;
    facts->of[FACT_GC_PAUSE_MS].seen |= settings->records_collections;
    facts->of[FACT_DEOPTIMIZATIONS].seen |= settings->records_deoptimizations;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        if (facts->of[fact].seen)
            facts_observe(&recording->facts, fact, FROM_JFR,
                          fmax(facts->of[fact].value - facts->of[fact].before_window, 0));
    facts_observe_collector(&recording->facts, FROM_JFR, facts->collector);
    jfr_setup_finish(&facts->setup, &recording->facts);
    deoptimizations_finish(&facts->deoptimizations, FROM_JFR, &recording->facts);
    /* A concurrent collection pauses well after it starts, so its own pauses are the better record. */
    recording->pauses = facts->pauses.count ? facts->pauses : facts->collections;
    free(facts->pauses.count ? facts->collections.items : facts->pauses.items);
}
