/*
 * Many sides in order. Each is compared with those since the last change, pooled, so that a regression is
 * flagged on the night it came, and is then followed until it is fixed. Each unbroken stretch is also
 * compared end to end, for drift.
 */
#pragma once

#include "diff/history/step.h"

/* More would hardly sharpen the test, and would make a long quiet history slow. */
enum { MOST_POOLED = 7 };

struct history_entry {
    struct side side;         /* it has recordings only once a step has needed them */
    char *error;              /* if it cannot be judged; then only its page is meaningful */
    char *page;               /* the name of its file in the report */
    char *unlike;             /* why it starts a new baseline, or NULL */
    const char *setup_change; /* what differs from the entry before, in words, or NULL */
    struct side_summary summary;
    struct step step;
    json_t *weights; /* see struct examiner; borrowed, and NULL if no method is followed here */
};

/* A lost one could not be compared with later entries. */
enum regression_standing { REGRESSION_OPEN, REGRESSION_FIXED, REGRESSION_LOST };

struct regression {
    const struct step *step;
    const struct cause *cause; /* the first that grew, or NULL if nothing particular did */
    enum regression_standing standing;
    size_t ended; /* the entry at which it ceased to be open */
};

/* A method that a finding named. It is followed from the entries that the finding was compared with. */
struct followed_method {
    const struct cause *cause;
    size_t first;
};

typedef ARRAY(struct followed_method) method_list;

enum levelling {
    LEVELLING_UNASKED,
    LEVELLING_NO_GAIN,
    LEVELLING_FOUND,
    LEVELLING_NOT_YET,
    LEVELLING_UNCLEAR
};

/* Of a series by amount of warm-up. */
struct warm_up {
    enum levelling levelling;
    measure_id measure;
    size_t first, level, last; /* entries; unless it is found, `level` is the one before the last */
};

/* Does the work that needs recordings. What it returns stays its own, and outlives the history. */
struct examiner {
    void *context;
    /* The step's record; NULL if its sides cannot be compared. */
    json_t *(*examine)(void *context, const struct step *step, struct error *err);

    /* Give each entry that has a followed method its `weights`: its time in each, as {measure: {name:
     * weight}}. */
    void (*weigh)(void *context);
};

struct history {
    struct catalog *catalog;
    struct examiner examiner;
    const char *folder;
    const char *baseline; /* the label of the entry that all are compared with, or NULL */
    ARRAY(struct history_entry) entries;

    ARRAY(struct step) drifts;
    ARRAY(struct regression) regressions; /* in order */
    method_list methods;                  /* the latest named first */
    struct warm_up warm_up;
    bool jvm;
};

/* Fill in the entries, whose labels and errors the caller has set. Fails only if the baseline is unusable. */
int history_judge(struct history *history, struct error *err);
void history_free(struct history *history);

/* Fill in a step whose kind and spans are set. The caller frees it, even on failure. */
int history_take_step(const struct history *history, struct step *step, struct error *err);

/*
 * Turn an entry's step into the next entry's, as that will be if this one changes nothing, or with a baseline
 * in any case. False if there is none, or the guess would probably be wrong.
 */
bool history_guess_next(const struct history *history, struct step *step);

/* Make the sides that a step compares, and return how many: 1 for a baseline. The caller frees them. */
int history_sides(const struct history *history, const struct step *step, struct side sides[MAX_SIDES]);

/* "baseline", "error", or the verdict. */
const char *history_verdict_key(const struct history_entry *entry);

static inline const char *history_label(const struct history *history, size_t index)
{
    return history->entries.items[index].side.label;
}

static inline struct span span_of_one(size_t index)
{
    return (struct span){index, index + 1};
}

static inline bool entry_changed(const struct history_entry *entry)
{
    return !entry->error && step_changed(&entry->step);
}
