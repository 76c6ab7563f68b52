/* What is wrong with the runs. */
#pragma once

#include "diff/result.h"

/* A clause that can follow "Cannot tell: ", and a sentence on what to do. The result must have a flaw. */
void word_flaw(struct text *text, const struct result *result);
const char *word_remedy(const struct result *result);
