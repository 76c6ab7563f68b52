#include "cli/commands.h"
#include "cli/labels.h"
#include "cli/present.h"

int run_diff(struct settings *settings, struct error *err)
{
    argument_list paths[] = {settings->paths[BEFORE], settings->paths[AFTER]};
    if (!settings->has_vs && paths[BEFORE].count > 2)
        return error_set(err, "diff got %zu paths; put --vs between the before side's and the after side's",
                         paths[BEFORE].count);
    if (!settings->has_vs && paths[BEFORE].count) {
        settings->read.two_counts = paths[BEFORE].count == 1;
        paths[AFTER] = (argument_list){&ARRAY_LAST(paths[BEFORE]), 1, 1};
        paths[BEFORE].count = 1;
    }
    if (!paths[BEFORE].count || !paths[AFTER].count)
        return error_set(
            err, "diff needs two sides: jflame diff BEFORE AFTER, or jflame diff BEFORE... --vs AFTER...");

    char *before = label_of_paths(&paths[BEFORE]), *after = label_of_paths(&paths[AFTER]);
    char *stem =
        settings->read.two_counts ? memory_copy_string(before) : text_format("%s-vs-%s", before, after);
    int status = present_sides(settings, paths, MAX_SIDES, stem, err);
    free(before);
    free(after);
    free(stem);
    return status;
}
