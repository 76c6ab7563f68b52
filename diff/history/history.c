#include "diff/history/history.h"

#include "diff/words/sides.h"

/* A drift is sought between a stretch's first and last thirds, which lie well apart. */
enum { DRIFT_PARTS = 3 };

/* More would hardly sharpen the test, and would make a long quiet history slow. */
enum { MOST_POOLED = 7 };

/* Fewer entries than this are too short a stretch to drift. */
enum { SHORTEST_DRIFT = 6 };

static void pool_span(const struct history *history, struct span span, struct side *side)
{
    const struct history_entry *first = NULL, *last = NULL;
    *side = (struct side){0};
    for (size_t index = span.first; index < span.end; index++) {
        const struct history_entry *entry = &history->entries.items[index];
        if (entry->error)
            continue;
        first = first ? first : entry;
        last = entry;
        ARRAY_EACH (recording, entry->side.recordings) {
            ARRAY_PUSH(side->recordings, *recording);
            ARRAY_PUSH(side->batches, (uint32_t)index);
        }
    }
    if (first)
        side->label = first == last ? memory_copy_string(first->side.label)
                                    : text_format("%s to %s", first->side.label, last->side.label);
}

int history_sides(const struct history *history, const struct step *step, struct side sides[MAX_SIDES])
{
    int count = 0;
    if (step->before.end > step->before.first)
        pool_span(history, step->before, &sides[count++]);
    pool_span(history, step->after, &sides[count++]);
    return count;
}

static char *word_step(const struct result *result)
{
    struct text headline = {0};
    text_put(&headline, result->is_diff ? result->headline : "Baseline: ");
    if (!result->is_diff)
        word_description(&headline, result);
    return headline.data;
}

/* `summary`, unless NULL, receives the after side's. */
static int take_step(struct history *history, struct study_options options, struct step *step,
                     struct side_summary *summary, struct error *err)
{
    struct side sides[MAX_SIDES];
    int count = history_sides(history, step, sides);
    struct study study;
    int status = study_run(&study, history->catalog, sides, count, options, err);
    if (status == 0) {
        struct result *result = &study.result;
        history->jvm |= study.tree.form.jvm;
        step->verdict = result->verdict;
        step->headline = word_step(result);
        step->findings = result->findings;
        result->findings = (finding_list){0};
        if (summary) {
            *summary = result->sides[count - 1];
            result->sides[count - 1] = (struct side_summary){0};
            summary->facts = (struct facts){0};
            facts_merge(&summary->facts, &study.plan.facts[count - 1]);
        }
    }
    study_free(&study);
    for (int side = 0; side < count; side++)
        side_free(&sides[side]);
    return status;
}

static void step_free(struct step *step)
{
    finding_list_free(&step->findings);
    free(step->headline);
    free(step->page);
    free(step->picture);
}

static void judge_entry(struct history *history, struct study_options options, size_t index,
                        struct span before)
{
    struct history_entry *entry = &history->entries.items[index];
    entry->step = (struct step){before, {index, index + 1}};
    struct error unlike, err;
    bool compared = before.end > before.first;
    if (compared && take_step(history, options, &entry->step, &entry->summary, &unlike) == 0)
        return;
    /* If it is sound by itself, the recipe for recording changed, and the history starts again from here. */
    entry->step.before = (struct span){0};
    if (take_step(history, options, &entry->step, &entry->summary, &err) < 0 ||
        (compared && history->baseline)) {
        entry->error = text_printable(entry->step.headline ? unlike.message : err.message);
    } else if (compared) {
        char *reason = text_printable(unlike.message);
        free(entry->step.headline);
        entry->step.headline = text_format("New baseline: %s", reason);
        free(reason);
    }
}

/* Narrow a span to `count` sound entries at its start or its end. */
static struct span narrow(const struct history *history, struct span span, size_t count, bool from_end)
{
    size_t length = 0;
    for (; count && length < span.end - span.first; length++)
        count -= !history->entries.items[from_end ? span.end - 1 - length : span.first + length].error;
    return from_end ? (struct span){span.end - length, span.end}
                    : (struct span){span.first, span.first + length};
}

static void look_for_drift(struct history *history, struct study_options options, struct span stretch)
{
    size_t sound = 0;
    for (size_t index = stretch.first; index < stretch.end; index++)
        sound += !history->entries.items[index].error;
    if (sound < SHORTEST_DRIFT)
        return;
    size_t each = sound / DRIFT_PARTS < MOST_POOLED ? sound / DRIFT_PARTS : MOST_POOLED;
    struct step drift = {narrow(history, stretch, each, false), narrow(history, stretch, each, true)};
    struct error unlike;
    if (take_step(history, options, &drift, NULL, &unlike) == 0 && step_changed(&drift))
        ARRAY_PUSH(history->drifts, drift);
    else
        step_free(&drift);
}

static void judge_in_turn(struct history *history, struct study_options options)
{
    struct span stretch = {0};
    for (size_t index = 0; index < history->entries.count; index++) {
        const struct history_entry *entry = &history->entries.items[index];
        if (!entry->error)
            judge_entry(history, options, index, narrow(history, stretch, MOST_POOLED, true));
        if (entry->error)
            continue;
        if (entry->step.verdict != VERDICT_UNCHANGED) {
            look_for_drift(history, options, stretch);
            stretch.first = index;
        }
        stretch.end = index + 1;
    }
    look_for_drift(history, options, stretch);
}

static int judge_against_baseline(struct history *history, struct study_options options, struct error *err)
{
    size_t chosen = 0, count = history->entries.count;
    while (chosen < count && strcmp(history->entries.items[chosen].side.label, history->baseline) != 0)
        chosen++;
    if (chosen == count)
        return error_set(err, "--baseline %s: there is no such entry; they have names like %s",
                         history->baseline, history->entries.items[0].side.label);
    const struct history_entry *baseline = &history->entries.items[chosen];
    if (!baseline->error)
        judge_entry(history, options, chosen, (struct span){0});
    if (baseline->error)
        return error_set(err, "--baseline %s is unusable: %s", history->baseline, baseline->error);
    for (size_t index = 0; index < count; index++)
        if (index != chosen && !history->entries.items[index].error)
            judge_entry(history, options, index, (struct span){chosen, chosen + 1});
    return 0;
}

int history_judge(struct history *history, struct study_options options, struct error *err)
{
    if (history->baseline)
        return judge_against_baseline(history, options, err);
    judge_in_turn(history, options);
    return 0;
}

void history_free(struct history *history)
{
    ARRAY_EACH (entry, history->entries) {
        side_free(&entry->side);
        facts_free(&entry->summary.facts);
        side_summary_free(&entry->summary);
        step_free(&entry->step);
        free(entry->error);
    }
    ARRAY_EACH (drift, history->drifts)
        step_free(drift);
    free(history->entries.items);
    free(history->drifts.items);
}

const char *history_verdict_key(const struct history_entry *entry)
{
    return entry->error                          ? "error"
           : entry->step.verdict == VERDICT_NONE ? "baseline"
                                                 : verdict_keys[entry->step.verdict];
}
