/* What `jflame tune` found, as text, Markdown and JSON. */
#pragma once

#include <stdio.h>

#include "diff/judge/tuning.h"

void tuning_write_text(FILE *out, const struct tuning *tuning, bool color);

/* `image` is the picture's address, or NULL. */
void tuning_write_markdown(FILE *out, const struct tuning *tuning, const char *image);
void tuning_write_json(FILE *out, const struct tuning *tuning);
