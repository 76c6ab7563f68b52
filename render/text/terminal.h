/* A result as plain text: the verdict first, then why, then the tables. */
#pragma once

#include <stdio.h>

#include "render/text/tables.h"

void terminal_write(FILE *out, const struct result *result, bool color);

/* Shared with the report: a headline with the leading notes and findings of `result`, which may be NULL. */
void terminal_write_verdict(FILE *out, const struct result *result, const char *headline, bool color);
void terminal_write_table(FILE *out, const struct table *table, bool color);
