#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

void print_diagnostic(const char *message)
{
    char *line = text_printable(message);
    fprintf(stderr, "jflame: %s\n", line);
    free(line);
}

enum exit_status report_limits(const struct result *result, bool summary_hidden)
{
    ARRAY_EACH (outcome, result->limits)
        if (outcome->standing >= LIMIT_IN_DOUBT && summary_hidden)
            print_diagnostic(outcome->text);
    return result->standing == LIMIT_EXCEEDED   ? EXIT_OVER_LIMIT
           : result->standing == LIMIT_IN_DOUBT ? EXIT_IN_DOUBT
                                                : EXIT_DONE;
}
