/* A set-up and its changes, in words. */
#pragma once

#include "diff/judge/setup_changes.h"

/* Of a value that is known: "17.0.15", "6,028 MiB", "the JDK's own"; a long list is counted. */
void word_setup_value(struct text *text, const struct setup *setup, enum setup_key key);

/* "JDK 17.0.15 → 25.0.3", "agent jacocoagent.jar added", "jars: 41 in other versions, 6 new". */
void word_setup_change(struct text *text, const struct setup_changes *changes, enum setup_key key);

/* A jar, a flag or a module: "hibernate-core 6.6 → 7.1" if it changed, and otherwise its name. */
void word_pair(struct text *text, struct name_pair pair);

/* The archive that the options ask for: "CDS archive" or "AOT cache". */
const char *word_archive(const struct setup *setup);
