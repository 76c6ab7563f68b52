#include "tree/plan.h"

#include <math.h>

#include "base/pipeline.h"
#include "tree/repeats.h"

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

static int settle_unit(struct plan *plan, measure_id measure, struct error *err)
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

static struct form common_form(const struct plan *plan, enum profiler_id profiler)
{
    struct presence threads = {0}, tiers = {0}, signatures = {0};
    struct form form = {.profiler = &profilers[profiler]};
    for (int i = 0; i < plan->sides * MOST_MEASURES; i++) {
        measure_id measure = i % MOST_MEASURES;
        if (measure == MEASURE_STEPS)
            continue;
        ARRAY_EACH (run, plan->columns[i / MOST_MEASURES][measure].runs) {
            if (run->header.derived)
                continue;
            form.jvm |= run->jvm;

            note_presence(&threads, run->has_threads);
            if (run->has_java)
                note_presence(&signatures, run->has_signatures);
            if (run->has_java && !measure_is_other(measure))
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

static void describe_measures(const struct plan *plan, const struct catalog *catalog, int side,
                              struct text *list)
{
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (plan->columns[side][measure].runs.count)
            text_printf(list, "%s%s", list->length ? " and " : "", catalog_measure(catalog, measure)->key);
}

bool plan_has_profile(const struct plan *plan, int side)
{
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (plan->columns[side][measure].runs.count)
            return true;
    return false;
}

static int require_common_measure(const struct plan *plan, const struct catalog *catalog,
                                  const struct side *sides, struct error *err)
{
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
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
    describe_measures(plan, catalog, BEFORE, &before);
    describe_measures(plan, catalog, AFTER, &after);
    error_set(
        err,
        "%s has %s and %s has %s, so there is nothing to compare; `jflame render` merges cpu with wall, "
        "and --kind corrects a wrong guess",
        sides[BEFORE].label, before.data, sides[AFTER].label, after.data);
    free(before.data);
    free(after.data);
    return -1;
}

/* A file of the side whose stacks come from the profiler; NULL if none does. */
static const char *find_stacks(const struct side *side, enum profiler_id profiler)
{
    for (size_t i = 0; i < side->recordings.count; i++)
        ARRAY_EACH (run, side->recordings.items[i]->runs)
            if (run->header.profiler == profiler && run->header.measure != MEASURE_STEPS)
                return side->recordings.items[i]->path;
    return NULL;
}

/* The first in the table that every side with stacks has. */
static int choose_profiler(const struct side *sides, int side_count, enum profiler_id *chosen,
                           struct error *err)
{
    const char *paths[MAX_SIDES] = {0};
    enum profiler_id last[MAX_SIDES] = {0};
    for (int side = 0; side < side_count; side++) {
        for (enum profiler_id profiler = 0; profiler < PROFILER_COUNT; profiler++) {
            const char *path = find_stacks(&sides[side], profiler);
            paths[side] = path ? path : paths[side];
            last[side] = path ? profiler : last[side];
        }
    }
    for (*chosen = 0; *chosen < PROFILER_COUNT; ++*chosen) {
        int side = 0;
        while (side < side_count && (!paths[side] || find_stacks(&sides[side], *chosen)))
            side++;
        if (side == side_count)
            return 0;
    }
    int weaker = last[AFTER] > last[BEFORE] ? AFTER : BEFORE;
    return error_set(
        err,
        "%s is from %s, which sees only a part of what the profiler of %s sees, so they cannot be "
        "compared; record both sides with one profiler",
        paths[weaker], profilers[last[weaker]].name, paths[!weaker]);
}

struct inspection {
    struct plan *plan;
    const struct catalog *catalog;
    const struct measure_options *options;
    ARRAY(struct run_info) runs;
    size_t first_of_after;
};

static void inspect_run(void *context, void *item)
{
    const struct inspection *inspection = context;
    run_info_fill(&inspection->runs.items[((struct range *)item)->first], inspection->catalog,
                  inspection->options);
}

static void file_run(struct plan *plan, int side, const struct run_info *info)
{
    facts_merge(&plan->facts[side], &info->facts);
    plan->cut_short[side] |= info->header.cut_short;
    ARRAY_PUSH(plan->columns[side][info->header.measure].runs, *info);
}

static int keep_repeats(struct plan *plan, int side, struct plan_column *column, struct error *err)
{
    const struct run_info *sum = repeats_find_sum(column->runs.items, column->runs.count);
    if (sum) {
        size_t place = (size_t)(sum - column->runs.items);
        plan->sums[side] = sum->recording;
        run_info_free(&column->runs.items[place]);
        memmove(&column->runs.items[place], sum + 1, (--column->runs.count - place) * sizeof *sum);
    }
    return repeats_require_one_event(column->runs.items, column->runs.count, err);
}

static void assign_side(struct inspection *inspection, int index, const struct side *side,
                        enum profiler_id profiler)
{
    for (size_t i = 0; i < side->recordings.count; i++) {
        const struct recording *recording = side->recordings.items[i];
        struct facts *facts = &inspection->plan->facts[index];
        /* Of nights that are pooled, only the last says how things were set up before the next. */
        if (i && side->batches.count && side->batches.items[i] != side->batches.items[i - 1]) {
            statements_free(&facts->statements);
            classes_free(&facts->classes);
        }
        facts_merge(facts, &recording->facts);
        ARRAY_EACH (run, recording->runs) {
            struct run_info info = {recording, run, side->batches.count ? side->batches.items[i] : 0};
            if (run->header.derived &&
                inspection->options->measure != MEASURE_UNSTATED) /* it is of no other kind */
                continue;
            if (run->header.profiler != profiler && run->header.measure != MEASURE_STEPS)
                inspection->plan->runs_unused[index]++;
            else
                ARRAY_PUSH(inspection->runs, info);
        }
    }
}

static int inspect_sides(struct plan *plan, const struct catalog *catalog, const struct side *sides,
                         const struct measure_options *options, enum profiler_id profiler, struct error *err)
{
    struct inspection inspection = {plan, catalog, options};
    for (int side = 0; side < plan->sides; side++) {
        assign_side(&inspection, side, &sides[side], profiler);
        inspection.first_of_after = side == BEFORE ? inspection.runs.count : inspection.first_of_after;
    }
    pipeline_run(&(struct pipeline){&inspection, sizeof(struct range), .work = inspect_run,
                                    .count = inspection.runs.count, .batch = 1},
                 catalog->cores);
    repeats_agree_on_wall(inspection.runs.items, inspection.runs.count, catalog, options);
    for (size_t i = 0; i < inspection.runs.count; i++)
        file_run(plan, i < inspection.first_of_after ? BEFORE : AFTER, &inspection.runs.items[i]);
    free(inspection.runs.items);
    for (int side = 0; side < plan->sides; side++) {
        facts_derive(&plan->facts[side]);
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
            if (plan->columns[side][measure].runs.count &&
                keep_repeats(plan, side, &plan->columns[side][measure], err) < 0)
                return -1;
        if (!plan_has_profile(plan, side) && !facts_know_any(&plan->facts[side]))
            return error_set(err, "%s: there is no profile in it; docs/inputs.md lists what jflame reads",
                             sides[side].label);
    }
    return 0;
}

int plan_make(struct plan *plan, const struct catalog *catalog, const struct side *sides, int side_count,
              const struct measure_options *options, struct error *err)
{
    *plan = (struct plan){.sides = side_count};
    enum profiler_id profiler;
    if (choose_profiler(sides, side_count, &profiler, err) < 0 ||
        inspect_sides(plan, catalog, sides, options, profiler, err) < 0)
        return -1;
    if (side_count > 1 && require_common_measure(plan, catalog, sides, err) < 0)
        return -1;
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (settle_unit(plan, measure, err) < 0)
            return -1;
    plan->form = common_form(plan, profiler);
    return 0;
}

void plan_free(struct plan *plan)
{
    matches_free(plan->matches);
    for (int side = 0; side < plan->sides; side++) {
        facts_free(&plan->facts[side]);
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
            ARRAY_EACH (run, plan->columns[side][measure].runs)
                run_info_free(run);
            free(plan->columns[side][measure].runs.items);
        }
    }
}
