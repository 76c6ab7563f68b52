/* The syntax of one line of collapsed stacks. */
#pragma once

#include "base/error.h"
#include "tree/run.h"

enum line_kind {
    LINE_STACK,
    LINE_BLANK, /* or a comment */
    LINE_HEADER,
    LINE_LOG, /* an application's, whatever else it looks like */
    /* The rest are damage if the line holds a semicolon, and console chatter if not. */
    LINE_NO_COUNT,
    LINE_NEGATIVE,
    LINE_ODD_NUMBER,
};

struct line {
    enum line_kind kind;
    const char *start, *end; /* trimmed; of a stack, without the counts */
    double counts[2];
};

/* In place, as copying a line that was just written would stall. */
void line_parse(struct line *line, const char *start, const char *end, int counts);

/* Whether the text ends in a blank and a number. */
bool line_ends_in_count(const char *start, const char *end);

/*
 * Where the frame that starts at `start` ends. That is `semicolon`, the first one, except inside a thread's
 * name or a method descriptor.
 */
const char *line_frame_end(const char *start, const char *semicolon, const char *end);

/* Read a `# jflame` line into header. Returns NULL, or what is wrong with it. */
const char *line_read_header(const struct line *line, struct run_header *header);
