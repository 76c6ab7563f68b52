/* What `record` says while it runs, and why it stopped. */
#pragma once

#include "record/experiment.h"

/* One line on stderr, which must be a terminal: the starts, the estimate and the time left. */
void show_record_progress(const struct experiment *experiment);
void clear_record_progress(void);

void print_ending(const struct experiment *experiment);
