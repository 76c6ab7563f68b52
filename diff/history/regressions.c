#include "diff/history/regressions.h"

/* Whether the step has a change of this sign, where Ready may have waited for it, under this name. */
static bool has_cause(const struct step *step, const char *name, int sign)
{
    ARRAY_EACH (cause, step->causes)
        if (cause->is_particular && !cause->is_background && cause->delta * sign > 0 &&
            strcmp(cause->name, name) == 0)
            return true;
    return false;
}

/* Whether any of what grew in the regression changed that way in the step. */
static bool shares_cause(const struct regression *regression, const struct step *step, int sign)
{
    ARRAY_EACH (cause, step->causes)
        if (has_cause(step, cause->name, sign) && has_cause(regression->step, cause->name, 1))
            return true;
    return false;
}

/* VERDICT_NONE if they cannot be compared. `persists` is whether the regression's cause still shows. */
static enum verdict check(const struct history *history, const struct regression *regression,
                          struct span before, struct span after, bool *persists)
{
    struct step step = {STEP_CHECK, before, after};
    struct error unlike;
    enum verdict verdict = history_take_step(history, &step, &unlike) == 0 ? step.verdict : VERDICT_NONE;
    *persists = shares_cause(regression, &step, 1);
    step_free(&step);
    return verdict;
}

static bool is_no_slower(enum verdict verdict)
{
    return verdict == VERDICT_UNCHANGED || verdict == VERDICT_FASTER;
}

static void end(struct regression *regression, enum regression_standing standing, size_t index)
{
    regression->standing = standing;
    regression->ended = index;
}

static void end_all(struct history *history, enum regression_standing standing, size_t index)
{
    ARRAY_EACH (regression, history->regressions)
        if (regression->standing == REGRESSION_OPEN)
            end(regression, standing, index);
}

/*
 * A gain fixes a regression if its cause no longer shows, and either the gain was in that very cause or the
 * start is no slower than before it. Returns whether it fixed any.
 */
static bool credit_gain(struct history *history, const struct step *gain)
{
    const struct regression *oldest_fixed = NULL;
    ARRAY_EACH (regression, history->regressions) {
        if (regression->standing != REGRESSION_OPEN)
            continue;
        /* The fix of an older one must not pay for this too. */
        bool is_meant = shares_cause(regression, gain, -1), persists;
        struct span before = (!is_meant && oldest_fixed ? oldest_fixed : regression)->step->before;
        enum verdict verdict = check(history, regression, before, gain->after, &persists);
        if (!persists && (is_no_slower(verdict) || (verdict != VERDICT_NONE && is_meant))) {
            end(regression, REGRESSION_FIXED, gain->after.end - 1);
            oldest_fixed = oldest_fixed ? oldest_fixed : regression;
        }
    }
    return oldest_fixed;
}

static bool is_fix(const struct history *history, const struct step *step, const struct cause *cause)
{
    ARRAY_EACH (regression, history->regressions)
        if (regression->standing == REGRESSION_FIXED && regression->ended + 1 == step->after.end &&
            cause->delta < 0 && has_cause(regression->step, cause->name, 1))
            return true;
    return false;
}

/* Where some things grew and others shrank, their sum decides; but a fix pays for nothing else. */
static bool regresses(const struct history *history, const struct step *step)
{
    double net = 0;
    bool both_ways = step->verdict == VERDICT_MIXED;
    ARRAY_EACH (cause, step->causes) {
        if (is_fix(history, step, cause))
            both_ways = true;
        else if (!cause->is_background && strcmp(cause->measure, step->causes.items->measure) == 0)
            net += cause->delta;
    }
    return step->verdict == VERDICT_SLOWER || (both_ways && net > 0);
}

static struct regression regression_of(const struct step *step)
{
    ARRAY_EACH (cause, step->causes)
        if (cause->delta > 0 && !cause->is_background)
            return (struct regression){step, cause->is_particular ? cause : NULL};
    return (struct regression){step};
}

static bool has_gain(const struct step *step)
{
    ARRAY_EACH (cause, step->causes)
        if (cause->delta < 0)
            return true;
    return step->verdict != VERDICT_SLOWER;
}

/* `fluke` is the step just before, if it was a gain that fixed nothing. Returns whether this is such a one.
 */
static bool follow_change(struct history *history, const struct step *step, const struct step *fluke)
{
    bool fixes = has_gain(step) && credit_gain(history, step), persists;
    struct regression regression = regression_of(step);
    /* The way back from one quick night is no regression. */
    if (regresses(history, step) &&
        !(fluke && is_no_slower(check(history, &regression, fluke->before, step->after, &persists))))
        ARRAY_PUSH(history->regressions, regression);
    return step->verdict == VERDICT_FASTER && !fixes;
}

/* One slow night can be followed by a recovery too small to show. A full pool of later ones settles it. */
static void confirm_latest(struct history *history, const struct step *change, struct span since)
{
    struct regression *regression = history->regressions.count ? &ARRAY_LAST(history->regressions) : NULL;
    bool persists;
    if (regression && regression->step == change && regression->standing == REGRESSION_OPEN &&
        is_no_slower(check(history, regression, change->before, since, &persists)))
        end(regression, REGRESSION_FIXED, since.first);
}

static void follow_in_turn(struct history *history)
{
    const struct step *change = NULL, *fluke = NULL;
    size_t quiet = 0, first_quiet = 0;
    for (size_t index = 0; index < history->entries.count; index++) {
        const struct step *step = &history->entries.items[index].step;
        if (history->entries.items[index].error)
            continue;
        if (step->verdict == VERDICT_NONE)
            end_all(history, REGRESSION_LOST, index);
        fluke = step_changed(step) && follow_change(history, step, fluke) ? step : NULL;
        change = step_changed(step) ? step : change;
        quiet = step->verdict == VERDICT_UNCHANGED ? quiet + 1 : 0;
        first_quiet = quiet == 1 ? index : first_quiet;
        if (quiet == MOST_POOLED)
            confirm_latest(history, change, (struct span){first_quiet, index + 1});
        ARRAY_EACH (drift, history->drifts)
            if (drift->after.end == index + 1)
                follow_change(history, drift, NULL);
    }
}

/* Each step is itself a check against what came before any regression. */
static void follow_against_baseline(struct history *history)
{
    ARRAY_EACH (entry, history->entries) {
        const struct step *step = &entry->step;
        if (entry->error || step->after.first <= step->before.first)
            continue;
        bool is_open =
            history->regressions.count && ARRAY_LAST(history->regressions).standing == REGRESSION_OPEN;
        if (!is_open && regresses(history, step))
            ARRAY_PUSH(history->regressions, regression_of(step));
        else if (is_no_slower(step->verdict))
            end_all(history, REGRESSION_FIXED, step->after.first);
    }
}

void regressions_follow(struct history *history)
{
    (history->baseline ? follow_against_baseline : follow_in_turn)(history);
}
