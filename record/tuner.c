#include "record/tuner.h"

#include <math.h>

#include "record/archive.h"
#include "record/race.h"
#include "record/remedies.h"

/* Without --budget: five minutes, or what so many starts take, which fewer could not decide. */
static const double usual_budget_ms = 5 * 60e3, least_starts = 36;

/* Of the budget. The rest is for the confirmation. */
static const double screening_share = 0.65;

/* A winner stays for three rounds, so that it can be ranked. Past the most, more starts sharpen little. */
enum { WINNING_ROUNDS = 3, MOST_ROUNDS = 24, LEAST_CONFIRMING_ROUNDS = 3 };

/* A remedy that hangs is given up after so many times a usual start, and this allowance. */
static const double hanging_factor = 10, hanging_allowance_ms = 30e3;

/* The winners together, those that keep peak speed, and the best alone in case the others clash. */
enum { MOST_FINALISTS = 3 };

static void announce(const struct tuner *tuner, const char *stage)
{
    double budget_ms = tuner->options.budget_ms;
    if (tuner->show_progress)
        tuner->show_progress(stage, budget_ms ? fmax(tuner->begin_ms + budget_ms - now_ms(), 0) : INFINITY);
}

static int run_alone(struct tuner *tuner, enum round_kind kind, struct store *store, struct error *err)
{
    int outcome = 0;
    while (!outcome)
        outcome = round_run((struct round){kind}, &tuner->as_is, 1, &tuner->rig, store, err);
    tuner->tuning.starts++;
    return outcome;
}

/* The profiled start also shows which variable reaches the JVM. */
static int survey_into(struct tuner *tuner, struct store *store, struct error *err)
{
    announce(tuner, "Looking at the start");
    if (run_alone(tuner, ROUND_TIMED, store, err) < 0)
        return -1;
    tuner->start_ms = now_ms() - tuner->begin_ms;
    if (run_alone(tuner, ROUND_PROFILED, store, err) > 0)
        return 0;
    return contender_variable(&tuner->as_is)
               ? -1
               : error_set(err,
                           "%s: the JVM left no recording; it must get _JAVA_OPTIONS from the environment "
                           "and exit on SIGTERM",
                           tuner->as_is.variant->label);
}

int tuner_survey(struct tuner *tuner, struct error *err)
{
    const struct experiment_options *options = &tuner->options;
    struct rig *rig = &tuner->rig;
    *rig = (struct rig){.jvm_patterns = options->jvm_patterns, .timeout_ms = options->timeout_ms};
    tuner->as_is = (struct contender){options->variants->items, OVERRIDING_VARIABLE};
    tuner->tuning.label = text_printable(tuner->as_is.variant->label);
    tuner->begin_ms = now_ms();
    if (rig_open(rig, options->recorder, err) < 0)
        return -1;
    tuner->survey = site_new_folder(&rig->site);
    struct store store;
    int status = store_open(&store, tuner->survey, options->variants, "tune", &rig->site, err) < 0
                     ? -1
                     : survey_into(tuner, &store, err);
    store_close(&store);
    return status;
}

static int train(struct tuner *tuner, struct error *err)
{
    struct tuning *tuning = &tuner->tuning;
    ARRAY_EACH (remedy, tuning->remedies) {
        if (!remedy_costs(remedy, COST_ARCHIVE))
            continue;
        announce(tuner, "Training an archive");
        tuner->archive = text_format("%s/app.%s", tuner->rig.site.folder,
                                     text_starts_with(remedy->flags.items[0], "-XX:AOT") ? "aot" : "jsa");
        tuning->starts += tuning->training.count;
        return archive_train(remedy, &tuning->training, &tuner->as_is, tuner->archive, &tuner->rig, err);
    }
    return 0;
}

/* Whether there is to be another round, within this share of the budget. */
static bool goes_on(const struct tuner *tuner, const struct race *race, double share, size_t least_rounds)
{
    size_t most = tuner->options.runs ? (size_t)tuner->options.runs : MOST_ROUNDS;
    double end_ms = now_ms() + race->start_ms * (double)race_count(race);
    return race_count(race) > 1 && race->rounds < most &&
           (race->rounds < least_rounds || end_ms <= tuner->begin_ms + share * tuner->options.budget_ms);
}

static void finish_race(struct tuner *tuner, struct race *race)
{
    tuner->tuning.starts += race->starts;
    if (race->rounds)
        tuner->tuning.seconds = facts_value(&race->runners.items->contender.facts, FACT_READY_SECONDS);
    race_close(race);
}

static bool is_settled(const struct remedy *remedy)
{
    return !remedy_has_hope(remedy) ||
           (remedy_verdict(remedy) == VERDICT_FASTER && remedy->starts >= WINNING_ROUNDS);
}

static int screen(struct tuner *tuner, struct error *err)
{
    struct race race;
    race_open(&race, &tuner->rig, &tuner->as_is);
    ARRAY_EACH (remedy, tuner->tuning.remedies)
        if (!remedy->failure)
            race_add(&race, remedy, tuner->archive);
    int outcome = 0;
    while (outcome >= 0 && goes_on(tuner, &race, screening_share, 1)) {
        char *stage = text_format("Round %zu, with %zu of %zu remedies", race.rounds + 1,
                                  race_count(&race) - 1, tuner->tuning.remedies.count);
        announce(tuner, stage);
        free(stage);
        outcome = race_run_round(&race, tuner->options.lockstep ? ROUND_LOCKSTEP : ROUND_TIMED, NULL, err);
        ARRAY_EACH (runner, race.runners)
            runner->is_out |= runner->remedy && is_settled(runner->remedy);
    }
    finish_race(tuner, &race);
    return outcome < 0 ? -1 : 0;
}

/* Of ranked remedies, the best winner of each kind. More CPUs are no flag, and stay by themselves. */
static struct remedy combine(const remedy_list *remedies, unsigned unwanted_costs)
{
    struct remedy combined = {REMEDY_COMBINED};
    struct text name = {0};
    unsigned kinds = 1U << REMEDY_CPUS | 1U << REMEDY_COMBINED;
    ARRAY_EACH (remedy, *remedies) {
        if (!remedy_wins(remedy) || remedy->costs & unwanted_costs || kinds >> remedy->kind & 1)
            continue;
        kinds |= 1U << remedy->kind;
        combined.costs |= remedy->costs;
        TEXT_PUT_ALL(&name, name.length ? " + " : "", remedy->name);
        ARRAY_EACH (flag, remedy->flags)
            ARRAY_PUSH(combined.flags, memory_copy_string(*flag));
    }
    combined.name = name.data;
    return combined;
}

/* Returns its place among the remedies, where it may be already; or -1 if it is empty. */
static int enter(remedy_list *remedies, struct remedy combined)
{
    int place = combined.name ? 0 : -1;
    while (place >= 0 && (size_t)place < remedies->count &&
           strcmp(remedies->items[place].name, combined.name) != 0)
        place++;
    if ((size_t)place == remedies->count)
        ARRAY_PUSH(*remedies, combined);
    else
        remedy_free(&combined);
    return place;
}

/* Where nothing has won, fresh starts may still prove the leader. */
static int find_leader(const remedy_list *remedies)
{
    ARRAY_EACH (remedy, *remedies)
        if (remedy->flags.count && remedy_change(remedy) < 0 && remedy_has_hope(remedy))
            return (int)(remedy - remedies->items);
    return -1;
}

static void open_final(struct race *race, struct tuner *tuner, const int finalists[MOST_FINALISTS])
{
    race_open(race, &tuner->rig, &tuner->as_is);
    ARRAY_EACH (remedy, tuner->tuning.remedies) {
        bool is_finalist = false;
        for (int i = 0; i < MOST_FINALISTS; i++)
            is_finalist |= finalists[i] == remedy - tuner->tuning.remedies.items;
        if (is_finalist && !remedy->failure)
            race_add(race, remedy, tuner->archive);
    }
}

static int open_store(struct store *store, const struct tuner *tuner, const struct race *race,
                      struct error *err)
{
    variant_list variants = {0};
    ARRAY_EACH (runner, race->runners)
        ARRAY_PUSH(variants, runner->variant);
    int status = store_open(store, tuner->options.into, &variants, "tune", &tuner->rig.site, err);
    free(variants.items);
    return status;
}

static bool is_clear(const struct race *race)
{
    ARRAY_EACH (runner, race->runners)
        if (runner->remedy && !stopping_judge(&runner->remedy->ready.pairs, &(limit_list){0}))
            return false;
    return true;
}

/* Returns 0 if a finalist failed, since the others' folders would then not pair up. */
static int run_final(struct tuner *tuner, struct race *race, struct store *store, struct error *err)
{
    while (goes_on(tuner, race, 1, LEAST_CONFIRMING_ROUNDS) && (tuner->options.runs || !is_clear(race))) {
        announce(tuner, "Confirming on fresh starts");
        if (race_run_round(race, ROUND_TIMED, store, err) < 0)
            return -1;
        ARRAY_EACH (runner, race->runners)
            if (runner->remedy && race->rounds)
                runner->remedy->is_confirmed = true;
        if (race_count(race) < race->runners.count)
            return 0;
    }
    size_t rounds = race->rounds + (store && race->rounds ? (size_t)tuner->options.profiles : 0);
    while (race->rounds < rounds)
        if (race_run_round(race, ROUND_PROFILED, store, err) < 0)
            return -1;
    return 1;
}

static int confirm(struct tuner *tuner, struct error *err)
{
    remedy_list *remedies = &tuner->tuning.remedies;
    tuning_rank(&tuner->tuning);
    int finalists[MOST_FINALISTS] = {find_leader(remedies)}, outcome = 0;
    finalists[1] = enter(remedies, combine(remedies, 0));
    finalists[2] = enter(remedies, combine(remedies, 1U << COST_PEAK_SPEED));
    while (!outcome) {
        struct race race;
        struct store store = {0};
        open_final(&race, tuner, finalists);
        outcome = tuner->options.into && open_store(&store, tuner, &race, err) < 0
                      ? -1
                      : run_final(tuner, &race, store.path ? &store : NULL, err);
        ARRAY_EACH (side, store.sides)
            if (!outcome)
                remove_tree(*side);
        store_close(&store);
        finish_race(tuner, &race);
    }
    return outcome < 0 ? -1 : 0;
}

static void name_archive(string_list *list, const char *path)
{
    ARRAY_EACH (item, *list) {
        char *filled = placeholder_fill(*item, ARCHIVE_PLACEHOLDER, path);
        free(*item);
        *item = filled;
    }
}

/* An archive that did not help is not kept, and the flags then name it as a manual would. */
static int keep_archive(struct tuner *tuner, struct error *err)
{
    struct tuning *tuning = &tuner->tuning;
    if (!tuner->archive)
        return 0;
    bool helps = false;
    ARRAY_EACH (remedy, tuning->remedies)
        helps |= remedy_costs(remedy, COST_ARCHIVE) &&
                 (remedy_wins(remedy) || remedy_verdict(remedy) == VERDICT_FASTER);
    char *stem = variant_file_name(tuner->as_is.variant);
    if (helps)
        tuning->archive =
            archive_keep(tuner->archive, tuner->options.into ? tuner->options.into : ".", stem, err);
    free(stem);
    const char *path = tuning->archive ? tuning->archive : basename(tuner->archive);
    ARRAY_EACH (remedy, tuning->remedies)
        name_archive(&remedy->flags, path);
    name_archive(&tuning->training, path);
    return helps && !tuning->archive ? -1 : 0;
}

int tuner_run(struct tuner *tuner, const struct facts *facts, struct error *err)
{
    struct tuning *tuning = &tuner->tuning;
    if (!tuner->options.budget_ms)
        tuner->options.budget_ms = fmax(usual_budget_ms, least_starts * tuner->start_ms);
    tuning->seconds = facts_value(facts, FACT_READY_SECONDS);
    remedies_choose(tuning, facts, tuner->as_is.variant);
    int status = train(tuner, err);
    tuner->rig.timeout_ms =
        fmin(tuner->rig.timeout_ms, hanging_factor * tuner->start_ms + hanging_allowance_ms);
    status = status < 0 || screen(tuner, err) < 0 ? -1 : confirm(tuner, err);
    tuning->was_cut_short = tuner->rig.site.interruption;
    tuning->took_ms = now_ms() - tuner->begin_ms;
    tuning_rank(tuning);
    if (status == 0 || tuning->was_cut_short)
        status = keep_archive(tuner, err) < 0 ? -1 : status;
    site_release_signals(&tuner->rig.site);
    return status;
}

void tuner_close(struct tuner *tuner)
{
    tuning_free(&tuner->tuning);
    facts_free(&tuner->as_is.facts);
    free(tuner->survey);
    free(tuner->archive);
    rig_close(&tuner->rig);
}
