#include "cli/commands.h"

const struct command *const commands[] = {&record_command, &tune_command,   &render_command,
                                          &diff_command,   &report_command, NULL};
