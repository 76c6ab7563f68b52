/* How two sides' set-ups differ, in what both of them state. */
#pragma once

#include "diff/summary/setup.h"
#include "jvm/jars.h"

struct setup_changes {
    struct setup before, after;
    bool changed[SETUP_COUNT];
    struct name_pair main_jars;    /* that the sides were started from, where known */
    name_pairs pairs[SETUP_COUNT]; /* of a list: what is new, gone or in another version */
};

struct setup_changes setup_compare(const struct facts *before, const struct facts *after);
void setup_changes_free(struct setup_changes *changes);
