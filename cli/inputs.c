#include "cli/inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/messages.h"
#include "cli/progress.h"
#include "parse/copies.h"
#include "parse/parts.h"
#include "tree/path/starts.h"

void inputs_init(struct inputs *inputs, const struct settings *settings)
{
    *inputs = (struct inputs){.cores = {settings->jobs}};
    catalog_init(&inputs->catalog, &settings->naming, &inputs->cores);
}

void inputs_free(struct inputs *inputs)
{
    loaded_files_free(inputs->loaded, inputs->files.count);
    input_files_free(&inputs->files);
    catalog_free(&inputs->catalog);
}

int inputs_add(struct inputs *inputs, const argument_list *paths, struct error *err)
{
    ARRAY_EACH (path, *paths) {
        ARRAY_EACH (known, inputs->files)
            if (strcmp(*path, "-") == 0 && strcmp(known->path, "-") == 0)
                return error_set(err,
                                 "standard input can be read only once; save one of the profiles to a file");
        if (paths_expand(*path, &inputs->files, err) < 0)
            return -1;
    }
    return 0;
}

void inputs_load_part(struct inputs *inputs, size_t first, size_t end, const struct read_options *options)
{
    ARRAY_RESERVE(inputs->files, 1); /* so that an empty folder has a list to point into */
    input_files part = {inputs->files.items + first, end - first};
    struct progress progress;
    progress_start(&progress, &part);
    struct read_options counted = inputs->options = *options;
    counted.progress = &progress.read;
    struct loaded_file *loaded = load_files(&part, &counted, &inputs->catalog);
    progress_stop(&progress);
    if (!inputs->loaded)
        inputs->loaded = memory_zeroed(inputs->files.count, sizeof *loaded);
    memcpy(inputs->loaded + first, loaded, part.count * sizeof *loaded);
    free(loaded);
}

void inputs_load(struct inputs *inputs, const struct read_options *options)
{
    inputs_load_part(inputs, 0, inputs->files.count, options);
}

static void warn_of_skipped(const struct inputs *inputs, size_t first, size_t end, enum read_status status,
                            const char *opening)
{
    enum { MOST_NAMED = 5 };
    struct text line = {0};
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        if (inputs->loaded[i].status == status && count++ < MOST_NAMED)
            text_printf(&line, "%s%s", line.length ? ", " : opening, inputs->files.items[i].path);
    if (count > MOST_NAMED)
        text_printf(&line, " and %zu more", count - MOST_NAMED);
    if (count)
        print_diagnostic(line.data);
    free(line.data);
}

void inputs_warn_of_unknown(const struct inputs *inputs, size_t first, size_t end)
{
    warn_of_skipped(inputs, first, end, READ_UNKNOWN_KIND, "skipped, as no known kind of file: ");
    warn_of_skipped(inputs, first, end, READ_COPY, "skipped, as a copy, or made from a profile beside it: ");
    warn_of_skipped(inputs, first, end, READ_OUTCLASSED, "skipped, as thread dumps beside a finer profile: ");
}

/* A recording without samples may be there for its facts, unless the side has neither samples nor timed
 * starts. */
static int require_samples(const struct inputs *inputs, size_t first, size_t end, struct error *err)
{
    const char *absence = NULL;
    for (size_t i = first; i < end; i++) {
        if (inputs->loaded[i].recording.runs.count || inputs->loaded[i].recording.facts.starts.count)
            return 0;
        absence = absence ? absence : inputs->loaded[i].recording.absence;
    }
    return absence ? error_set(err, "%s", absence) : 0;
}

int inputs_gather(struct inputs *inputs, size_t first, size_t end, struct side *side, struct error *err)
{
    for (size_t i = first; i < end; i++)
        if (inputs->loaded[i].status == READ_FAILED)
            return error_set(err, "%s", inputs->loaded[i].error);
    if (parts_join(inputs->files.items + first, inputs->loaded + first, end - first, &inputs->options,
                   &inputs->catalog, err) < 0 ||
        require_samples(inputs, first, end, err) < 0)
        return -1;
    copies_mark(inputs->files.items + first, inputs->loaded + first, end - first, &inputs->catalog);
    for (size_t i = first; i < end; i++) {
        if (inputs->loaded[i].status != READ_DONE)
            continue;
        ARRAY_EACH (warning, inputs->loaded[i].recording.warnings)
            print_diagnostic(*warning);
        if (inputs->loaded[i].recording.absence)
            print_diagnostic(inputs->loaded[i].recording.absence);
        ARRAY_PUSH(side->recordings, &inputs->loaded[i].recording);
    }
    starts_follow(&inputs->catalog, (struct recording *const *)side->recordings.items,
                  side->recordings.count);
    if (side->recordings.count)
        inputs_warn_of_unknown(inputs, first, end);
    return 0;
}

bool inputs_hold(const struct inputs *inputs, const char *path)
{
    struct stat target, input;
    if (stat(path, &target) < 0 || !S_ISREG(target.st_mode))
        return false;
    for (size_t i = 0; i < inputs->files.count; i++) {
        const struct input_file *file = &inputs->files.items[i];
        const char *name = file->archive ? file->archive : file->path;
        if ((inputs->loaded[i].status == READ_DONE || inputs->loaded[i].status == READ_OUTCLASSED ||
             (inputs->loaded[i].status == READ_COPY &&
              inputs->loaded[i].recording.lineage != LINEAGE_OUTPUT)) &&
            (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(name, &input)) == 0 &&
            input.st_dev == target.st_dev && input.st_ino == target.st_ino)
            return true;
    }
    return false;
}
