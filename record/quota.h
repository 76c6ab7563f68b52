/* A CPU limit as a container has it: a cgroup of one start's own, made by jflame or else by systemd. */
#pragma once

#include <jansson.h>

#include "record/job.h"

/* Zeroed, there is no limit. */
struct quota {
    double cpus;
    char *cgroup;
    char *refusal;          /* why jflame could not make one itself; then `wrapper` asks systemd */
    char *property;         /* for the wrapper */
    const char *wrapper[8]; /* for struct kept_command */
};

/* Before the launch. No existing cgroup is changed. */
void quota_make(struct quota *quota, const struct site *site, double cpus);

/* With the job at its gate. Fails unless the limit is then in force. */
int quota_apply(struct quota *quota, const struct job *job, struct error *err);

void quota_take_figures(const struct quota *quota, json_t *facts);

/* After the job has gone. */
void quota_free(struct quota *quota);
