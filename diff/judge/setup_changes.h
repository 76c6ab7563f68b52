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

/* The application's own, which changes with every build. */
bool setup_is_main_jar(const struct setup_changes *changes, struct name_pair jar);

/* Whether the JDK or a library is in another version. */
bool setup_is_upgrade(const struct setup_changes *changes);

void setup_changes_free(struct setup_changes *changes);
