#include "tree/survey.h"

#include <math.h>

#include "tree/tally.h"

static void list_native_wrappers(struct survey *survey, struct tally *tally)
{
    ARRAY_SORT(tally->native_wrappers, memory_compare_ids);
    ARRAY_EACH (wrapper, tally->native_wrappers)
        if (!survey->native_wrappers.count || ARRAY_LAST(survey->native_wrappers) != *wrapper)
            ARRAY_PUSH(survey->native_wrappers, *wrapper);
}

static void identify_threads(struct survey *survey, const struct catalog *catalog, struct tally *tally)
{
    ARRAY_SORT(tally->threads, memory_compare_ids);
    double gc_workers = 0, compilers = 0;
    for (size_t i = 0; i < tally->threads.count;) {
        struct sighting all = {.spelling = tally->threads.items[i].spelling};
        for (; i < tally->threads.count && tally->threads.items[i].spelling == all.spelling; i++)
            sighting_add(&all, tally->threads.items[i]);
        const struct interned *text = &catalog->spelling_texts.strings.items[all.spelling];
        struct thread_frame frame = thread_frame_split(text->text, text->length);
        struct surveyed_thread thread = {all.spelling, frame.id,
                                         memory_require(strndup(text->text + 1, frame.name_length))};
        thread.identity = thread_identify(thread.name, all.traits);
        thread.weight = all.weight;
        thread.held_up = all.held_up;
        if (all.thread_rule && !thread.identity.name)
            thread.identity.name = frame_rules[all.thread_rule - 1].thread;
        tally->traits |= thread.identity.traits;
        /* Without ids, a pool is one name, and its size is lost. */
        gc_workers += thread.id >= 0 && thread.identity.gc_worker;
        compilers += thread.id >= 0 && (thread.identity.role == ROLE_C1 || thread.identity.role == ROLE_C2);
        survey->jvm |= thread.identity.role != ROLE_APP && thread.identity.role != ROLE_STARTUP;
        ARRAY_PUSH(survey->threads, thread);
    }
    survey->has_threads = survey->jvm && survey->threads.count;
    if (gc_workers)
        facts_observe(&survey->facts, FACT_GC_THREADS, FROM_STACKS, gc_workers);
    if (compilers)
        facts_observe(&survey->facts, FACT_COMPILER_THREADS, FROM_STACKS, compilers);
}

/*
 * A duration has no sampling noise, but a GC pause or a lost time slice can land in any step. So steps are
 * judged as if they had been sampled every 5 ms, or 400 times in a startup that is longer than that allows.
 */
static double quantum_of_steps(const struct run *run)
{
    return fmax(run->header.unit == UNIT_NS ? 5e6 : 5, run->total / 400);
}

/*
 * A sampled profile has a long tail of stacks that were hit once, so a low quantile of its weights is the
 * weight of one sample, whatever they were multiplied by. Modest counts with no such tail are samples.
 */
static double find_quantum(const struct run *run)
{
    enum { ENOUGH_FOR_A_TAIL = 100, MODEST_COUNT = 100000 };
    if (run->header.measure == MEASURE_STEPS)
        return quantum_of_steps(run);
    if (run->header.quantum)
        return run->header.quantum;
    size_t count = run->stacks.count, ones = 0, smaller = 0;
    ARRAY_EACH (stack, run->stacks) {
        ones += stack->weight == 1;
        smaller += stack->weight < 1;
    }
    if (smaller <= count / 10 && smaller + ones > count / 10)
        return 1;
    double *weights = memory_zeroed(count, sizeof *weights);
    for (size_t i = 0; i < count; i++)
        weights[i] = run->stacks.items[i].weight;
    memory_sort(weights, count, sizeof *weights, memory_compare_doubles);
    double low = weights[count / 10];
    bool has_tail = count >= ENOUGH_FOR_A_TAIL && weights[count * 4 / 10] <= 1.2 * low;
    free(weights);
    return has_tail || low >= MODEST_COUNT ? low : fmin(low, 1);
}

/* A CPU profile catches threads on their way into a wait; only a wall profile mostly finds them there. */
static enum measure tell_measure(const struct survey *survey, const struct tally *tally)
{
    double total = survey->run->total;
    if (!survey->jvm)
        return MEASURE_CPU;
    if (tally->class_leaves > 0.9 * total)
        return MEASURE_OTHER;
    return tally->parked > 0.4 * total || tally->parked_in_vm > 0.05 * total ? MEASURE_WALL : MEASURE_CPU;
}

static void settle_header(struct survey *survey, const struct tally *tally,
                          const struct measure_options *options)
{
    enum { TOO_LARGE_FOR_SAMPLES = 1000 };
    struct run_header *header = &survey->header;
    if (header->unit == UNIT_UNSTATED) {
        header->unit = header->interval_ms ? UNIT_SAMPLES : options->unit;
        survey->quantum = header->unit == UNIT_SAMPLES ? 1 : survey->quantum;
    }
    if (options->measure != MEASURE_UNSTATED && header->measure != MEASURE_STEPS)
        header->measure = options->measure;
    if (header->measure == MEASURE_UNSTATED)
        header->measure = header->unit == UNIT_BYTES ? MEASURE_OTHER : tell_measure(survey, tally);
    if (header->unit == UNIT_UNSTATED) {
        bool whole = survey->quantum == floor(survey->quantum);
        header->unit = whole && survey->quantum < TOO_LARGE_FOR_SAMPLES ? UNIT_SAMPLES : UNIT_PLAIN;
    }
    if (header->unit != UNIT_SAMPLES)
        header->interval_ms = 0;
    else if (!header->interval_ms)
        header->interval_ms = options->interval_ms[header->measure];
    if (header->jit == JIT_UNSTATED)
        header->jit = survey->has_tiers ? JIT_C2 : JIT_ANY;
    survey->has_tiers |= header->jit == JIT_C2;
}

void survey_run(struct survey *survey, const struct catalog *catalog, const struct measure_options *options)
{
    const struct run *run = survey->run;
    survey->header = run->header;
    survey->quantum = find_quantum(run);
    struct tally tally = tally_run(catalog, run, options->cores);
    survey->jvm = run->header.jit != JIT_UNSTATED || tally.jvm;
    survey->has_tiers = tally.has_tiers;
    survey->has_signatures = tally.has_signatures;
    list_native_wrappers(survey, &tally);
    identify_threads(survey, catalog, &tally);
    survey->has_java = survey->jvm && tally.traits & TRAIT_JAVA;
    if (survey->jvm)
        facts_observe_collector(&survey->facts, collector_of_traits(tally.traits));
    settle_header(survey, &tally, options);
    tally_free(&tally);
}

void survey_free(struct survey *survey)
{
    ARRAY_EACH (thread, survey->threads)
        free(thread->name);
    free(survey->threads.items);
    free(survey->native_wrappers.items);
    facts_free(&survey->facts);
}

const struct surveyed_thread *survey_thread(const struct survey *survey, uint32_t spelling)
{
    return bsearch(&spelling, survey->threads.items, survey->threads.count, sizeof *survey->threads.items,
                   memory_compare_ids);
}

bool survey_is_native_wrapper(const struct survey *survey, uint32_t spelling)
{
    return survey->native_wrappers.count &&
           bsearch(&spelling, survey->native_wrappers.items, survey->native_wrappers.count, sizeof spelling,
                   memory_compare_ids);
}

enum unit survey_unit(const struct survey *survey)
{
    return survey->header.unit == UNIT_NS || survey->header.interval_ms ? UNIT_MS : survey->header.unit;
}

double survey_scale(const struct survey *survey)
{
    if (survey->header.unit == UNIT_NS)
        return 1e-6;
    return survey->header.unit == UNIT_SAMPLES && survey->header.interval_ms ? survey->header.interval_ms : 1;
}
