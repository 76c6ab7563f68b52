/* Shows how much has been read, on stderr, if that is a terminal and reading takes more than a second. */
#pragma once

#include "base/task.h"
#include "parse/paths.h"
#include "parse/source.h"

struct progress {
    byte_counter read;
    const input_files *files;
    struct task task;
    int finished[2]; /* a pipe, which is closed at the end */
};

void progress_start(struct progress *progress, const input_files *files);

/* Leaves the line blank. */
void progress_stop(struct progress *progress);
