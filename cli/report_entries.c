#include "cli/report_entries.h"

#include <sys/stat.h>

#include "cli/places.h"

struct candidate {
    const char *path;
    size_t first_file, end_file;
    char *error;
};

static const char *base_name(const char *path)
{
    return strrchr(path, '/') + 1;
}

/* A README is no entry, but a file that is empty or is named like a profile is one that went wrong. */
static bool is_bystander(const struct inputs *inputs, const struct candidate *candidate)
{
    struct stat status;
    if (candidate->error || stat(candidate->path, &status) < 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return false;
    return inputs->loaded[candidate->first_file].status == READ_UNKNOWN_KIND &&
           !paths_named_like_profile(candidate->path);
}

/* Pooled with others, a run whose end is missing would hide their growth for days. */
static int check_whole(const struct side *side, const char *path, struct error *err)
{
    for (size_t i = 0; i < side->recordings.count; i++)
        ARRAY_EACH (run, side->recordings.items[i]->runs)
            if (run->header.cut_short)
                return error_set(err, "%s: the recording was cut short; remove it, or record it again",
                                 side->recordings.items[i]->path);
    return side->recordings.count
               ? 0
               : error_set(err,
                           "%s: there is no profile in it; the run probably ended before the profiler wrote",
                           path);
}

static void add_entry(struct history *history, const struct inputs *inputs, const struct candidate *candidate,
                      struct intern *labels)
{
    char *stem = paths_stem(candidate->path);
    size_t known = labels->strings.count;
    bool is_unique = intern_add(labels, stem, strlen(stem)) == known;
    struct history_entry entry = {.side.label =
                                      text_printable(is_unique ? stem : base_name(candidate->path))};
    struct error err;
    if (candidate->error)
        entry.error = text_printable(candidate->error);
    else if (inputs_gather(inputs, candidate->first_file, candidate->end_file, &entry.side, &err) < 0 ||
             check_whole(&entry.side, candidate->path, &err) < 0)
        entry.error = text_printable(err.message);
    ARRAY_PUSH(history->entries, entry);
    free(stem);
}

int read_entries(struct history *history, struct inputs *inputs, const char *folder, const char *output,
                 const struct read_options *options, struct error *err)
{
    string_list paths = {0};
    int status = paths_list_folder(folder, &paths, err);
    ARRAY(struct candidate) candidates = {0};
    ARRAY_EACH (path, paths) {
        if (*base_name(*path) == '.' || is_same_file(*path, output))
            continue;
        struct candidate candidate = {*path, inputs->files.count};
        struct error fault;
        if (paths_expand(*path, &inputs->files, &fault) < 0)
            candidate.error = memory_copy_string(fault.message);
        candidate.end_file = inputs->files.count;
        ARRAY_PUSH(candidates, candidate);
    }
    ARRAY_EACH (file, inputs->files)
        file->named = file->named && paths_named_like_profile(file->path);
    inputs_load(inputs, options);

    struct intern labels;
    intern_init(&labels);
    ARRAY_EACH (candidate, candidates) {
        if (is_bystander(inputs, candidate))
            inputs_warn_of_unknown(inputs, candidate->first_file, candidate->end_file);
        else
            add_entry(history, inputs, candidate, &labels);
        free(candidate->error);
    }
    intern_free(&labels);
    free(candidates.items);
    string_list_free(&paths);
    if (status == 0 && !history->entries.count)
        return error_set(
            err, "%s: there is no entry in it; put a profile or a folder of profiles there for each night",
            folder);
    return status;
}
