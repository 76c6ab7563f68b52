/*
 * One comparison in a history. All that a history knows of it comes from its record, a JSON value, so a step
 * that an earlier run of the report took needs no recording read again.
 */
#pragma once

#include <jansson.h>

#include "diff/result.h"

/* Entries from `first` up to `end`, less the damaged ones. */
struct span {
    size_t first, end;
};

/* A check answers a question of the history's own, and has no page. */
enum step_kind { STEP_ENTRY, STEP_DRIFT, STEP_CHECK };

/* A finding, as far as a history follows it. */
struct cause {
    const char *name, *title, *change, *measure;
    double delta;
    bool is_method;
    bool is_particular; /* not a change in everything alike */
    bool is_background; /* Ready did not wait for it */
};

/* Its strings are the record's. */
struct step {
    enum step_kind kind;
    struct span before, after; /* `before` is empty for a baseline */
    json_t *record;
    enum verdict verdict; /* VERDICT_NONE for a baseline */
    const char *headline;
    ARRAY(struct cause) causes;
};

/* A new reference. Its maker adds the files' names, and the `findings` and an entry's `side` as JSON has
 * them. */
json_t *step_record(const struct result *result);

/* The step borrows the record. */
void step_restore(struct step *step, json_t *record);

/* The figures of the after side that charts and tables show. The caller frees the facts. */
void step_restore_summary(const struct step *step, struct measures *measures, struct side_summary *summary);

void step_free(struct step *step);

/* A string of the record, or NULL. */
static inline const char *step_text(const struct step *step, const char *key)
{
    return json_string_value(json_object_get(step->record, key));
}

/* The path's figure is the time to Ready. */
#define SIGN_OF_READY "path"
#define SIGN_OF_LOAD "the load"

/* 1 if the step found that a figure rose, -1 if that it fell, otherwise 0. `key` is a measure's, or one of
 * those two. */
static inline int step_sign(const struct step *step, const char *key)
{
    return (int)json_integer_value(json_object_get(json_object_get(step->record, "signs"), key));
}

int step_sign_of_method(const struct step *step, const struct cause *method);

static inline bool step_changed(const struct step *step)
{
    return step->verdict == VERDICT_SLOWER || step->verdict == VERDICT_FASTER ||
           step->verdict == VERDICT_MIXED;
}
