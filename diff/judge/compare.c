#include "diff/judge/compare.h"

#include <float.h>
#include <math.h>

#include "diff/judge/blame.h"
#include "diff/judge/moves.h"
#include "diff/judge/on_path.h"
#include "diff/judge/totals.h"

/* A group's whole figures may stand for a finding if they show about as much change as it explains. */
static const double agreeing_share = 0.8;

/*
 * A finding may claim less than its anchor showed, but what is left below this share of the least effect has
 * cancelled out.
 */
static const double surviving_share = 0.5;

/* Scores that differ by less than this share differ only by the order of their sums. */
static const double tie_share = 1e-9;

/* More than anyone reads; each costs a pass over all the leaves. */
enum { MOST_LOCAL_FINDINGS = 24 };

/* Standard errors that a difference of means must exceed: p = 0.002. */
static const double mean_threshold = 3.1;

/* Of the log odds of being interpreted, between runs of one build. */
static const double prior_deviation_of_warmth = 0.2;

/* Of the log of time awake over time running, between runs of one build. */
static const double prior_deviation_of_starvation = 0.08;

struct judge {
    struct trial *trial;
    struct scores scores;
    double *whole_table; /* before any leaf was claimed */
    finding_list *findings;
    size_t first_finding;
    uint8_t next_owner;
};

static bool is_significant(struct mean_test test)
{
    return fabs(test.difference) > mean_threshold * test.error;
}

/* A group shows the figures of the side's tables, unless other findings took the change that those hold. */
static void measure_finding(const struct judge *judge, const double *whole_row, struct finding *finding)
{
    const struct trial *trial = judge->trial;
    double *row = trial_weigh(trial, finding->owner);
    finding->explained = trial_change(trial, row);
    double whole = whole_row ? trial_change(trial, whole_row) : 0;
    /* On the path the findings add up, so each shows only its own part. */
    bool agrees =
        finding->explained &&
        (trial->measure != MEASURE_PATH || fabs(whole - finding->explained) < trial->least_effect / 2) &&
        whole / finding->explained > agreeing_share;
    if (whole_row)
        finding->partial = !agrees;
    set_figures(trial, agrees && trial->measure != MEASURE_PATH ? whole_row : row, finding);
    free(row);
}

static const double *whole_row_of(const struct judge *judge, const struct finding *finding)
{
    static const size_t firsts[] = {0, FIRST_ACTIVITY_FEATURE, FIRST_TIER_FEATURE};
    if (finding->kind == FINDING_FRAME)
        return NULL;
    return judge->whole_table + (firsts[finding->kind] + finding->id) * judge->trial->design.runs;
}

static struct finding new_finding(struct judge *judge, enum finding_kind kind)
{
    return (struct finding){.kind = kind,
                            .measure = judge->trial->measure,
                            .role = ROLE_COUNT,
                            .owner = judge->next_owner++,
                            .time_in = INTERN_NONE};
}

/*
 * The JVM falls back to another collector on one CPU, where the JIT and the collector get less done before
 * the recording ends. That side then uses less CPU and starts later, so from CPU alone, less background work
 * on it is no improvement.
 */
static bool is_small_machine_doing_less(const struct trial *trial, int sign)
{
    const struct collector *smaller = facts_collector(&trial->tree->facts[sign > 0 ? BEFORE : AFTER]);
    const struct collector *larger = facts_collector(&trial->tree->facts[sign > 0 ? AFTER : BEFORE]);
    return trial->measure == MEASURE_CPU && collector_is_fallback(smaller) && larger &&
           !collector_is_fallback(larger);
}

static bool is_gc(const struct finding *finding)
{
    return finding->kind == FINDING_ROLE ? finding->id == ROLE_GC
                                         : finding->kind == FINDING_ACTIVITY && finding->id == ACTIVITY_GC;
}

/* The collector's threads and the stalls that it causes in others are one cause. */
static bool is_same_cause(const struct finding *a, const struct finding *b)
{
    return (a->kind == b->kind && a->id == b->id && a->role == b->role) || (is_gc(a) && is_gc(b));
}

static void keep_finding(struct judge *judge, struct finding finding)
{
    for (size_t i = judge->first_finding; i < judge->findings->count; i++) {
        struct finding *known = &judge->findings->items[i];
        if (is_same_cause(known, &finding)) {
            trial_claim_all(judge->trial, finding.owner, known->owner);
            measure_finding(judge, whole_row_of(judge, known), known);
            known->time_in = INTERN_NONE;
            finding_free(&finding);
            return;
        }
    }
    ARRAY_PUSH(*judge->findings, finding);
}

static const char *feature_text(const struct trial *trial, uint32_t feature)
{
    return feature < FIRST_FRAME_FEATURE
               ? ""
               : catalog_text(trial->tree->catalog, trial->features.items[feature].id);
}

/* Ties go by name, since ids depend on the order of lines. */
static int find_anchor(const struct judge *judge)
{
    const struct score *scores = judge->scores.of;
    int best = -1;
    for (int f = 0; f < (int)judge->trial->features.count; f++) {
        if (!scores[f].significant)
            continue;
        double lead = best < 0 ? 1 : scores[f].value / scores[best].value - 1;
        if (lead > tie_share || (lead > -tie_share &&
                                 strcmp(feature_text(judge->trial, f), feature_text(judge->trial, best)) < 0))
            best = f;
    }
    return best;
}

/* Without `moves`, no frame is taken for moved work. */
static void name_anchors(struct judge *judge, struct moves *moves)
{
    for (int anchor; judge->next_owner < OWNER_FIRST_FINDING + MOST_LOCAL_FINDINGS &&
                     (anchor = find_anchor(judge)) >= 0;) {
        if (moves && anchor >= FIRST_FRAME_FEATURE && moves_explain(moves, &judge->scores, (uint32_t)anchor))
            continue;
        struct finding finding = new_finding(judge, FINDING_FRAME);
        int sign = judge->scores.of[anchor].sign;
        blame(judge->trial, &judge->scores, (uint32_t)anchor, &finding);
        scores_remove(&judge->scores, finding.owner);
        measure_finding(judge, whole_row_of(judge, &finding), &finding);
        if (finding.role > ROLE_APP && is_small_machine_doing_less(judge->trial, sign))
            finding_free(&finding);
        else
            keep_finding(judge, finding);
    }
}

/* Returns the name of the first frame that work moved to or from, or INTERN_NONE. */
static uint32_t find_local_changes(struct judge *judge)
{
    struct moves moves = moves_new(judge->trial);
    name_anchors(judge, &moves);
    if (moves.example != INTERN_NONE) {
        moves_test_rest(&moves, &judge->scores);
        name_anchors(judge, NULL);
        scores_take_back(&judge->scores, OWNER_MOVED);
    }
    moves_free(&moves);
    return moves.example;
}

/* Work takes the same CPU on any thread, so only what is left of a growth on one and a shrinkage on another
 * counts. */
static void net_handed_over_work(struct judge *judge, struct comparison *comparison)
{
    struct finding *first = judge->findings->items + judge->first_finding,
                   *end = judge->findings->items + judge->findings->count;
    for (struct finding *grew = first; grew < end; grew++) {
        for (struct finding *shrank = first; shrank < end; shrank++) {
            if (grew->explained <= 0 || !findings_are_one_move(grew, shrank))
                continue;
            comparison->handed_over.name = grew->id;
            comparison->handed_over.to = grew->role;
            struct finding *larger = grew->explained > -shrank->explained ? grew : shrank,
                           *smaller = larger == grew ? shrank : grew;
            trial_claim_all(judge->trial, smaller->owner, larger->owner);
            measure_finding(judge, NULL, larger);
            smaller->explained = 0;
            if (larger->low * larger->high <= 0)
                larger->explained = 0;
        }
    }
}

/* Two parts of one cause may have cancelled out, or a gap in the path taken the place of work. */
static void drop_cancelled_findings(struct judge *judge)
{
    size_t kept = judge->first_finding;
    for (size_t i = kept; i < judge->findings->count; i++) {
        struct finding *finding = &judge->findings->items[i];
        if (fabs(finding->explained) < surviving_share * judge->trial->least_effect ||
            (finding->measure == MEASURE_PATH && is_lost_trail(judge->trial, finding)))
            finding_free(finding);
        else
            judge->findings->items[kept++] = *finding;
    }
    judge->findings->count = kept;
}

static double tiered_weight(const double *table, size_t runs, size_t run, enum tier first, enum tier end)
{
    double sum = 0;
    for (enum tier tier = first; tier < end; tier++)
        sum += table[(FIRST_TIER_FEATURE + tier) * runs + run];
    return fmax(sum, 0);
}

/* Warmth is a share within each run, so the runs' speeds cancel: test the log odds of being interpreted. */
static void find_tier_change(struct judge *judge)
{
    const struct trial *trial = judge->trial;
    size_t runs = trial->design.runs;
    double *log_odds = memory_zeroed(2 * runs, sizeof *log_odds), *java = log_odds + runs, sampling = 0;
    for (size_t r = 0; r < runs; r++) {
        double quantum = trial->runs[r].quantum;
        double interpreted =
            tiered_weight(judge->scores.table, runs, r, TIER_INTERPRETED, TIER_C1) / quantum + half_a_sample;
        double compiled =
            tiered_weight(judge->scores.table, runs, r, TIER_C1, TIER_COUNT) / quantum + half_a_sample;
        log_odds[r] = log(interpreted / compiled);
        sampling += (1 / interpreted + 1 / compiled) / (double)runs;
        java[r] = tiered_weight(judge->whole_table, runs, r, TIER_INTERPRETED, TIER_COUNT);
    }
    struct mean_test test = test_means(trial->design, log_odds, prior_deviation_of_warmth, sampling);
    const double *row = scores_row(&judge->scores, FIRST_TIER_FEATURE + TIER_INTERPRETED);
    double change = trial_change(trial, row);
    /* A colder JVM that costs nothing is no finding. */
    bool shows_in_total = (trial->totals[AFTER] - trial->totals[BEFORE]) * change >= 0;
    if (is_significant(test) && change * test.difference > 0 && fabs(change) >= trial->least_effect &&
        shows_in_total) {
        struct finding finding = new_finding(judge, FINDING_TIER);
        finding.id = TIER_INTERPRETED;
        trial_claim(judge->trial, FIRST_TIER_FEATURE + TIER_INTERPRETED, OWNER_NONE, finding.owner);
        scores_remove(&judge->scores, finding.owner);
        const double *whole_row = whole_row_of(judge, &finding);
        measure_finding(judge, whole_row, &finding);
        for (int side = BEFORE; side <= AFTER; side++)
            finding.shares[side] =
                trial_mean(trial, whole_row, side) / fmax(trial_mean(trial, java, side), DBL_MIN);
        ARRAY_PUSH(*judge->findings, finding);
    }
    free(log_odds);
}

/* A lack of CPU hits whatever runs at the time, so where it changed, it is taken from all frames first. */
static void find_starvation_change(struct judge *judge)
{
    struct trial *trial = judge->trial;
    double *stretches = memory_zeroed(trial->design.runs, sizeof *stretches), sampling = 0;
    struct finding finding = new_finding(judge, FINDING_OVERALL);
    TRIAL_EACH_RUN (run, trial) {
        double by_state[STATE_COUNT] = {[STATE_RUNNING] = run->quantum};
        for (size_t i = 0; i < run->leaf_count; i++)
            by_state[run->leaves[i].class.state] += run->leaves[i].weight * run->scale;
        stretches[run - trial->runs] = log1p(by_state[STATE_STARVED] / by_state[STATE_RUNNING]);
        sampling += pow(run->quantum / by_state[STATE_RUNNING], 2) / (double)trial->design.runs;
    }
    struct mean_test test = test_means(trial->design, stretches, prior_deviation_of_starvation, sampling);
    free(stretches);
    if (!is_significant(test))
        return;
    finding.role = ROLE_STARTUP;
    finding.starved = true;
    trial_claim_states(trial, 1U << STATE_STARVED, OWNER_NONE, finding.owner);
    scores_remove(&judge->scores, finding.owner);
    measure_finding(judge, NULL, &finding);
    if (finding.explained * test.difference > 0)
        ARRAY_PUSH(*judge->findings, finding);
}

/* The factor common to all frames, which the local tests took out, is tested by itself on what they left. */
static void find_overall_change(struct judge *judge, const double *whole_row, enum role end)
{
    struct trial *trial = judge->trial;
    struct mean_test test = test_totals(trial, judge->scores.table, end);
    if (!is_significant(test) &&
        trial->by_startup_thread) { /* long steady waits would hide the work's change */
        trial_claim_states(trial, 1U << STATE_WAITING, OWNER_NONE, OWNER_STEADY_WAIT);
        scores_remove(&judge->scores, OWNER_STEADY_WAIT);
        test = test_totals(trial, judge->scores.table, end);
    }
    int sign = test.difference > 0 ? 1 : -1;
    if (!is_significant(test) || (is_small_machine_doing_less(trial, sign) &&
                                  !is_significant(test_totals(trial, judge->scores.table, ROLE_APP + 1))))
        return;
    struct finding finding = new_finding(judge, FINDING_OVERALL);
    if (judge->trial->by_startup_thread) {
        finding.role = ROLE_STARTUP;
        trial_claim(trial, ROLE_STARTUP, OWNER_NONE, finding.owner);
    } else {
        trial_claim_all(trial, OWNER_NONE, finding.owner);
    }
    measure_finding(judge, whole_row, &finding);
    /* What left the path for the sake of the other findings did not get faster. */
    bool was_displaced = trial->measure == MEASURE_PATH && sign * trial_change(trial, whole_row) < 0;
    if (sign * finding.explained >= trial->least_effect && !was_displaced)
        ARRAY_PUSH(*judge->findings, finding);
}

struct comparison compare_measure(const struct tree *tree, measure_id measure, bool normalize,
                                  finding_list *findings)
{
    struct comparison comparison = {
        .made = true, .claims = claims_new(tree, measure), .handed_over.name = INTERN_NONE};
    struct trial trial;
    trial_init(&trial, tree, &comparison.claims);

    struct judge judge = {&trial, .findings = findings, .first_finding = findings->count,
                          .next_owner = OWNER_FIRST_FINDING};
    scores_init(&judge.scores, &trial, trial_choose_features(&trial, normalize));
    size_t runs = trial.design.runs, group_cells = FIRST_FRAME_FEATURE * runs;
    judge.whole_table =
        memcpy(memory_zeroed(group_cells, sizeof(double)), judge.scores.table, group_cells * sizeof(double));

    enum role end = trial.by_startup_thread ? ROLE_STARTUP + 1 : ROLE_COUNT;
    double *whole_row = sum_roles(judge.whole_table, runs, end);
    for (int side = BEFORE; side <= AFTER; side++)
        comparison.whole[side] = trial_mean(&trial, whole_row, side);
    comparison.by_startup_thread = trial.by_startup_thread;
    comparison.all_threads_before = trial.totals[BEFORE];
    comparison.least_effect = trial.least_effect;
    double least_new = scores_least_new_method(&judge.scores);
    comparison.detectable_local =
        least_new / (comparison.whole[BEFORE] ? comparison.whole[BEFORE] : least_new);
    comparison.detectable_overall = expm1(mean_threshold * test_totals(&trial, judge.whole_table, end).error);

    if (measure == MEASURE_WALL)
        comparison.park = find_doubtful_park(&judge.scores);
    if (measure == MEASURE_PATH)
        dismiss_swapped_work(&judge.scores);
    if (measure == MEASURE_PATH && tree->columns[BEFORE][measure].knows_starved &&
        tree->columns[AFTER][measure].knows_starved)
        find_starvation_change(&judge);
    comparison.moved = find_local_changes(&judge);
    if (measure == MEASURE_CPU && findings->count)
        net_handed_over_work(&judge, &comparison);
    drop_cancelled_findings(&judge);
    if (measure == MEASURE_WALL)
        drop_idle_waits(&judge.scores, findings, judge.first_finding);
    if (tree->form.tiers)
        find_tier_change(&judge);
    if (!normalize)
        find_overall_change(&judge, whole_row, end);
    free(whole_row);
    free(judge.whole_table);
    scores_free(&judge.scores);
    trial_free(&trial);
    return comparison;
}
