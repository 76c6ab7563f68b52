#include "record/race.h"

#include "record/remedies.h"

static void add_runner(struct race *race, struct remedy *remedy, struct variant variant, size_t variable)
{
    ARRAY_PUSH(race->runners, (struct runner){remedy, variant, {.variable = variable}});
}

void race_open(struct race *race, struct rig *rig, const struct contender *as_is)
{
    *race = (struct race){rig};
    add_runner(race, NULL, remedy_apply(&(struct remedy){.name = "as is"}, as_is->variant, ""),
               as_is->variable);
}

void race_add(struct race *race, struct remedy *remedy, const char *archive)
{
    const struct runner *as_is = race->runners.items;
    add_runner(race, remedy, remedy_apply(remedy, &as_is->variant, archive), as_is->contender.variable);
}

void race_close(struct race *race)
{
    ARRAY_EACH (runner, race->runners) {
        variant_free(&runner->variant);
        facts_free(&runner->contender.facts);
    }
    free(race->runners.items);
}

size_t race_count(const struct race *race)
{
    size_t count = 0;
    ARRAY_EACH (runner, race->runners)
        count += !runner->is_out;
    return count;
}

static void fail(struct runner *runner, const char *why)
{
    runner->remedy->failure = memory_copy_string(why);
    runner->is_out = true;
}

static double unshared_classes(const struct facts *facts)
{
    return facts_value(facts, FACT_CLASSES_LOADED) - facts_value(facts, FACT_CLASSES_FROM_CDS);
}

/* A JVM that cannot use its archive just starts without it. */
static bool ignores_archive(const struct runner *runner, const struct facts *as_is)
{
    const double repeatable_share = 0.98; /* of the classes, from one start to the next */
    return remedy_costs(runner->remedy, COST_ARCHIVE) && unshared_classes(as_is) &&
           unshared_classes(&runner->contender.facts) >= repeatable_share * unshared_classes(as_is);
}

static void judge(struct runner *runner, const struct facts *as_is)
{
    const struct facts *facts = &runner->contender.facts;
    struct remedy *remedy = runner->remedy;
    remedy->ready = ready_compare(as_is, facts, (const struct side[MAX_SIDES]){0});
    remedy->starts = facts->starts.count;
    remedy->memory_before = facts_value(as_is, FACT_RESIDENT_BYTES);
    remedy->memory_after = facts_value(facts, FACT_RESIDENT_BYTES);
    if (ignores_archive(runner, as_is))
        fail(runner, "the JVM did not use the archive");
}

int race_run_round(struct race *race, enum round_kind kind, struct store *store, struct error *err)
{
    struct contender *field = memory_zeroed(race->runners.count, sizeof *field);
    size_t count = 0;
    ARRAY_EACH (runner, race->runners) {
        runner->contender.variant = &runner->variant;
        if (!runner->is_out)
            field[count++] = runner->contender;
    }
    double begin = now_ms();
    int outcome = round_run(round_after(race->rounds, kind, count), field, count, race->rig, store, err);
    if (outcome > 0) {
        race->rounds++;
        race->starts += count;
        race->start_ms = (now_ms() - begin) / (double)count;
    }
    const struct contender *next = field;
    ARRAY_EACH (runner, race->runners) {
        if (runner->is_out)
            continue;
        runner->contender = *next++;
        if (runner->remedy && outcome > 0)
            judge(runner, &race->runners.items->contender.facts);
        if (runner->remedy && runner->contender.has_failed && !race->rig->site.interruption &&
            kind != ROUND_PROFILED) {
            fail(runner, "the command did not get Ready with it");
            rig_forget_failure(race->rig);
            outcome = 0;
        }
    }
    free(field);
    return outcome;
}
