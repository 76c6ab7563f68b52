/* What `record` and `tune` say while they run, and why they stopped. */
#pragma once

#include "record/experiment.h"

/* One line on stderr, which must be a terminal: the starts, the estimate and the time left. */
void show_record_progress(const struct experiment *experiment);
void show_time_left(double ms);
void clear_record_progress(void);

void print_ending(const struct experiment *experiment);

/* Of the command that failed, if one did. */
void print_last_lines(const struct rig *rig);

/* The command's status; after a signal, the one that a shell would give. */
int status_after(int interruption, int status, const struct error *err);
