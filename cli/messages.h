#pragma once

#include "cli/settings.h"

/* One line on stderr. Paths and names in it cannot steer the terminal. */
void print_diagnostic(const char *message);

/* Returns the limits' exit status. A failure is told even when the summary is not. */
enum exit_status report_limits(const struct result *result, bool summary_hidden);
