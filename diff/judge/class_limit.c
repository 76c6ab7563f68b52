#include "diff/judge/class_limit.h"

#include <math.h>

struct count {
    double mean, least, most;
};

/* JFR's own total is up to a second old, so only its events for each class will do. */
static struct count count_classes(const struct facts *facts, bool from_totals)
{
    if (!from_totals) {
        double mean = classes_per_run(&facts->classes);
        return (struct count){mean, mean, mean};
    }
    struct count count = {facts_value(facts, FACT_CLASSES_LOADED), INFINITY};
    ARRAY_EACH (run, facts->of[FACT_CLASSES_LOADED].runs) {
        count.least = fmin(count.least, *run);
        count.most = fmax(count.most, *run);
    }
    return count;
}

struct limit_outcome judge_classes(const struct limit *limit, const struct limit_evidence *evidence)
{
    const struct facts *facts = evidence->tree->facts;
    enum provenance provenance = facts[BEFORE].of[FACT_CLASSES_LOADED].provenance;
    bool has_totals = provenance > FROM_JFR && provenance == facts[AFTER].of[FACT_CLASSES_LOADED].provenance;
    if (!has_totals &&
        !(facts[BEFORE].classes.runs && facts[BEFORE].classes.provenance == facts[AFTER].classes.provenance))
        return (struct limit_outcome){.limit = limit, .obstacle = OBSTACLE_NO_CLASSES};
    struct count before = count_classes(&facts[BEFORE], has_totals),
                 after = count_classes(&facts[AFTER], has_totals);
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
