#include "tree/plan.h"

#include <math.h>

#include "base/pipeline.h"

static const char *describe_unit(const struct run_info *info)
{
    static const char *const phrases[UNIT_COUNT] = {
        [UNIT_SAMPLES] = "samples of an unknown interval",
        [UNIT_MS] = "time",
        [UNIT_BYTES] = "bytes",
        [UNIT_PLAIN] = "something other than samples",
    };
    return phrases[run_info_unit(info)];
}

/* Two files on either side of the line between samples and plain counts still count the same thing. */
static int reconcile_unit(const struct run_info *first, const struct run_info *run, enum unit *unit,
                          struct error *err)
{
    enum unit a = run_info_unit(first), b = run_info_unit(run);
    bool unstated = (a == UNIT_SAMPLES || a == UNIT_PLAIN) && (b == UNIT_SAMPLES || b == UNIT_PLAIN);
    if (a != b && !(unstated && fabs(log10(first->quantum / run->quantum)) < 2.5))
        return error_set(
            err,
            "%s counts %s, but %s counts %s; say what they count with --interval or --unit, or leave one out",
            first->recording->path, describe_unit(first), run->recording->path, describe_unit(run));
    if (a != b)
        *unit = UNIT_PLAIN;
    return 0;
}

static int settle_unit(struct plan *plan, enum measure measure, struct error *err)
{
    const struct run_info *first = NULL;
    enum unit unit = UNIT_SAMPLES;
    for (int side = 0; side < plan->sides; side++) {
        ARRAY_EACH (run, plan->columns[side][measure].runs) {
            if (!first) {
                first = run;
                unit = run_info_unit(run);
            }
            if (reconcile_unit(first, run, &unit, err) < 0)
                return -1;
        }
    }
    for (int side = 0; side < plan->sides; side++)
        plan->columns[side][measure].unit = unit;
    return 0;
}

struct presence {
    bool with, without;
};

static void note_presence(struct presence *presence, bool present)
{
    *(present ? &presence->with : &presence->without) = true;
}

static struct form common_form(const struct plan *plan)
{
    struct presence threads = {0}, tiers = {0}, signatures = {0};
    struct form form = {0};
    for (int i = 0; i < plan->sides * MEASURE_COUNT; i++) {
        enum measure measure = i % MEASURE_COUNT;
        if (measure == MEASURE_STEPS)
            continue;
        ARRAY_EACH (run, plan->columns[i / MEASURE_COUNT][measure].runs) {
            form.jvm |= run->jvm;
            form.by_jdk |= run->header.by_jdk;
            note_presence(&threads, run->has_threads);
            if (run->has_java)
                note_presence(&signatures, run->has_signatures);
            if (run->has_java && measure != MEASURE_OTHER)
                note_presence(&tiers, run->has_tiers);
        }
    }
    form.threads = threads.with && !threads.without;
    form.tiers = tiers.with && !tiers.without;
    form.concessions = (threads.with && threads.without ? DROPPED_THREADS : 0) |
                       (tiers.with && tiers.without ? DROPPED_TIERS : 0) |
                       (signatures.with && signatures.without ? DROPPED_SIGNATURES : 0);
    if (form.jvm)
        form.names = form.concessions & DROPPED_SIGNATURES ? FORM_JVM_WITHOUT_SIGNATURES : FORM_JVM;
    return form;
}

static void describe_measures(const struct plan *plan, int side, struct text *list)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (plan->columns[side][measure].runs.count)
            text_printf(list, "%s%s", list->length ? " and " : "", measure_keys[measure]);
}

bool plan_has_profile(const struct plan *plan, int side)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (plan->columns[side][measure].runs.count)
            return true;
    return false;
}

static int require_common_measure(const struct plan *plan, const struct side *sides, struct error *err)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (plan->columns[BEFORE][measure].runs.count && plan->columns[AFTER][measure].runs.count)
            return 0;
    bool ready_is_known = facts_know(&plan->facts[BEFORE], FACT_READY_SECONDS) &&
                          facts_know(&plan->facts[AFTER], FACT_READY_SECONDS);
    bool profiled[] = {plan_has_profile(plan, BEFORE), plan_has_profile(plan, AFTER)};
    if (profiled[BEFORE] != profiled[AFTER] && !ready_is_known)
        return error_set(err,
                         "%s: there are facts in it but no profile, so there is nothing to compare; add its "
                         "profile, or the time to Ready of both sides",
                         sides[profiled[BEFORE] ? AFTER : BEFORE].label);
    if (!profiled[BEFORE] || !profiled[AFTER])
        return 0;
    struct text before = {0}, after = {0};
    describe_measures(plan, BEFORE, &before);
    describe_measures(plan, AFTER, &after);
    error_set(
        err,
        "%s has %s and %s has %s, so there is nothing to compare; `jflame render` merges cpu with wall, "
        "and --kind corrects a wrong guess",
        sides[BEFORE].label, before.data, sides[AFTER].label, after.data);
    free(before.data);
    free(after.data);
    return -1;
}

/* A file of the side whose stacks come from the JDK's recorder, or another profiler; NULL if none does. */
static const char *find_stacks(const struct side *side, bool by_jdk)
{
    for (size_t i = 0; i < side->recordings.count; i++)
        ARRAY_EACH (run, side->recordings.items[i]->runs)
            if (run->header.by_jdk == by_jdk && run->header.measure != MEASURE_STEPS)
                return side->recordings.items[i]->path;
    return NULL;
}

/* The JDK's stacks are used only where a side has no others, and then on both sides. */
static int choose_profiler(const struct side *sides, int side_count, bool *by_jdk, struct error *err)
{
    const char *only_jdk = NULL, *only_other = NULL;
    for (int side = 0; side < side_count; side++) {
        const char *jdk = find_stacks(&sides[side], true), *other = find_stacks(&sides[side], false);
        only_jdk = jdk && !other ? jdk : only_jdk;
        only_other = other && !jdk ? other : only_other;
    }
    *by_jdk = only_jdk;
    if (only_jdk && only_other)
        return error_set(
            err,
            "%s is from the JDK's sampler, which sees only a part of what the profiler of %s sees, so "
            "they cannot be compared; record both sides with one profiler",
            only_jdk, only_other);
    return 0;
}

/* A run to inspect, and then what was found. */
struct assignment {
    int side;
    struct run_info info;
};

struct inspection {
    struct plan *plan;
    const struct catalog *catalog;
    const struct measure_options *options;
    ARRAY(struct assignment) assignments;
};

static void inspect_run(void *context, void *item)
{
    const struct inspection *inspection = context;
    run_info_fill(&inspection->assignments.items[((struct range *)item)->first].info, inspection->catalog,
                  inspection->options);
}

static bool file_run(void *context, void *item)
{
    const struct inspection *inspection = context;
    const struct assignment *done = &inspection->assignments.items[((struct range *)item)->first];
    struct plan *plan = inspection->plan;
    facts_merge(&plan->facts[done->side], &done->info.facts);
    plan->cut_short[done->side] |= done->info.header.cut_short;
    ARRAY_PUSH(plan->columns[done->side][done->info.header.measure].runs, done->info);
    return true;
}

static void assign_side(struct inspection *inspection, int index, const struct side *side, bool by_jdk)
{
    for (size_t i = 0; i < side->recordings.count; i++) {
        const struct recording *recording = side->recordings.items[i];
        facts_merge(&inspection->plan->facts[index], &recording->facts);
        ARRAY_EACH (run, recording->runs) {
            struct run_info info = {recording, run, side->batches.count ? side->batches.items[i] : 0};
            if (run->header.by_jdk != by_jdk && run->header.measure != MEASURE_STEPS)
                inspection->plan->runs_unused[index]++;
            else
                ARRAY_PUSH(inspection->assignments, (struct assignment){index, info});
        }
    }
}

static int inspect_sides(struct plan *plan, const struct catalog *catalog, const struct side *sides,
                         const struct measure_options *options, bool by_jdk, struct error *err)
{
    struct inspection inspection = {plan, catalog, options};
    for (int side = 0; side < plan->sides; side++)
        assign_side(&inspection, side, &sides[side], by_jdk);
    pipeline_run(&(struct pipeline){&inspection, sizeof(struct range), .work = inspect_run,
                                    .commit = file_run, .count = inspection.assignments.count, .batch = 1},
                 options->cores);
    free(inspection.assignments.items);
    for (int side = 0; side < plan->sides; side++) {
        facts_derive(&plan->facts[side]);
        if (!plan_has_profile(plan, side) && !facts_know_any(&plan->facts[side]))
            return error_set(
                err,
                "%s: there is no profile in it; jflame reads collapsed stacks, JFR, async-profiler's "
                "HTML and Spring's startup steps",
                sides[side].label);
    }
    return 0;
}

int plan_make(struct plan *plan, const struct catalog *catalog, const struct side *sides, int side_count,
              const struct measure_options *options, struct error *err)
{
    *plan = (struct plan){.sides = side_count};
    bool by_jdk;
    if (choose_profiler(sides, side_count, &by_jdk, err) < 0 ||
        inspect_sides(plan, catalog, sides, options, by_jdk, err) < 0)
        return -1;
    if (side_count > 1 && require_common_measure(plan, sides, err) < 0)
        return -1;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (settle_unit(plan, measure, err) < 0)
            return -1;
    plan->form = common_form(plan);
    return 0;
}

void plan_free(struct plan *plan)
{
    for (int side = 0; side < plan->sides; side++) {
        facts_free(&plan->facts[side]);
        for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
            ARRAY_EACH (run, plan->columns[side][measure].runs)
                run_info_free(run);
            free(plan->columns[side][measure].runs.items);
        }
    }
}
