#include "cli/commands.h"
#include "cli/labels.h"
#include "cli/present.h"

struct render_settings {
    bool merge;
};

static int run_render(struct settings *settings, const void *own_settings, struct error *err)
{
    const struct render_settings *own = own_settings;
    if (!settings->arguments.count)
        return error_set(err, "render needs a profile: a file, a folder, or - for standard input");
    char *stem = label_of_paths(&settings->arguments);
    int status = present_sides(settings, &(struct request){&settings->arguments, 1, stem, own->merge}, err);
    free(stem);
    return status;
}

static const struct option_row own_rows[] = {
    {"merge", 0, NULL, "sum several runs in an output of stacks", AS_FLAG(render_settings, merge)},
};
static const struct option_group own_group = OPTION_GROUP("Only for render", own_rows);

const struct command render_command = {
    "render",
    "draw one side's flame graph and say where its time goes",
    "  jflame render PROFILE... [OPTION...]\n",
    "  jflame render startup.collapsed                 write startup.flame.png and .html\n"
    "  jflame render cpu.collapsed wall.collapsed --interval 10ms -o startup.svg\n",
    .shared = OPTION_GROUPS(&output_group, &result_group, READING_GROUPS, &title_group, &picture_group,
                            &canvas_group, &general_group),
    .own = OPTION_GROUPS(&own_group),
    .own_size = sizeof(struct render_settings),
    .run = run_render,
};
