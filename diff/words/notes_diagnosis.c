#include "diff/words/figures.h"
#include "diff/words/notes.h"

/* With fewer samples in all runs, a share is mostly chance. A split in two tiers needs fewer. */
enum { ENOUGH_SAMPLES = 50, ENOUGH_JAVA_SAMPLES = 30 };

/* cpu and wall come from different runs, so time awake must exceed CPU time by more than runs differ. */
static const double starved_factor = 1.5;

/* Every start compiles and loads classes; from this share on, a remedy would be felt. */
static const double heavy_share = 0.3;

/* Advice on less of the busy time than this is not worth a restart, unless one harmless flag does it. */
static const double worthwhile_share = 0.05, one_flag_share = 0.015;

/* What a note means by "mostly", or names as the cause. */
static const double majority = 0.5;

/* The subject's cpu, or else its wall, if it has enough samples to support a share. */
static const struct measure_summary *evidence(const struct result *result)
{
    for (measure_id measure = MEASURE_CPU; measure <= MEASURE_WALL; measure++) {
        const struct measure_summary *summary = &result_subject(result)->measures[measure];
        if (summary->runs &&
            summary_all_busy(summary) * (double)summary->runs >= ENOUGH_SAMPLES * summary->quantum)
            return summary;
    }
    return NULL;
}

static const char *evidence_noun(const struct result *result)
{
    if (!result->tree->form.profiler->sees_jvm_threads)
        return "the samples";
    return evidence(result) == &result_subject(result)->measures[MEASURE_CPU] ? "the CPU"
                                                                              : "the threads' busy time";
}

/* Of the time to Ready. */
static const double least_starved_share = 0.2;

static void starved(struct text *text, const struct result *result)
{
    if (!result_knows_runnable(result, result->is_diff ? AFTER : BEFORE) || result->starvation.found)
        return;
    const struct measure_summary *measures = result_subject(result)->measures;
    double awake = summary_awake(&measures[MEASURE_WALL], ROLE_STARTUP),
           ran = measures[MEASURE_CPU].roles[ROLE_STARTUP];
    if (measures[MEASURE_PATH].runs) { /* of which a short stretch may be starved to no great effect */
        ran = measures[MEASURE_PATH].states[ROLE_STARTUP][STATE_RUNNING];
        awake = summary_awake(&measures[MEASURE_PATH], ROLE_STARTUP);
    }
    if (ran && awake > starved_factor * ran &&
        awake - ran >= least_starved_share * measures[MEASURE_PATH].total)
        text_printf(
            text,
            "The startup thread is starved of CPU: it is runnable for %s and runs for %s. Give the pod more "
            "CPU while it starts.",
            amount(awake, UNIT_MS).text, amount(ran, UNIT_MS).text);
}

static void jit_heavy(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = evidence(result);
    if (!summary)
        return;
    double all = summary_all_busy(summary), jit = summary_compilers(summary);
    if (jit < heavy_share * all)
        return;
    text_printf(text, "The JIT takes %s of %s (C2 %s, C1 %s). ", percent(jit, all).text,
                evidence_noun(result), percent(summary_busy(summary, ROLE_C2), all).text,
                percent(summary_busy(summary, ROLE_C1), all).text);
    text_put(text,
             summary_busy(summary, ROLE_C2)
                 ? "Allow more CPU during startup, or trade peak speed for it with -XX:TieredStopAtLevel=1."
                 : "Allow more CPU during startup.");
}

/* A change of collector has a note of its own. */
static void fallback_collector(struct text *text, const struct result *result)
{
    const struct collector *before = facts_collector(&result->sides[BEFORE].facts),
                           *collector = facts_collector(&result_subject(result)->facts);
    if (collector_is_fallback(collector) && (!before || before == collector))
        text_printf(text,
                    "The collector is %s, which the JVM picks %s. If that was not meant, raise the limits or "
                    "pass %s.",
                    collector->name, collector->picked_when, collector->way_out);
}

static bool gc_grew(const struct result *result)
{
    ARRAY_EACH (finding, result->findings)
        if (finding->explained > 0 &&
            (finding->role == ROLE_GC || (finding->kind == FINDING_ACTIVITY && finding->id == ACTIVITY_GC)))
            return true;
    return false;
}

static bool metaspace_causes_gc(const struct measure_summary *summary)
{
    return summary->metaspace_gc > majority * summary_busy(summary, ROLE_GC) &&
           summary->metaspace_gc > one_flag_share * summary_all_busy(summary);
}

static void gc_metaspace(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = evidence(result);
    if (summary && metaspace_causes_gc(summary))
        text_printf(
            text,
            "GC takes %s of %s, and Metaspace growth causes %s of that. A larger heap will not help; try "
            "-XX:MetaspaceSize=128m.",
            percent(summary_busy(summary, ROLE_GC), summary_all_busy(summary)).text, evidence_noun(result),
            percent(summary->metaspace_gc, summary_busy(summary, ROLE_GC)).text);
}

static void add_heap_advice(struct text *text, const struct result *result, double least_share)
{
    const struct measure_summary *summary = evidence(result);
    if (!summary || metaspace_causes_gc(summary))
        return;
    double all = summary_all_busy(summary);
    if (summary_busy(summary, ROLE_GC) >= least_share * all)
        text_printf(text,
                    "GC takes %s of %s. The heap may be too small: try a larger -Xms and -Xmx, or "
                    "-XX:MaxRAMPercentage.",
                    percent(summary_busy(summary, ROLE_GC), all).text, evidence_noun(result));
}

static void gc_explains_finding(struct text *text, const struct result *result)
{
    if (gc_grew(result))
        add_heap_advice(text, result, 0);
}

static void gc_heavy(struct text *text, const struct result *result)
{
    if (!gc_grew(result))
        add_heap_advice(text, result, worthwhile_share);
}

static void class_loading(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = evidence(result);
    if (!summary)
        return;
    double loading = summary->startup_activities[ACTIVITY_CLASS_LOADING] +
                     summary->startup_activities[ACTIVITY_VERIFICATION];
    if (loading >= heavy_share * summary_busy(summary, ROLE_STARTUP) &&
        loading >= worthwhile_share * summary_all_busy(summary))
        text_printf(text,
                    "Loading and verifying classes takes %s of the startup thread's time. Try CDS "
                    "(-XX:ArchiveClassesAtExit, then -XX:SharedArchiveFile) or, from JDK 24, the AOT cache.",
                    percent(loading, summary_busy(summary, ROLE_STARTUP)).text);
}

static void mostly_interpreted(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = evidence(result);
    if (summary && summary->java * (double)summary->runs >= ENOUGH_JAVA_SAMPLES * summary->quantum &&
        summary->tiers[TIER_INTERPRETED] > majority * summary->java)
        text_printf(
            text,
            "%s of Java samples are interpreted, so the JVM is not yet warm. Send warm-up requests before "
            "it reports Ready.",
            percent(summary->tiers[TIER_INTERPRETED], summary->java).text);
}

const struct note_rule diagnosis_rules[] = {
    {"starved", starved, true},
    {"gc-heavy", gc_explains_finding, true},
    {"jit-heavy", jit_heavy, false},
    {"serial-collector", fallback_collector, false},
    {"gc-metaspace", gc_metaspace, false},
    {"gc-heavy", gc_heavy, false},
    {"class-loading", class_loading, false},
    {"mostly-interpreted", mostly_interpreted, false},
    {0},
};
