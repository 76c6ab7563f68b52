#include "diff/history/history.h"

/* A drift is sought between a stretch's first and last thirds, which lie well apart. */
enum { DRIFT_PARTS = 3 };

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

int history_take_step(const struct history *history, struct step *step, struct error *err)
{
    json_t *record = history->examiner.examine(history->examiner.context, step, err);
    if (record)
        step_restore(step, record);
    return record ? 0 : -1;
}

static void judge_entry(struct history *history, size_t index, struct span before)
{
    struct history_entry *entry = &history->entries.items[index];
    entry->step = (struct step){STEP_ENTRY, before, span_of_one(index)};
    struct error unlike, err;
    if (history_take_step(history, &entry->step, &unlike) < 0) {
        /* If it is sound by itself, the recipe for recording changed, and the history starts again from here.
         */
        entry->step = (struct step){history->baseline ? STEP_CHECK : STEP_ENTRY, {0}, span_of_one(index)};
        if (history_take_step(history, &entry->step, &err) < 0)
            entry->error = text_printable(err.message);
        else
            *(history->baseline ? &entry->error : &entry->unlike) = text_printable(unlike.message);
    }
    if (entry->error)
        return;
    step_restore_summary(&entry->step, &history->catalog->measures, &entry->summary);
    history->jvm |= json_is_true(json_object_get(entry->step.record, "jvm"));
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

bool history_guess_next(const struct history *history, struct step *step)
{
    size_t next = step->after.end, compared = step->before.end - step->before.first;
    while (next < history->entries.count &&
           (history->entries.items[next].error || next == step->before.first))
        next++;
    /* Right after a change, as all through a warm-up, another is likely. */
    if (step->kind != STEP_ENTRY || next == history->entries.count || compared < (history->baseline ? 1 : 2))
        return false;
    if (!history->baseline)
        step->before = narrow(history, (struct span){step->before.first, step->after.end}, MOST_POOLED, true);
    step->after = span_of_one(next);
    return true;
}

static void look_for_drift(struct history *history, struct span stretch)
{
    size_t sound = 0;
    for (size_t index = stretch.first; index < stretch.end; index++)
        sound += !history->entries.items[index].error;
    if (sound < SHORTEST_DRIFT)
        return;
    size_t each = sound / DRIFT_PARTS < MOST_POOLED ? sound / DRIFT_PARTS : MOST_POOLED;
    struct step drift = {STEP_DRIFT, narrow(history, stretch, each, false),
                         narrow(history, stretch, each, true)};
    struct error unlike;
    if (history_take_step(history, &drift, &unlike) == 0 && step_changed(&drift))
        ARRAY_PUSH(history->drifts, drift);
    else
        step_free(&drift);
}

static void judge_in_turn(struct history *history)
{
    struct span stretch = {0};
    for (size_t index = 0; index < history->entries.count; index++) {
        const struct history_entry *entry = &history->entries.items[index];
        if (!entry->error)
            judge_entry(history, index, narrow(history, stretch, MOST_POOLED, true));
        if (entry->error)
            continue;
        if (entry->step.verdict != VERDICT_UNCHANGED) {
            look_for_drift(history, stretch);
            stretch.first = index;
        }
        stretch.end = index + 1;
    }
    look_for_drift(history, stretch);
}

static int judge_against_baseline(struct history *history, struct error *err)
{
    size_t chosen = 0, count = history->entries.count;
    while (chosen < count && strcmp(history->entries.items[chosen].side.label, history->baseline) != 0)
        chosen++;
    if (chosen == count)
        return error_set(err, "--baseline %s: there is no such entry; they have names like %s",
                         history->baseline, history->entries.items[0].side.label);
    const struct history_entry *baseline = &history->entries.items[chosen];
    if (!baseline->error)
        judge_entry(history, chosen, (struct span){0});
    if (baseline->error)
        return error_set(err, "--baseline %s is unusable: %s", history->baseline, baseline->error);
    for (size_t index = 0; index < count; index++)
        if (index != chosen && !history->entries.items[index].error)
            judge_entry(history, index, span_of_one(chosen));
    return 0;
}

static const json_t *setup_at(const struct history_entry *entry)
{
    return json_object_get(json_object_get(entry->step.record, "side"), "setup");
}

/* An entry's own step would not do: a set-up that changed nothing differs from its pool for days. */
static void mark_setup_changes(struct history *history)
{
    const struct history_entry *former = NULL;
    ARRAY_EACH (entry, history->entries) {
        if (entry->error)
            continue;
        struct step step = {STEP_CHECK, former ? former->step.after : (struct span){0}, entry->step.after};
        struct error unlike;
        if (former && !json_equal(setup_at(former), setup_at(entry)) &&
            history_take_step(history, &step, &unlike) == 0)
            entry->setup_change = step_text(&step, "setup_change");
        step_free(&step);
        former = entry;
    }
}

int history_judge(struct history *history, struct error *err)
{
    if (!history->baseline)
        judge_in_turn(history);
    else if (judge_against_baseline(history, err) < 0)
        return -1;
    mark_setup_changes(history);
    return 0;
}

void history_free(struct history *history)
{
    ARRAY_EACH (entry, history->entries) {
        side_free(&entry->side);
        facts_free(&entry->summary.facts);

        step_free(&entry->step);
        free(entry->error);
        free(entry->page);
        free(entry->unlike);
    }
    ARRAY_EACH (drift, history->drifts)
        step_free(drift);
    free(history->entries.items);
    free(history->drifts.items);
    free(history->regressions.items);
    free(history->methods.items);
}

const char *history_verdict_key(const struct history_entry *entry)
{
    return entry->error                          ? "error"
           : entry->step.verdict == VERDICT_NONE ? "baseline"
                                                 : verdict_keys[entry->step.verdict];
}
