/*
 * Files are written beside their targets and renamed once all are whole, so a failed or interrupted command
 * leaves no partial file and every existing one as it was.
 */
#pragma once

#include <dirent.h>
#include <signal.h>
#include <stdio.h>

#include "base/error.h"
#include "base/intern.h"
#include "base/memory.h"

struct staged_file {
    char *path, *target, *temporary; /* as given; with links followed; beside the target */
};

struct staging {
    ARRAY(struct staged_file) files;
    struct intern folders; /* that hold any of them */
    ARRAY(DIR *) locks;
    sigset_t former_mask;
};

/* Signals that end the program are held back until staging_finish. */
void staging_begin(struct staging *staging);

/* Returns NULL on failure. */
FILE *staging_open(struct staging *staging, const char *path, struct error *err);

/* Close any stream. Returns its writer's `status`, or what went wrong with the stream since it was opened. */
int finish_output(FILE *out, const char *path, int status, struct error *err);

/* Move the files into place if `status` is 0, or else remove them. Returns the status, or a new failure. */
int staging_finish(struct staging *staging, int status, struct error *err);
