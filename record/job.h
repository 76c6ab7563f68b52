/* A shell command and everything that it starts, under a keeper. */
#pragma once

#include <poll.h>

#include "base/pattern.h"
#include "record/keeper.h"
#include "record/site.h"

struct job {
    pid_t keeper, shell;
    int control, gate, output; /* -1 once closed */
    bool exited;               /* the shell, with `status` and `usage` */
    int status;
    struct rusage usage;
    const pattern_list *awaited; /* optional: sets `seen` when a line of the output matches */
    bool seen;
    struct text tail, line;
};

/* The shell starts, and waits at a gate, so that none of this is timed. Call job_free, even on failure. */
int job_prepare(struct job *job, const struct site *site, const struct kept_command *launch,
                struct error *err);
void job_release(struct job *job);

/* Kills what is left, and waits until it is gone. */
void job_free(struct job *job);

static inline bool job_is_over(const struct job *job)
{
    return job->control < 0;
}

/* What to poll before job_update, which takes in the output and the news without waiting. */
enum { JOB_FILES = 2 };
void job_files(const struct job *job, struct pollfd files[JOB_FILES]);
void job_update(struct job *job);

/* "exited with status 1", or the signal. */
void job_describe_exit(const struct job *job, struct text *text);

/* Add the last lines of its output to the list, made printable. */
void job_last_lines(const struct job *job, string_list *lines);
