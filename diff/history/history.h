/*
 * Many sides in order. Each is compared with those since the last change, pooled, so that a regression is
 * flagged on the night it came and then becomes the new normal. Each unbroken stretch is also compared end to
 * end, for drift.
 */
#pragma once

#include "diff/study.h"

/* Entries from `first` up to `end`, less the damaged ones. */
struct span {
    size_t first, end;
};

/* A comparison of two spans, with as much of its result as a report lists. */
struct step {
    struct span before, after; /* `before` is empty for a baseline */
    enum verdict verdict;      /* VERDICT_NONE for a baseline */
    char *headline;
    finding_list findings;
    char *page, *picture; /* the names of its files in the report, or NULL */
};

struct history_entry {
    struct side side;
    char *error; /* if it cannot be judged; then nothing below is meaningful */
    struct side_summary summary;
    struct step step;
};

struct history {
    struct catalog *catalog;
    ARRAY(struct history_entry) entries;
    ARRAY(struct step) drifts;
    const char *baseline; /* the label of the entry that all are compared with, or NULL */
    bool jvm;
};

/* Fill in the entries, whose sides and errors the caller has set. Fails only if the baseline is unusable. */
int history_judge(struct history *history, struct study_options options, struct error *err);
void history_free(struct history *history);

/* Make the sides that a step compares, and return how many: 1 for a baseline. The caller frees them. */
int history_sides(const struct history *history, const struct step *step, struct side sides[MAX_SIDES]);

/* "baseline", "error", or the verdict. */
const char *history_verdict_key(const struct history_entry *entry);

static inline bool step_changed(const struct step *step)
{
    return step->verdict != VERDICT_NONE && step->verdict != VERDICT_UNCHANGED;
}

static inline bool entry_changed(const struct history_entry *entry)
{
    return !entry->error && step_changed(&entry->step);
}
