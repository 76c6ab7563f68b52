#include "diff/judge/limits.h"

#include <math.h>

#include "diff/summary/summary.h"

/* The park after Ready lasts until the recording ends, so it varies by this much for no reason. */
static const double unknown_wait_tolerance = 0.5;

/* The weight that a limit covers, as means per run. */
struct covered_weight {
    double before, after, unknown_wait_before;
    double changes[OWNER_COUNT];
};

static bool *find_matching_nodes(const struct limit *limit, const struct tree *tree)
{
    bool *names = memory_zeroed(tree->catalog->names.count, sizeof *names);
    for (uint32_t name = 0; limit->frames.count && name < tree->catalog->names.count; name++)
        names[name] = pattern_list_finds(&limit->frames, catalog_text(tree->catalog, name));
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

static struct covered_weight weigh_covered(const struct limit *limit, const struct tree *tree,
                                           const struct comparison *comparison, const bool *under)
{
    struct covered_weight covered = {0};
    const struct claims *claims = &comparison->claims;
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct column *column = &tree->columns[side][claims->measure];
        ARRAY_EACH (run, column->runs) {
            for (size_t i = run->first_leaf; i < run->end_leaf; i++) {
                uint8_t owner = claims->owners[side][i];
                if (owner == OWNER_IDLE || !covers(limit, comparison, &column->leaves.items[i], under))
                    continue;
                double weight =
                    column->leaves.items[i].weight * claims->shares[side][run - column->runs.items];
                double *before = owner == OWNER_UNKNOWN_WAIT ? &covered.unknown_wait_before : &covered.before;
                *(side == BEFORE ? before : &covered.after) += weight;
                covered.changes[owner] += side == BEFORE ? -weight : weight;
            }
        }
    }
    return covered;
}

static double growth_by(const struct finding *finding, measure_id measure,
                        const struct covered_weight *covered)
{
    return finding->measure == measure && finding->explained > 0 ? fmax(covered->changes[finding->owner], 0)
                                                                 : 0;
}

static struct limit_outcome judge_measure(const struct limit *limit, const struct decision *decision,
                                          measure_id measure, const struct covered_weight *covered)
{
    struct limit_outcome outcome = {.limit = limit, .measure = measure, .before = covered->before};
    size_t causes = 0;
    ARRAY_EACH (finding, decision->findings) {
        double growth = growth_by(finding, measure, covered);
        outcome.growth += growth;
        if (growth && causes < MOST_CAUSES)
            outcome.causes[causes++] = finding;
    }
    double repeated = 0;
    ARRAY_EACH (finding, decision->repeats)
        repeated += growth_by(finding, measure, covered);
    outcome.growth += repeated;
    outcome.allowed = limit->is_time ? limit->allowed : limit->allowed * covered->before;
    outcome.exceeded = outcome.growth > outcome.allowed;
    return outcome;
}

static double excess_of(const struct limit_outcome *outcome)
{
    return outcome->growth ? outcome->growth / outcome->allowed : 0;
}

static struct limit_outcome blocked_by(enum obstacle obstacle, const struct limit *limit, measure_id measure)
{
    return (struct limit_outcome){.limit = limit, .obstacle = obstacle, .measure = measure};
}

static struct limit_outcome judge_ready(const struct limit *limit, const struct ready_change *ready,
                                        measure_id measure)
{
    if (!ready->judged)
        return blocked_by(OBSTACLE_NO_READY, limit, measure);
    struct limit_outcome outcome = {.limit = limit,
                                    .matched = true,
                                    .of_ready = true,
                                    .measure = measure,
                                    .before = 1000 * ready->before};
    outcome.growth = ready->direction > 0 ? 1000 * (ready->after - ready->before) : 0;
    outcome.allowed = limit->is_time ? limit->allowed : limit->allowed * 1000 * ready->before;
    outcome.exceeded = outcome.growth > outcome.allowed;
    return outcome;
}

static struct limit_outcome judge_profiles(const struct limit *limit, const struct limit_evidence *evidence)
{
    const struct tree *tree = evidence->tree;
    measure_id deciding = evidence->decision->measure, with_unjudged_wait = MEASURE_UNSTATED;
    bool *under = find_matching_nodes(limit, tree), judged = false, matched = false;
    struct limit_outcome worst = {0};
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct comparison *comparison = &evidence->comparisons[measure];
        bool timeless = limit->is_time && tree->columns[BEFORE][measure].unit != UNIT_MS;
        if (!comparison->made || (limit->measure != MEASURE_UNSTATED && limit->measure != measure) ||
            (timeless && measure_is_other(measure)))
            continue;
        if (timeless) {
            judged = false;
            break;
        }
        struct covered_weight covered = weigh_covered(limit, tree, comparison, under);
        struct limit_outcome here = judge_measure(limit, evidence->decision, measure, &covered);
        if (covered.changes[OWNER_UNKNOWN_WAIT] >
            fmax(here.allowed, unknown_wait_tolerance * covered.unknown_wait_before))
            with_unjudged_wait = measure;
        if (!judged || excess_of(&here) > excess_of(&worst) || (!worst.growth && measure == deciding))
            worst = here;
        judged = true;
        matched |= covered.before + covered.after > 0;
    }
    free(under);
    if (!judged)
        return blocked_by(measure_is_other(deciding) ? OBSTACLE_NOT_TIME : OBSTACLE_NO_INTERVAL, limit,
                          deciding);
    if (!worst.exceeded && any_side_cut_short(tree))
        return blocked_by(OBSTACLE_CUT_SHORT, limit, deciding);
    if (!worst.exceeded && with_unjudged_wait != MEASURE_UNSTATED)
        return blocked_by(OBSTACLE_UNKNOWN_WAIT, limit, with_unjudged_wait);
    worst.matched = matched;
    return worst;
}

static struct limit_outcome judge_limit(const struct limit *limit, const struct limit_evidence *evidence)
{
    measure_id deciding = evidence->decision->measure;
    bool is_bare = !limit->what && limit->measure == MEASURE_UNSTATED,
         has_profiles = evidence->comparisons[deciding].made;
    struct limit_outcome of_ready = judge_ready(limit, evidence->ready, deciding);
    if ((limit->what && strcmp(limit->what, "ready") == 0) ||
        (is_bare && (!has_profiles || of_ready.exceeded)))
        return of_ready;
    if (!has_profiles || (limit->measure != MEASURE_UNSTATED && !evidence->comparisons[limit->measure].made))
        return blocked_by(OBSTACLE_NO_PROFILES, limit, deciding);
    return judge_profiles(limit, evidence);
}

struct limit_outcomes judge_limits(const limit_list *limits, const struct limit_evidence *evidence)
{
    struct limit_outcomes outcomes = {0};
    ARRAY_EACH (limit, *limits) {
        struct limit_outcome outcome = judge_limit(limit, evidence);
        if (outcome.obstacle) {
            free(outcomes.judged.items);
            return (struct limit_outcomes){.blocked = outcome};
        }
        ARRAY_PUSH(outcomes.judged, outcome);
        outcomes.exceeded |= outcome.exceeded;
    }
    return outcomes;
}
