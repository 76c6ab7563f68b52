#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

void print_message(const char *message)
{
    struct text line = {0};
    text_add_printable(&line, message, strlen(message));
    fprintf(stderr, "jflame: %s\n", line.data);
    free(line.data);
}
