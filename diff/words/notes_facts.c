#include <math.h>

#include "diff/summary/scarcity.h"
#include "diff/words/figures.h"
#include "diff/words/notes.h"
#include "diff/words/setup_causes.h"
#include "diff/words/sides.h"

/* A few compilations are at level 2 in any start; a backlog shows in both their number and their share. */
static const double backlog_compilations = 50, backlog_share = 0.1;

/* Adds nothing unless the side shows the symptom. It continues a sentence. */
typedef void symptom(struct text *text, const struct facts *facts);

/* Say it of each side that shows it, and then what follows from it, if anything, once. */
static void diagnose(struct text *text, const struct result *result, symptom *describe, const char *advice)
{
    for (int side = 0; side < result->tree->sides; side++) {
        struct text found = {0};
        describe(&found, &result->sides[side].facts);
        if (found.data)
            text_printf(text, "On %s, %s. ", result->sides[side].label, found.data);
        free(found.data);
    }
    if (text->data && advice)
        text_put(text, advice);
    else if (text->data)
        text_truncate(text, text->length - 1);
}

static void describe_throttling(struct text *text, const struct facts *facts)
{
    double periods = facts_value(facts, FACT_PERIODS);
    if (!throttled_seconds_at_most(facts))
        return;
    text_printf(text, "the container was throttled for up to %s",
                amount(1000 * throttled_seconds_at_most(facts), UNIT_MS).text);
    if (periods)
        text_printf(text, ", in %s of its periods",
                    percent(facts_value(facts, FACT_THROTTLED_PERIODS), periods).text);
    if (facts_know(facts, FACT_LEAST_READY_SECONDS))
        text_printf(text, "; %s of CPU under a limit of %s needs about %s",
                    fact_figure(facts, FACT_CPU_SECONDS).text, fact_figure(facts, FACT_CPU_LIMIT).text,
                    fact_figure(facts, FACT_LEAST_READY_SECONDS).text);
}

static void throttled(struct text *text, const struct result *result)
{
    diagnose(text, result, describe_throttling, NULL);
}

static void describe_rivals(struct text *text, const struct facts *facts)
{
    if (machine_was_busy(facts))
        text_printf(text, "the main thread waited %s for a CPU, mostly because of other processes",
                    fact_figure(facts, FACT_MAIN_QUEUED_SECONDS).text);
}

static void busy_machine(struct text *text, const struct result *result)
{
    diagnose(text, result, describe_rivals,
             "The machine was busy, so these times are too long and uneven; record on a quiet one.");
}

static void describe_cpu_mismatch(struct text *text, const struct facts *facts)
{
    double limit = facts_value(facts, FACT_CPU_LIMIT), machine = facts_value(facts, FACT_MACHINE_CPUS),
           seen = facts_value(facts, FACT_CPUS_SEEN);
    bool limited = limit && (!machine || limit <= machine);
    double has = limited ? ceil(limit) : machine;
    const struct collector *collector = facts_collector(facts);
    bool workers_tell = collector && collector->worker_per_cpu;
    if (seen && has && (seen > has || (limited && seen <= has - 1)))
        text_printf(text, "the JVM sized itself for %s", counted(seen, "CPU").text);
    else if (!seen && has && workers_tell && facts_value(facts, FACT_GC_THREADS) > has)
        text_printf(text, "the JVM sized itself for %s",
                    counted(facts_value(facts, FACT_GC_THREADS), "GC thread").text);
    else
        return;
    text_printf(text, ", but %s %s", limited ? "its limit is" : "the machine has",
                counted(limited ? limit : machine, "CPU").text);
}

static void cpu_mismatch(struct text *text, const struct result *result)
{
    diagnose(
        text, result, describe_cpu_mismatch,
        "Check -XX:ActiveProcessorCount; and if the pod is resized in place, the JVM's pools do not follow.");
}

/*
 * C1 compiles at level 2, without the profiling of level 3, while over five methods wait for each C2 thread.
 * It also does for methods whose profiles an AOT cache holds, and where level 2 is the last.
 */
static void describe_c2_queue(struct text *text, const struct facts *facts)
{
    double hurried = facts_value(facts, FACT_LEVEL_2), all = hurried + facts_value(facts, FACT_LEVEL_3);
    struct setup setup = setup_of(facts);
    bool by_design = setup.cds == CDS_AOT || setup_flag(&setup, "-XX:TieredStopAtLevel=2");
    setup_free(&setup);
    if (!by_design && hurried >= backlog_compilations && hurried >= backlog_share * all)
        text_printf(text, "C2 fell behind: %s compilations were at level 2, %s of those at levels 2 and 3",
                    fact_figure(facts, FACT_LEVEL_2).text, percent(hurried, all).text);
}

static void c2_queue_full(struct text *text, const struct result *result)
{
    diagnose(text, result, describe_c2_queue, "Peak speed comes later.");
}

static void describe_code_cache(struct text *text, const struct facts *facts)
{
    if (facts_value(facts, FACT_CODE_CACHE_FULL))
        text_put(text, "the code cache was full, which stops compilation");
}

static void code_cache_full(struct text *text, const struct result *result)
{
    diagnose(text, result, describe_code_cache, "Raise -XX:ReservedCodeCacheSize.");
}

/* An ordinary startup reaches 30 to 60 in a second. */
static void describe_deoptimizations(struct text *text, const struct facts *facts)
{
    enum { BURST = 200 };
    struct name_count methods[FACTS_TOP], reasons[FACTS_TOP];
    if (facts_value(facts, FACT_DEOPTIMIZATION_PEAK) < BURST)
        return;
    text_printf(text, "there was a burst of %s deoptimisations in one second",
                fact_figure(facts, FACT_DEOPTIMIZATION_PEAK).text);
    if (facts_top(facts, &facts->deoptimized_methods, methods) &&
        facts_top(facts, &facts->deoptimization_reasons, reasons))
        text_printf(text, "; the commonest method is %s, and the commonest reason %s", methods->name,
                    reasons->name);
}

static void deoptimization_burst(struct text *text, const struct result *result)
{
    diagnose(text, result, describe_deoptimizations,
             "Compiled code met cases that it had not seen; make any warm-up resemble real traffic.");
}

static bool differs(const struct result *result, enum fact fact)
{
    const struct facts *before = &result->sides[BEFORE].facts, *after = &result_subject(result)->facts;
    return facts_know(before, fact) && facts_know(after, fact) &&
           strcmp(fact_figure(before, fact).text, fact_figure(after, fact).text) != 0;
}

static void add_change(struct text *text, const struct result *result, const char *opening, enum fact fact)
{
    text_printf(text, "%s from %s to %s", opening, fact_figure(&result->sides[BEFORE].facts, fact).text,
                fact_figure(&result->sides[AFTER].facts, fact).text);
}

static void cpus_changed(struct text *text, const struct result *result)
{
    if (differs(result, FACT_CPU_LIMIT))
        add_change(text, result, "The CPU limit changed", FACT_CPU_LIMIT);
    else if (differs(result, FACT_CPUS_SEEN))
        add_change(text, result, "The number of CPUs that the JVM saw changed", FACT_CPUS_SEEN);
    if (text->data)
        text_put(text, ".");
}

static void warmup_cost(struct text *text, const struct result *result)
{
    if (!differs(result, FACT_WARMUP_SECONDS))
        return;
    add_change(text, result, "Time spent warming up went", FACT_WARMUP_SECONDS);
    measure_id measure = result->measure;
    if (result->comparisons[measure].made)
        text_printf(text, ", and the profiled %s from %s to %s", result_noun(result, measure),
                    amount(result->comparisons[measure].whole[BEFORE], result_unit(result, measure)).text,
                    amount(result->comparisons[measure].whole[AFTER], result_unit(result, measure)).text);
    text_put(text, ".");
}

static void cut_short(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++)
        if (result->tree->cut_short[side])
            text_printf(text, "A recording of %s was cut short, so its figures are too low%s. ",
                        result->sides[side].label,
                        result->is_diff ? ", and what it has less of was not judged" : "");
    if (text->data)
        text_put(text, "Stop the JVM with SIGTERM and let it finish.");
}

static void jdk_sampler(struct text *text, const struct result *result)
{
    if (result->tree->form.profiler->sees_jvm_threads || !result_has(result, MEASURE_CPU))
        return;
    text_printf(text,
                "The profile is from %s, which cannot see JIT or GC threads and misses samples, so it is not "
                "the process's CPU time. async-profiler sees all of it.",
                result->tree->form.profiler->name);
}

static void truncated_stacks(struct text *text, const struct result *result)
{
    const char *remedy = result->tree->form.profiler->deeper_stacks;
    if (remedy && facts_value(&result_subject(result)->facts, FACT_TRUNCATED_SAMPLES))
        text_printf(
            text, "The JDK cut the outer frames from %s, which so lack their callers. Record with %s.",
            counted(facts_value(&result_subject(result)->facts, FACT_TRUNCATED_SAMPLES), "sample").text,
            remedy);
}

static void mixed_profilers(struct text *text, const struct result *result)
{
    if (!result->tree->runs_unused[BEFORE] && !result->tree->runs_unused[AFTER])
        return;
    text_put(text,
             result->tree->form.profiler == &profilers[PROFILER_JDK]
                 ? "Only one side has async-profiler's stacks, so the JDK's recordings were compared instead."
                 : "The stacks are async-profiler's; the JDK's recordings gave only facts.");
}

static void one_sided_ready(struct text *text, const struct result *result)
{
    bool before = facts_know(&result->sides[BEFORE].facts, FACT_READY_SECONDS);
    if (before != facts_know(&result_subject(result)->facts, FACT_READY_SECONDS))
        text_printf(text, "Only %s has a time to Ready, so it was not compared.",
                    result->sides[before ? BEFORE : AFTER].label);
}

static void paired_starts(struct text *text, const struct result *result)
{
    const struct ready_change *ready = &result->ready;
    const struct pairs *pairs = &ready->pairs;
    if (!pairs->count)
        return;
    text_printf(text, "%s changed by %s (%+.1f%%; 95%% interval %+.1f%% to %+.1f%%), over %s of starts%s.",
                timed_words(ready->of_load).heading,
                signed_amount(1000 * (ready->after - ready->before), UNIT_MS).text,
                100 * (ready->after / ready->before - 1), 100 * ready->low / ready->before,
                100 * ready->high / ready->before, counted((double)pairs->count, "pair").text,
                pairs->in_lockstep ? " in lockstep" : "");
    if (pairs->odd)
        text_printf(text, " %s lay far from the rest, and took no part.",
                    counted((double)pairs->odd, "pair").text);
    if (pairs->lockstep_hid_a_wait)
        text_put(text, " These ran alone, since the lockstep gave another answer: a wait beside the main "
                       "thread runs on during the other side's turns.");
}

const struct note_rule fact_rules[] = {
    {"cut-short", cut_short, true},
    {"busy-machine", busy_machine, true},
    {"setup-varies", note_setup_varies, true},
    {"setup-changed", note_setup_changed, true},
    {"classes-changed", note_classes_changed, true},
    {"paired-starts", paired_starts, true},
    {"jdk-sampler", jdk_sampler, true},
    {"throttled", throttled, true},
    {"cpu-mismatch", cpu_mismatch, true},
    {"code-cache-full", code_cache_full, true},
    {"warmup-cost", warmup_cost, true},
    {"cpus-changed", cpus_changed, false},
    {"c2-queue-full", c2_queue_full, false},
    {"deoptimization-burst", deoptimization_burst, false},
    {"truncated-stacks", truncated_stacks, false},
    {"mixed-profilers", mixed_profilers, false},
    {"one-sided-ready", one_sided_ready, false},
    {0},
};
