/* From a folder to the entries of a history. */
#pragma once

#include "cli/inputs.h"
#include "diff/history/history.h"

/* Read all entries but hidden ones and `output`. A damaged one gets an error, and is no failure. */
int read_entries(struct history *history, struct inputs *inputs, const char *folder, const char *output,
                 const struct read_options *options, struct error *err);
