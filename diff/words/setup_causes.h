/* What a headline and its notes say of the set-up and the classes. */
#pragma once

#include "diff/result.h"

/*
 * If the profiles show that a change of set-up is the cause of the verdict, add the separator and "the CDS
 * archive was rejected, so class loading takes 237 ms more", and return true.
 */
bool word_setup_cause(struct text *text, const struct result *result, const char *separator);

/* Add ", with JDK 17 → 25" for the changes that may bear on the verdict, if there are any. */
void word_setup_context(struct text *text, const struct result *result);

void note_setup_changed(struct text *text, const struct result *result);
void note_classes_changed(struct text *text, const struct result *result);
void note_setup_varies(struct text *text, const struct result *result);

/* How a limit on classes came out, after its standing. */
void word_class_limit(struct text *text, const struct result *result, const struct limit_outcome *outcome);
