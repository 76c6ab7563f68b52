/* The commands. Each is a file of its own, and a row in commands.c. */
#pragma once

#include "cli/option_types.h"
#include "cli/options.h"
#include "cli/settings.h"

struct command {
    const char *name, *summary, *usage, *examples;
    option_groups shared; /* they fill struct settings */
    option_groups own;    /* they fill a struct of the command's, which starts zeroed */
    size_t own_size;
    /* Returns an exit status, or -1 with err filled. */
    int (*run)(struct settings *settings, const void *own, struct error *err);
};

extern const struct command record_command, tune_command, render_command, diff_command, report_command;

/* It ends with NULL. */
extern const struct command *const commands[];
