/*
 * Users' text stays text in Markdown. Backslashes would not stop a mention, an issue link, an emoji or an
 * address from coming alive, so every word that is not plainly harmless goes into a code span.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Each writes at most about 1,500 bytes, and must not be the first thing on its line. */
void markdown_text(FILE *out, const char *text, bool in_table);
void markdown_code(FILE *out, const char *text, bool in_table);

/* A paragraph of its own. */
void markdown_image(FILE *out, const char *description, const char *address);
