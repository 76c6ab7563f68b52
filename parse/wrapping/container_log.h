/* A container's output, out of the lines in which Docker or the CRI store it. */
#pragma once

#include "parse/lines.h"

/* Give the first two members; the rest start zeroed. */
struct container_log {
    struct source *source;
    const char *path;
    struct line_block block;
    struct text carry;
    struct text unfinished[2]; /* a long line is stored in parts, and stdout's and stderr's may alternate */
    struct text output;
    size_t taken, line_number;
};

bool is_container_log(const char *head, size_t length);

/* A byte_feed, whose context is the log. */
ssize_t container_log_feed(void *context, char *buffer, size_t size, struct error *err);
void container_log_free(struct container_log *log);
