#include "diff/judge/verdict.h"

#include <math.h>

#include "diff/summary/scarcity.h"

/*
 * Growth and shrinkage are mixed unless one is this many times the other: a cause brings small opposite
 * changes along.
 */
static const double dominating_factor = 3;

/* The JIT follows what the Java threads do, so it leads only if it changed this many times more. */
static const double jit_discount = 3;

const char *const verdict_keys[VERDICT_NONE] = {"unchanged", "slower", "faster", "mixed"};

/* After time to Ready, the first level with a finding decides, unless that is the background. */
enum level {
    LEVEL_PATH,
    LEVEL_STARTUP_WALL,
    LEVEL_CPU,
    LEVEL_OTHER_WALL,
    LEVEL_STEPS,
    LEVEL_OTHER,
    LEVEL_BACKGROUND
};

struct ranked {
    enum level level;
    bool opposes;
    double size;
    struct finding finding;
};

static enum level level_of(const struct finding *finding)
{
    if (finding->place == PATH_OFF)
        return LEVEL_BACKGROUND;
    switch (finding->measure) {
    case MEASURE_PATH:
        return LEVEL_PATH;
    case MEASURE_WALL:
        return finding->role == ROLE_STARTUP ? LEVEL_STARTUP_WALL : LEVEL_OTHER_WALL;
    case MEASURE_CPU:
        return LEVEL_CPU;
    case MEASURE_STEPS:
        return LEVEL_STEPS;
    default:
        return LEVEL_OTHER;
    }
}

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->level != b->level)
        return (int)a->level - (int)b->level;
    if (a->opposes != b->opposes)
        return a->opposes - b->opposes;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : a->finding.owner - b->finding.owner;
}

static bool chain_holds(const struct finding *finding, uint32_t name)
{
    ARRAY_EACH (link, finding->chain)
        if (*link == name)
            return true;
    return finding->id == name;
}

/* cpu and wall see the same cause twice. */
static bool repeats_cause(const finding_list *kept, const struct finding *finding)
{
    ARRAY_EACH (known, *kept) {
        bool both_timed = measure_is_thread_time(known->measure) && measure_is_thread_time(finding->measure);
        if (both_timed && known->measure != finding->measure && known->kind == finding->kind &&
            !known->starved && known->explained * finding->explained > 0 && chain_holds(known, finding->id))
            return true;
    }
    return false;
}

/* A colder or warmer JVM is the reason for changes all over, so it leads unless one frame changed more. */
static double rank_size(const finding_list *findings, const struct finding *finding)
{
    if (finding->kind != FINDING_TIER)
        return fabs(finding->explained) / (role_is_compiler(finding->role) ? jit_discount : 1);
    double size = fabs(finding->after - finding->before);
    ARRAY_EACH (other, *findings)
        if (other->kind == FINDING_FRAME && other->measure == finding->measure &&
            fabs(other->explained) > size)
            return size;
    return INFINITY;
}

static void rank_findings(struct decision *decision, const finding_list *findings, int direction,
                          bool has_path)
{
    size_t count = findings->count;
    struct ranked *ranked = memory_zeroed(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &findings->items[i];
        ranked[i] = (struct ranked){level_of(finding), finding->explained * direction < 0,
                                    rank_size(findings, finding), *finding};
    }
    memory_sort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &ranked[i].finding;
        /* The path is all of wall time that matters to a start. */
        bool repeats =
            repeats_cause(&decision->findings, finding) || (has_path && finding->measure == MEASURE_WALL);
        ARRAY_PUSH(*(repeats ? &decision->repeats : &decision->findings), ranked[i].finding);
    }
    free(ranked);
}

/* By `record`'s exact figures. If one side then waits longer for a CPU, something else took it. */
static bool asks_and_has_the_same_cpu(const struct facts *facts)
{
    const double same_within = 0.1;
    return facts_know(&facts[BEFORE], FACT_MAIN_QUEUED_SECONDS) &&
           fabs(log(facts_value(&facts[AFTER], FACT_CPU_SECONDS) /
                    facts_value(&facts[BEFORE], FACT_CPU_SECONDS))) < same_within &&
           facts_value(&facts[BEFORE], FACT_CPUS_SEEN) == facts_value(&facts[AFTER], FACT_CPUS_SEEN) &&
           facts_value(&facts[BEFORE], FACT_CPU_LIMIT) == facts_value(&facts[AFTER], FACT_CPU_LIMIT);
}

/* A run whose end is missing has less of everything, and on a busy machine any run can have more. */
static void drop_what_mishaps_explain(const struct tree *tree, const struct fitness *fitness,
                                      const struct ready_change *ready, finding_list *findings)
{
    bool was_busy = machine_was_busy(&tree->facts[BEFORE]) || machine_was_busy(&tree->facts[AFTER]),
         is_alike = asks_and_has_the_same_cpu(tree->facts);
    bool has_pairs = ready->pairs.count >= ENOUGH_PAIRS; /* which time the whole far better than profiles */
    size_t kept = 0;
    ARRAY_EACH (finding, *findings) {
        int smaller = finding->explained > 0 ? BEFORE : AFTER;
        if (tree->cut_short[smaller] || (fitness->window_cuts[smaller] && !fitness->window_cuts[!smaller]) ||
            ((was_busy || (is_alike && finding->starved) ||
              (has_pairs && measure_is_elapsed(finding->measure))) &&
             finding->kind == FINDING_OVERALL && finding->explained * ready->direction <= 0))
            finding_free(finding);
        else
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
}

/* Less of something does not make a start faster that was seen to be later. */
static bool is_later(const struct tree *tree, const struct ready_change *ready, bool has_path)
{
    if (ready->judged)
        return ready->after > ready->before;
    return has_path && tree_total(tree, 0, AFTER, MEASURE_PATH) > tree_total(tree, 0, BEFORE, MEASURE_PATH);
}

struct decision decide_verdict(const struct tree *tree, finding_list findings,
                               const struct ready_change *ready, const struct fitness *fitness,
                               measure_id usual_measure)
{
    struct decision decision = {.measure = usual_measure};
    drop_what_mishaps_explain(tree, fitness, ready, &findings);
    bool has_path = usual_measure == MEASURE_PATH;
    enum level deciding = LEVEL_BACKGROUND;
    ARRAY_EACH (finding, findings)
        if (level_of(finding) < deciding && !(has_path && finding->measure == MEASURE_WALL))
            deciding = level_of(finding);
    double grew = 0, shrank = 0;
    ARRAY_EACH (finding, findings) {
        if (level_of(finding) != deciding || deciding == LEVEL_BACKGROUND)
            continue;
        *(finding->explained > 0 ? &grew : &shrank) += fabs(finding->explained);
        decision.measure = has_path ? MEASURE_PATH : finding->measure;
    }
    int direction = ready->direction ? ready->direction : grew >= shrank ? 1 : -1;
    if (ready->direction)
        decision.verdict = direction > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
    else if (deciding == LEVEL_BACKGROUND || (fitness->window_cuts[BEFORE] && fitness->window_cuts[AFTER]))
        decision.verdict = VERDICT_UNCHANGED;
    else if (fmin(grew, shrank) > fmax(grew, shrank) / dominating_factor)
        decision.verdict = VERDICT_MIXED;
    else
        decision.verdict = grew > shrank                     ? VERDICT_SLOWER
                           : is_later(tree, ready, has_path) ? VERDICT_UNCHANGED
                                                             : VERDICT_FASTER;
    rank_findings(&decision, &findings, direction, has_path);
    free(findings.items);
    return decision;
}
