/* The one line that gives a diff's verdict and its cause, or describes the only side. */
#pragma once

#include "diff/result.h"

/* A new string. The findings must have their words. */
char *word_headline(const struct result *result);
