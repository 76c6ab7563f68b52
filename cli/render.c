#include "cli/commands.h"
#include "cli/labels.h"
#include "cli/present.h"

int run_render(struct settings *settings, struct error *err)
{
    if (!settings->paths[0].count)
        return error_set(err, "render needs a profile: a file, a folder, or - for standard input");
    char *stem = label_of_paths(&settings->paths[0]);
    int status = present_sides(settings, settings->paths, 1, stem, err);
    free(stem);
    return status;
}
