#include "cli/commands.h"
#include "cli/labels.h"
#include "cli/present.h"

struct diff_settings {
    struct divider vs;
};

static int run_diff(struct settings *settings, const void *own_settings, struct error *err)
{
    const struct diff_settings *own = own_settings;
    argument_list paths[] = {settings->arguments, own->vs.arguments};
    if (!own->vs.given && paths[BEFORE].count > 2)
        return error_set(err, "diff got %zu paths; put --vs between the before side's and the after side's",
                         paths[BEFORE].count);
    if (!own->vs.given && paths[BEFORE].count) {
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
    int status = present_sides(settings, &(struct request){paths, MAX_SIDES, stem}, err);
    free(before);
    free(after);
    free(stem);
    return status;
}

static const struct option_row own_rows[] = {
    {"vs", 0, NULL, "the paths after it are the after side", AS_DIVIDER(diff_settings, vs)},
};
static const struct option_group own_group = OPTION_GROUP("Only for diff", own_rows);

const struct command diff_command = {
    "diff",
    "compare two sides and name what changed",
    "  jflame diff BEFORE AFTER [OPTION...]\n"
    "  jflame diff BEFORE... --vs AFTER... [OPTION...]\n"
    "  jflame diff TWO-COUNT-FILE [OPTION...]\n",
    "  jflame diff a.collapsed b.collapsed             write a-vs-b.flame.png and .html\n"
    "  jflame diff 2cpu/ 1cpu/ --interval 10ms         folders of repeated runs\n"
    "  jflame diff cold/ warm/ --view side-by-side -o warmup.png\n",
    .shared = OPTION_GROUPS(&output_group, &result_group, READING_GROUPS, &comparison_group, &title_group,
                            &picture_group, &canvas_group, &general_group),
    .own = OPTION_GROUPS(&own_group),
    .own_size = sizeof(struct diff_settings),
    .run = run_diff,
};
