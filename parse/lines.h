/* A text file in blocks of whole lines, or line by line for the formats that one core is enough for. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"
#include "parse/source.h"

struct line_block {
    ARRAY(char) bytes;
    bool unterminated; /* the file ends with this block, without a line end */
};

enum block_status { BLOCK_FAILED = -1, BLOCK_END, BLOCK_READ, BLOCK_LINE_TOO_LONG };

/* `carry` holds the start of a line between calls. */
enum block_status lines_read_block(struct line_block *block, struct source *source, struct text *carry,
                                   struct error *err);

extern const char lone_carriage_returns[]; /* a fault, with its remedy */

/* The error for BLOCK_LINE_TOO_LONG. */
int lines_refuse_long(const char *path, size_t line_number, struct error *err);

/*
 * `line` is trimmed, ends in a NUL and may be changed. Returns NULL, or what is wrong with the line and how
 * to mend it, which stops the reading.
 */
typedef const char *line_reader(void *context, char *line);

/* Blank lines are passed over. `path` is for errors. */
int lines_read(struct source *source, const char *path, line_reader *read, void *context, struct error *err);
