/* A text file, line by line, for the formats that are small or simple enough to read on one core. */
#pragma once

#include <stdbool.h>

#include "parse/source.h"

/*
 * `line` is trimmed, ends in a NUL and may be changed. Returns NULL, or what is wrong with the line and how
 * to mend it, which stops the reading.
 */
typedef const char *line_reader(void *context, char *line);

/* Blank lines are passed over. `path` is for errors. */
int lines_read(struct source *source, const char *path, line_reader *read, void *context, struct error *err);

/* Whether the start of a file matches a PCRE2 expression, in which ^ and $ are the ends of lines. */
bool lines_match(const char *head, size_t length, const char *expression);
