#include "diff/judge/limits.h"

#include <math.h>

#include "diff/judge/class_counts.h"
#include "diff/judge/totals.h"
#include "diff/summary/summary.h"

/* Standard errors: of growth beyond noise (p = 0.002), and of what is 95% sure on one side. */
static const double beyond_noise = 3.1, likely = 1.645;

/* The weight that a limit covers. */
struct covered_weight {
    double *row; /* by run */
    double changes[OWNER_COUNT];
};

static bool *find_matching_nodes(const struct limit *limit, const struct tree *tree)
{
    bool *names = memory_zeroed(tree->catalog->names.count, sizeof *names);
    for (uint32_t name = 0; limit->frames.count && name < tree->catalog->names.count; name++)
        names[matches_name(tree->matches, name)] |=
            pattern_list_finds(&limit->frames, catalog_text(tree->catalog, name));
    bool *under = nodes_under(tree, names);
    free(names);
    return under;
}

static bool covers(const struct limit *limit, const struct comparison *comparison, const struct leaf *leaf,
                   const bool *under)
{
    if (!limit->what)
        return !comparison->by_startup_thread || leaf->class.role == ROLE_STARTUP;
    return leaf->class.role == limit->role || leaf->class.activity == limit->activity || under[leaf->node];
}

static struct covered_weight weigh_covered(const struct limit *limit, const struct trial *trial,
                                           const struct comparison *comparison, const bool *under)
{
    struct covered_weight covered = {memory_zeroed(trial->design.runs, sizeof *covered.row)};
    TRIAL_EACH_RUN (run, trial) {
        double runs = (double)trial->tree->columns[run->side][trial->measure].runs.count;
        for (size_t i = 0; i < run->leaf_count; i++) {
            if (run->owners[i] == OWNER_IDLE || !covers(limit, comparison, &run->leaves[i], under))
                continue;
            double weight = run->leaves[i].weight * run->share;
            covered.row[run - trial->runs] += weight * runs;
            covered.changes[run->owners[i]] += run->side == BEFORE ? -weight : weight;
        }
    }
    return covered;
}

static bool is_bare(const struct limit *limit)
{
    return !limit->what && limit->measure == MEASURE_UNSTATED;
}

/* A bare limit is about the start, which the background does not delay. */
static void add_growth(struct limit_outcome *outcome, const finding_list *findings,
                       const struct covered_weight *covered, size_t *causes)
{
    ARRAY_EACH (finding, *findings) {
        if (finding->measure != outcome->measure || finding->explained <= 0 ||
            covered->changes[finding->owner] <= 0 || (finding->place == PATH_OFF && is_bare(outcome->limit)))
            continue;
        outcome->growth += covered->changes[finding->owner];
        if (causes && *causes < MOST_CAUSES)
            outcome->causes[(*causes)++] = finding;
    }
}

/* `least` is what the change very likely exceeds. */
static void settle(struct limit_outcome *outcome, double least)
{
    outcome->allowed = outcome->limit->allowed * (outcome->limit->is_time ? 1 : outcome->before);
    outcome->most = fmax(outcome->most, outcome->growth);
    outcome->standing = outcome->growth > outcome->allowed ? LIMIT_EXCEEDED
                        : least > outcome->allowed         ? LIMIT_IN_DOUBT
                        : outcome->most > outcome->allowed ? LIMIT_OPEN
                                                           : LIMIT_WITHIN;
}

/* What a limit names is tested by itself too, since findings come only from a share of the whole. */
static struct limit_outcome judge_measure(const struct limit *limit, const struct limit_evidence *evidence,
                                          measure_id measure, const bool *under)
{
    const struct comparison *comparison = &evidence->comparisons[measure];
    struct claims claims = comparison->claims;
    struct trial trial;
    trial_init(&trial, evidence->tree, &claims);
    struct covered_weight covered = weigh_covered(limit, &trial, comparison, under);
    struct mean_test test = test_weights(&trial, covered.row);
    struct limit_outcome outcome = {.limit = limit,
                                    .measure = measure,
                                    .before = trial_mean(&trial, covered.row, BEFORE),
                                    .change = test.difference,
                                    .most = test.difference + likely * test.error};
    add_growth(&outcome, &evidence->decision->findings, &covered, &(size_t){0});
    add_growth(&outcome, &evidence->decision->repeats, &covered, NULL);
    if (limit->what && !outcome.growth && test.difference > beyond_noise * test.error)
        outcome.growth = test.difference;
    bool has_background =
        is_bare(limit) && measure == MEASURE_CPU && evidence->comparisons[MEASURE_PATH].made;
    if (has_background)
        outcome.change = outcome.most = 0;
    settle(&outcome, has_background ? 0 : test.difference - likely * test.error);
    if (outcome.standing < LIMIT_IN_DOUBT && !limit->what && !evidence->ready->judged &&
        comparison->park.growth > outcome.allowed) {
        outcome.standing = LIMIT_IN_DOUBT;
        outcome.doubt = DOUBT_PARK;
    }
    free(covered.row);
    trial_free(&trial);
    return outcome;
}

static bool is_worse(const struct limit_outcome *a, const struct limit_outcome *b)
{
    return a->standing != b->standing ? a->standing > b->standing
                                      : a->growth * b->allowed > b->growth * a->allowed;
}

static struct limit_outcome blocked_by(enum obstacle obstacle, const struct limit *limit)
{
    return (struct limit_outcome){.limit = limit, .obstacle = obstacle};
}

static struct limit_outcome judge_ready(const struct limit *limit, const struct ready_change *ready,
                                        measure_id measure)
{
    if (!ready->judged || (ready->of_load && limit->what))
        return blocked_by(OBSTACLE_NO_READY, limit);
    struct limit_outcome outcome = {.limit = limit,
                                    .of_ready = true,
                                    .measure = measure,
                                    .before = 1000 * ready->before,
                                    .change = 1000 * (ready->after - ready->before),
                                    .most = 1000 * ready->high};
    outcome.growth = ready->direction > 0 ? outcome.change : 0;
    settle(&outcome, 1000 * ready->low);
    return outcome;
}

/* With a path, wall time counts only for a limit that asks for it. */
static bool applies_to(const struct limit *limit, const struct limit_evidence *evidence, measure_id measure)
{
    if (limit->measure != MEASURE_UNSTATED)
        return limit->measure == measure && evidence->comparisons[measure].made;
    return evidence->comparisons[measure].made &&
           !(measure == MEASURE_WALL && evidence->comparisons[MEASURE_PATH].made);
}

static bool matches_a_name(const struct limit *limit, const struct tree *tree, const bool *under)
{
    bool any = memchr(under, true, tree->nodes.count);
    for (uint32_t name = 0; !any && name < tree->catalog->names.count;
         name++) /* it may have been taken out */
        any = matches_standing(tree->matches, name) >= STANDING_WRAPPER &&
              pattern_list_finds(&limit->frames, catalog_text(tree->catalog, name));
    return any;
}

static struct limit_outcome judge_profiles(const struct limit *limit, const struct limit_evidence *evidence)
{
    const struct tree *tree = evidence->tree;
    measure_id deciding = evidence->decision->measure;
    bool *under = find_matching_nodes(limit, tree);
    struct limit_outcome worst =
        blocked_by(measure_is_other(deciding) ? OBSTACLE_NOT_TIME : OBSTACLE_NO_INTERVAL, limit);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        bool timeless = limit->is_time && tree->columns[BEFORE][measure].unit != UNIT_MS;
        if (!applies_to(limit, evidence, measure) || (timeless && measure_is_other(measure)))
            continue;
        if (timeless) {
            worst = blocked_by(OBSTACLE_NO_INTERVAL, limit);
            break;
        }
        struct limit_outcome here = judge_measure(limit, evidence, measure, under);
        if (worst.obstacle || is_worse(&here, &worst) || (measure == deciding && !is_worse(&worst, &here)))
            worst = here;
    }
    if (limit->frames.count && !matches_a_name(limit, tree, under))
        worst = blocked_by(OBSTACLE_NO_MATCH, limit);
    free(under);

    return worst;
}

static struct limit_outcome judge_classes(const struct limit *limit, const struct limit_evidence *evidence)
{
    struct class_count counts[MAX_SIDES];
    if (!class_counts_compare(evidence->tree->facts, counts))
        return (struct limit_outcome){.limit = limit, .obstacle = OBSTACLE_NO_CLASSES};
    struct class_count before = counts[BEFORE], after = counts[AFTER];
    struct limit_outcome outcome = {.limit = limit,
                                    .measure = evidence->decision->measure,
                                    .before = before.mean,
                                    .change = after.mean - before.mean,
                                    .most = after.most - before.least,
                                    .allowed = limit->allowed * (limit->is_time ? 1 : before.mean)};
    /* Growth is real if no run of the after side has as few as any run before. */
    outcome.growth = after.least > before.most ? outcome.change : 0;
    outcome.standing = outcome.growth > outcome.allowed   ? LIMIT_EXCEEDED
                       : outcome.change > outcome.allowed ? LIMIT_OPEN
                                                          : LIMIT_WITHIN;
    return outcome;
}

/* Collections still show on the path, as pauses. */
static bool names_the_unseen(const struct limit *limit, const struct limit_evidence *evidence)
{
    bool of_gc = limit->role == ROLE_GC || limit->activity == ACTIVITY_GC;
    return limit->what && !evidence->tree->form.profiler->sees_jvm_threads &&
           (of_gc ? !evidence->comparisons[MEASURE_PATH].made
                  : limit->role > ROLE_APP || limit->activity == ACTIVITY_JIT ||
                        limit->activity == ACTIVITY_VM);
}

static struct limit_outcome judge_limit(const struct limit *limit, const struct limit_evidence *evidence)
{
    if (limit->of_classes)
        return judge_classes(limit, evidence);
    measure_id deciding = evidence->decision->measure;
    bool has_profiles = evidence->comparisons[deciding].made;
    struct limit_outcome of_ready = judge_ready(limit, evidence->ready, deciding);
    if ((limit->what && strcmp(limit->what, "ready") == 0) ||
        (is_bare(limit) && (!has_profiles || of_ready.standing == LIMIT_EXCEEDED)))
        return of_ready;
    if (!has_profiles || (limit->measure != MEASURE_UNSTATED && !evidence->comparisons[limit->measure].made))
        return blocked_by(OBSTACLE_NO_PROFILES, limit);
    if (limit->measure == MEASURE_UNSTATED && names_the_unseen(limit, evidence))
        return blocked_by(OBSTACLE_UNSEEN, limit);
    struct limit_outcome of_profiles = judge_profiles(limit, evidence);
    /* Times to Ready can settle what the profiles leave open. */
    bool ready_says_more = of_ready.standing > of_profiles.standing ||
                           (of_ready.standing == LIMIT_WITHIN && of_profiles.standing == LIMIT_OPEN);
    return is_bare(limit) && !of_ready.obstacle && !of_profiles.obstacle && ready_says_more ? of_ready
                                                                                            : of_profiles;
}

static bool is_unfit(const struct limit_outcome *outcome, const struct fitness *fitness)
{
    switch (fitness->flaw) {
    case FLAW_NONE:
        return false;
    case FLAW_SCATTERED:
        return outcome->standing == LIMIT_OPEN;
    case FLAW_WINDOW:
        /* In its window, the side that is further on has work that the other has not reached. */
        return !outcome->of_ready && (outcome->standing < LIMIT_EXCEEDED ||
                                      (fitness->window_cuts[BEFORE] && fitness->window_cuts[AFTER]));
    case FLAW_CUT_SHORT:
        return !outcome->of_ready && outcome->standing < LIMIT_EXCEEDED;
    default:
        return outcome->standing < LIMIT_EXCEEDED;
    }
}

/* Only the files can say which measures there are. */
static struct limit resolve_measure(struct limit limit, const struct catalog *catalog)
{
    measure_id measure = limit.what ? measures_find(&catalog->measures, limit.what) : MEASURE_UNSTATED;
    return measure >= KNOWN_MEASURES
               ? (struct limit){limit.text, NULL, measure, .is_time = limit.is_time, .allowed = limit.allowed}
               : limit;
}

struct limit_outcomes judge_limits(const limit_list *limits, const struct limit_evidence *evidence)
{
    struct limit_outcomes outcomes = {0};
    ARRAY_EACH (limit, *limits) {
        struct limit resolved = resolve_measure(*limit, evidence->tree->catalog);
        struct limit_outcome outcome = judge_limit(&resolved, evidence);
        outcome.limit = limit;
        if (!limit->of_classes && is_unfit(&outcome, evidence->fitness)) {
            outcome.standing = LIMIT_IN_DOUBT;
            outcome.doubt = DOUBT_UNFIT;
        }
        if (outcome.obstacle) {
            free(outcomes.judged.items);
            return (struct limit_outcomes){.blocked = outcome};
        }
        ARRAY_PUSH(outcomes.judged, outcome);
        outcomes.worst = outcome.standing > outcomes.worst ? outcome.standing : outcomes.worst;
    }
    return outcomes;
}
