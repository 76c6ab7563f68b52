/* What the sides are, and where one side's time goes. */
#pragma once

#include "diff/result.h"

/* What was timed: Ready, or a load. The second of each opens a sentence. */
struct timed_words {
    const char *noun, *heading;
    const char *lead, *opening; /* before the figure */
};

struct timed_words timed_words(bool of_load);

/* Add the headline of one side, without its label. */
void word_description(struct text *text, const struct result *result);

/* Add the sides' labels, runs and unit: "before: a (3 cpu runs); after: b (1 cpu run); samples". */
void word_sides(struct text *text, const struct result *result, const char *separator);

/* Without cpu samples, running includes starved, and is called so. */
const char *state_label(const struct measure_summary *summary, enum state state);
