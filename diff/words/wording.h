/* The sentences of a result: its headline and its findings. */
#pragma once

#include "diff/result.h"

void word_finding(const struct result *result, struct finding *finding);

/* A new string. */
char *word_headline(const struct result *result);

/* Add the headline of one side, without its label. */
void word_description(struct text *text, const struct result *result);

/* Add a name without its package and signature. */
void word_short_name(struct text *text, const struct catalog *catalog, uint32_t name);

/* Add the sides' labels, runs and unit: "before: a (3 cpu runs); after: b (1 cpu run); samples". */
void word_sides(struct text *text, const struct result *result, const char *separator);
