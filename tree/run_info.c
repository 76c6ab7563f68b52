#include "tree/run_info.h"

#include <math.h>

#include "tree/scan.h"

static void list_native_wrappers(struct run_info *info, const struct scan *scan)
{
    ARRAY_EACH (wrapper, scan->native_wrappers)
        if (!info->native_wrappers.count || ARRAY_LAST(info->native_wrappers) != *wrapper)
            ARRAY_PUSH(info->native_wrappers, *wrapper);
}

/* Returns the traits of the run, with those that its threads' names add. */
static uint32_t identify_threads(struct run_info *info, const struct catalog *catalog,
                                 const struct scan *scan)
{
    uint32_t traits = scan->traits;
    double gc_workers = 0, compilers = 0;
    for (size_t i = 0; i < scan->threads.count;) {
        struct thread_sums all = {.spelling = scan->threads.items[i].spelling};
        for (; i < scan->threads.count && scan->threads.items[i].spelling == all.spelling; i++)
            thread_sums_add(&all, scan->threads.items[i]);
        struct recorded_frame frame = frame_table_get(&catalog->frames, all.spelling);
        struct thread_info thread = {all.spelling, frame.thread_id, frame.name};
        thread.identity = thread_identify(thread.name, all.traits);

        if (all.thread_rule && !thread.identity.name)
            thread.identity.name = frame_rules[all.thread_rule - 1].thread;
        traits |= thread.identity.traits;
        /* Without ids, a pool is one name, and its size is lost. */
        gc_workers += thread.id >= 0 && thread.identity.gc_worker;
        compilers += thread.id >= 0 && (thread.identity.role == ROLE_C1 || thread.identity.role == ROLE_C2);
        info->jvm |= thread.identity.role != ROLE_APP && thread.identity.role != ROLE_STARTUP;
        ARRAY_PUSH(info->threads, thread);
    }
    info->has_threads = info->jvm && info->threads.count;
    if (gc_workers)
        facts_observe(&info->facts, FACT_GC_THREADS, FROM_STACKS, gc_workers);
    if (compilers)
        facts_observe(&info->facts, FACT_COMPILER_THREADS, FROM_STACKS, compilers);
    return traits;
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
static measure_id tell_measure(struct run_info *info, const struct scan *scan)
{
    double total = info->run->total;
    if (!info->jvm)
        return MEASURE_CPU;
    if (scan->class_leaves > 0.9 * total)
        return MEASURE_OTHER;
    info->parkedness = fmax(scan->parked / 0.4, scan->parked_in_vm / 0.05) / total;
    return info->parkedness > 1 ? MEASURE_WALL : MEASURE_CPU;
}

static void settle_header(struct run_info *info, const struct scan *scan,
                          const struct measure_options *options)
{
    enum { TOO_LARGE_FOR_SAMPLES = 1000 };
    struct run_header *header = &info->header;
    if (header->unit == UNIT_UNSTATED) {
        header->unit = header->interval_ms ? UNIT_SAMPLES : options->unit;
        info->quantum = header->unit == UNIT_SAMPLES ? 1 : info->quantum;
    }
    if (options->measure != MEASURE_UNSTATED && header->measure != MEASURE_STEPS)
        header->measure = options->measure;
    if (header->measure == MEASURE_UNSTATED)
        header->measure = header->unit == UNIT_BYTES ? MEASURE_OTHER : tell_measure(info, scan);
    if (header->unit == UNIT_UNSTATED) {
        bool whole = info->quantum == floor(info->quantum);
        header->unit = whole && info->quantum < TOO_LARGE_FOR_SAMPLES ? UNIT_SAMPLES : UNIT_PLAIN;
    }
    if (header->unit != UNIT_SAMPLES)
        header->interval_ms = 0;
    else if (!header->interval_ms)
        header->interval_ms = options->interval_ms[header->measure];
    if (header->jit == JIT_UNSTATED)
        header->jit = info->has_tiers ? JIT_C2 : JIT_ANY;
    info->has_tiers |= header->jit == JIT_C2;
}

void run_info_fill(struct run_info *info, const struct catalog *catalog,
                   const struct measure_options *options)
{
    const struct run *run = info->run;
    info->header = run->header;
    info->quantum = find_quantum(run);
    const struct scan *scan = scan_run(catalog, run);
    info->jvm = run->header.jit != JIT_UNSTATED || scan->jvm;
    info->has_tiers = scan->has_tiers;
    info->has_signatures = scan->has_signatures;
    list_native_wrappers(info, scan);
    uint32_t traits = identify_threads(info, catalog, scan);
    info->has_java = info->jvm && traits & TRAIT_JAVA;
    if (info->jvm)
        facts_observe_collector(&info->facts, FROM_STACKS, collector_of_traits(traits));
    settle_header(info, scan, options);
}

void run_info_free(struct run_info *info)
{

    free(info->threads.items);
    free(info->native_wrappers.items);
    facts_free(&info->facts);
}

const struct thread_info *run_info_thread(const struct run_info *info, uint32_t spelling)
{
    return bsearch(&spelling, info->threads.items, info->threads.count, sizeof *info->threads.items,
                   memory_compare_ids);
}

bool run_info_is_native_wrapper(const struct run_info *info, uint32_t spelling)
{
    return info->native_wrappers.count &&
           bsearch(&spelling, info->native_wrappers.items, info->native_wrappers.count, sizeof spelling,
                   memory_compare_ids);
}

enum unit run_info_unit(const struct run_info *info)
{
    return info->header.unit == UNIT_NS || info->header.interval_ms ? UNIT_MS : info->header.unit;
}

double run_info_scale(const struct run_info *info)
{
    if (info->header.unit == UNIT_NS)
        return 1e-6;
    return info->header.unit == UNIT_SAMPLES && info->header.interval_ms ? info->header.interval_ms : 1;
}
