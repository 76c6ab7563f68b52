/* The table of options, from which come the parser, --help and the shell completions. */
#pragma once

#include "cli/settings.h"

enum {
    FOR_RENDER = 1 << COMMAND_RENDER,
    FOR_DIFF = 1 << COMMAND_DIFF,
    FOR_REPORT = 1 << COMMAND_REPORT,
    FOR_ALL = (1 << COMMAND_COUNT) - 1,
};

/* A row with only `help` is a heading. */
struct option_row {
    const char *name;
    char letter;
    const char *argument; /* its placeholder; a|b|c lists the choices */
    unsigned commands;
    int (*apply)(const struct option_row *row, void *field, const char *value, struct error *err);
    size_t field; /* an offset into struct settings */
    const char *help;
    double least, most; /* of a number */
};

extern const struct option_row option_rows[];
extern const size_t option_row_count;
