/* Diagnoses and caveats, each with its evidence and a next step. They never decide the verdict. */
#pragma once

#include "diff/result.h"

/* A rule adds its sentence if the evidence is there, and otherwise nothing. */
struct note_rule {
    const char *id;
    void (*write)(struct text *text, const struct result *result);
    bool leads;
};

/* Each list ends with an empty row. */
extern const struct note_rule change_rules[];    /* why two sides differ */
extern const struct note_rule fitness_rules[];   /* what is wrong with the runs */
extern const struct note_rule fact_rules[];      /* what the JVM, the cgroup and the pod say of each side */
extern const struct note_rule diagnosis_rules[]; /* what the only side, or the after side, suffers from */
extern const struct note_rule path_rules[];      /* what the path leaves unexplained */
extern const struct note_rule recording_rules[]; /* what the recordings lack, and what was left out */

/* The limits' outcomes must have their words. */
note_list word_notes(const struct result *result);
