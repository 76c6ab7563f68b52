#include "diff/study.h"

#include "diff/judge/on_path.h"
#include "diff/match/matches.h"
#include "diff/words/findings.h"
#include "diff/words/headline.h"
#include "diff/words/limits.h"
#include "diff/words/notes.h"

/* The path is what users wait for, and failing that wall time, unless every thread was idle. */
static measure_id default_measure(const struct tree *tree, const struct side_summary *subject)
{
    measure_id fallback = MEASURE_UNSTATED;
    for (measure_id rank = 0; rank < MOST_MEASURES; rank++) {
        measure_id measure = measure_by_rank(rank);
        if (!every_side_has(tree, measure))
            continue;
        if (subject->measures[measure].shown > 0)
            return measure;
        fallback = fallback == MEASURE_UNSTATED ? measure : fallback;
    }
    return fallback == MEASURE_UNSTATED ? MEASURE_CPU : fallback;
}

/* `blocked` is the limit that could not be judged, if any. */
static void add_words(struct result *result, const struct limit_outcome *blocked)
{
    ARRAY_EACH (finding, result->findings)
        word_finding(result, finding);
    ARRAY_EACH (outcome, result->limits)
        outcome->text = word_outcome(result, outcome);
    result->limit_error = blocked->obstacle ? word_obstacle(blocked) : NULL;
    result->rest = word_rest(result);
    result->headline = word_headline(result);
    result->notes = word_notes(result);
}

/* Each stage sees only what earlier ones returned. `only` is the one measure to judge, if stated. */
static struct result conclude(const struct tree *tree, const struct side *sides,
                              const struct result_options *options, measure_id only, struct fitness fitness)
{
    struct side_summary summaries[MAX_SIDES] = {0};
    summarize_sides(summaries, tree, sides);
    bool is_diff = tree->sides > 1, judges_all = only == MEASURE_UNSTATED;
    measure_id usual = judges_all ? default_measure(tree, &summaries[tree->sides - 1]) : only;

    struct comparison comparisons[MOST_MEASURES] = {0};
    struct ready_change ready = {0};
    struct decision decision = {VERDICT_NONE, usual};
    struct limit_outcomes limits = {0};
    if (is_diff) {
        finding_list findings = {0};
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
            if (every_side_has(tree, measure) && (judges_all || measure == only))
                comparisons[measure] = compare_measure(tree, measure, options->normalize, &findings);
        if (comparisons[MEASURE_PATH].made)
            place_findings(tree, &findings);
        if (judges_all && !options->skips_start)
            ready = ready_compare(&tree->facts[BEFORE], &tree->facts[AFTER], sides);
        decision = decide_verdict(tree, findings, &ready, &fitness, usual);
        limits = judge_limits(&options->limits,
                              &(struct limit_evidence){tree, comparisons, &ready, &decision, &fitness});
    }

    struct result result = {
        .tree = tree,
        .is_diff = is_diff,
        .normalized = options->normalize,
        .measure = decision.measure,
        .verdict = decision.verdict,
        .ready = ready,
        .fitness = fitness,
        .findings = decision.findings,
        .repeats = decision.repeats,
        .starvation = find_starvation(summaries, &comparisons[MEASURE_CPU], &decision),
        .setup = setup_compare(&tree->facts[BEFORE], &tree->facts[tree->sides - 1]),

        .limits = limits.judged,
        .standing = limits.worst,
    };
    result.sources = sources_of(tree, &result.setup.before, &result.setup.after);
    memcpy(result.sides, summaries, sizeof summaries);
    memcpy(result.comparisons, comparisons, sizeof comparisons);
    add_words(&result, &limits.blocked);
    return result;
}

int study_grow(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
               struct study_options options, struct error *err)
{
    tree_free(&study->tree);
    plan_free(&study->plan);
    study->tree = (struct tree){0};
    if (plan_make(&study->plan, catalog, sides, side_count, options.measures, err) < 0)
        return -1;
    return tree_build(&study->tree, catalog, &study->plan, options.build, err);
}

/* Only a tree shows which runs are odd and which names changed, so where there are any it is built again. */
static int refine_tree(struct study *study, struct catalog *catalog, const struct side *sides,
                       struct study_options options, struct error *err)
{
    struct fitness *fitness = &study->result.fitness;
    int status = fitness_check_profiles(fitness, &study->plan, &study->tree, err);
    struct side kept[] = {fitness_keep(fitness, &sides[BEFORE]), fitness_keep(fitness, &sides[AFTER])};
    if (status == 0 && fitness->odd.count)
        status = study_grow(study, catalog, kept, MAX_SIDES, options, err);
    if (status == 0 && !catalog->options->exact && (study->plan.matches = find_matches(&study->tree))) {
        tree_free(&study->tree);
        status = tree_build(&study->tree, catalog, &study->plan, options.build, err);
    }
    if (status == 0)
        fitness_check_rest(fitness, &study->tree, kept);
    side_free(&kept[BEFORE]);
    side_free(&kept[AFTER]);
    return status;
}

static int study_once(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
                      struct study_options options, struct fitness fitness, struct error *err)
{
    *study = (struct study){.result.fitness = fitness};
    if (study_grow(study, catalog, sides, side_count, options, err) < 0 ||
        (side_count > 1 && refine_tree(study, catalog, sides, options, err) < 0))
        return -1;
    const char *key = options.result->measure;
    measure_id only = key ? measures_find(&catalog->measures, key) : MEASURE_UNSTATED;
    if (key && (only == MEASURE_UNSTATED || !every_side_has(&study->tree, only)))
        return error_set(
            err, "--measure %s: %s %s profile; leave the option out, or correct a wrong guess with --kind",
            key, side_count > 1 ? "a side has no" : "there is no", key);
    study->result = conclude(&study->tree, sides, options.result, only, study->result.fitness);
    ARRAY_EACH (limit, options.result->limits)
        if (pattern_list_check(&limit->frames, err) < 0)
            return -1;
    return 0;
}

static bool shows_regression(const struct result *result, enum limit_standing least)
{
    return result->limits.count ? result->standing >= least : result->verdict == VERDICT_SLOWER;
}

/* Leaving a suspect run out for good would invent changes, so it only casts doubt on a pass that needs it. */
int study_run(struct study *study, struct catalog *catalog, const struct side *sides, int side_count,
              struct study_options options, struct error *err)
{
    int status = study_once(study, catalog, sides, side_count, options, (struct fitness){0}, err);
    if (status < 0 || !study->result.fitness.suspect.recording ||
        shows_regression(&study->result, LIMIT_IN_DOUBT))
        return status;
    struct study without;
    struct error ignored;
    bool hinges = study_once(&without, catalog, sides, side_count, options,
                             (struct fitness){.leaves_out_suspects = true}, &ignored) == 0 &&
                  shows_regression(&without.result, LIMIT_EXCEEDED);
    study_free(&without);
    if (!hinges)
        return 0;
    study_free(study);
    return study_once(study, catalog, sides, side_count, options, (struct fitness){.flaw = FLAW_HINGES}, err);
}

void study_free(struct study *study)
{
    result_free(&study->result);
    tree_free(&study->tree);
    plan_free(&study->plan);
}
