/* A finding's name, figures and detail. */
#pragma once

#include "diff/result.h"
#include "diff/words/figures.h"

/* Fill in its words. */
void word_finding(const struct result *result, struct finding *finding);

/* "new" or "gone", and then the separator; or nothing. */
struct figure word_fate(const struct finding *finding, const char *separator);

/* Add a name without its package and signature. */
void word_short_name(struct text *text, const struct catalog *catalog, uint32_t name);

/* A new string, or NULL unless there are findings on the path. */
char *word_rest(const struct result *result);
