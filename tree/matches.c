#include "tree/matches.h"

void matches_free(struct matches *matches)
{
    if (!matches)
        return;
    free(matches->names);
    free(matches->standings);
    intern_free(&matches->calls);
    free(matches);
}
