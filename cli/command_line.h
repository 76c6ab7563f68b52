/* From a command's arguments to its settings. */
#pragma once

#include "cli/commands.h"

struct command_line {
    const struct command *command;
    struct settings settings;
    void *own;
};

/* `arguments` follow the command's name, and end with NULL. The caller frees the line, even on failure. */
int command_line_parse(struct command_line *line, const struct command *command, char *const *arguments,
                       struct error *err);
void command_line_free(struct command_line *line);
