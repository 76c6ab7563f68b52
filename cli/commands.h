/* The commands, one file each. */
#pragma once

#include "cli/settings.h"

struct command_row {
    const char *name, *summary, *usage, *examples;
    /* Returns an exit status, or -1 with err filled. */
    int (*run)(struct settings *settings, struct error *err);
};

extern const struct command_row commands[COMMAND_COUNT];

int run_render(struct settings *settings, struct error *err);
int run_diff(struct settings *settings, struct error *err);
int run_report(struct settings *settings, struct error *err);
