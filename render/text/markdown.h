/* A result as GitHub-flavoured Markdown, for a comment or a step summary. It stands without its picture. */
#pragma once

#include <stdio.h>

#include "render/text/tables.h"

/* The first line, by which a job finds its own comment. */
#define MARKDOWN_MARKER "<!-- jflame -->"

/* Under 60,000 characters for any input. `image` is the picture's address, or NULL. */
void markdown_write(FILE *out, const struct result *result, const char *image);

/* The parts that a report's summary shares. */
void markdown_write_notes(FILE *out, const struct result *result, bool leading);
void markdown_write_findings(FILE *out, const struct result *result);
void markdown_write_table(FILE *out, const struct table *table);
