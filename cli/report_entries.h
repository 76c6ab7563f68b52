/* From a folder to the entries of a history. */
#pragma once

#include "cli/inputs.h"
#include "diff/history.h"

/* Read every entry of the folder but the hidden ones and `output`. One that is damaged gets an error, and is
 * no failure. */
int read_entries(struct history *history, struct inputs *inputs, const char *folder, const char *output,
                 const struct read_options *options, struct error *err);
