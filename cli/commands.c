#include "cli/commands.h"

extern const struct command render_command, diff_command, report_command;

const struct command *const commands[] = {&render_command, &diff_command, &report_command, NULL};
