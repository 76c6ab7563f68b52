#include "cli/report_entries.h"

#include <sys/stat.h>

#include "cli/places.h"
#include "parse/wrapping/archive.h"

struct candidate {
    char *path;
    size_t first_file, end_file;
    char *error;
};

typedef ARRAY(struct candidate) candidate_list;

static const char *base_name(const char *path)
{
    return strrchr(path, '/') + 1;
}

/* A README is no entry, but a file that is empty or is named like a profile is one that went wrong. */
static bool is_bystander(const struct inputs *inputs, const struct candidate *candidate)
{
    if (candidate->error || candidate->end_file != candidate->first_file + 1)
        return false;
    const struct input_file *file = &inputs->files.items[candidate->first_file];
    struct stat status;
    bool has_bytes = file->archive
                         ? file->size
                         : stat(file->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
    return has_bytes && strcmp(file->path, candidate->path) == 0 &&
           inputs->loaded[candidate->first_file].status == READ_UNKNOWN_KIND &&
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

static void add_entry(struct history *history, struct inputs *inputs, const struct candidate *candidate,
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

static int list_folder(const char *folder, const char *output, input_files *files, candidate_list *candidates,
                       struct error *err)
{
    string_list paths = {0};
    int status = paths_list_folder(folder, &paths, err);
    ARRAY_EACH (path, paths) {
        if (*base_name(*path) == '.' || is_same_file(*path, output))
            continue;
        struct candidate candidate = {memory_copy_string(*path), files->count};
        struct error fault;
        if (paths_expand(*path, files, &fault) < 0)
            candidate.error = memory_copy_string(fault.message);
        candidate.end_file = files->count;
        ARRAY_PUSH(*candidates, candidate);
    }
    string_list_free(&paths);
    return status;
}

/* The entries are those of the innermost folder that holds all of the archive's files. */
static int list_archive(const char *archive, input_files *files, candidate_list *candidates,
                        struct error *err)
{
    if (paths_expand(archive, files, err) < 0)
        return -1;
    size_t shared = 0;
    for (size_t i = 0;
         files->count && files->items->path[i] && files->items->path[i] == ARRAY_LAST(*files).path[i]; i++)
        shared = files->items->path[i] == '/' ? i + 1 : shared;
    for (size_t first = 0, end = 0; first < files->count; first = end) {
        const char *path = files->items[first].path;
        size_t length = shared + strcspn(path + shared, "/");
        for (end++; end < files->count && strncmp(files->items[end].path, path, length + 1) == 0;)
            end++;
        if (path[shared] != '.')
            ARRAY_PUSH(*candidates, (struct candidate){memory_require(strndup(path, length)), first, end});
    }
    return 0;
}

/* Sides that were recorded together keep the order in which they were given, whatever their names. */
static void restore_recorded_order(struct history *history)
{
    size_t count = history->entries.count, placed = 0;
    struct history_entry *ordered = memory_zeroed(count, sizeof *ordered);
    ARRAY_EACH (entry, history->entries) {
        size_t position = 0;
        for (size_t i = 0; i < entry->side.recordings.count && !position; i++)
            position = entry->side.recordings.items[i]->position;
        if (position && position <= count && !ordered[position - 1].side.label) {
            ordered[position - 1] = *entry;
            placed++;
        }
    }
    if (count && placed == count)
        memcpy(history->entries.items, ordered, count * sizeof *ordered);
    free(ordered);
}

int read_entries(struct history *history, struct inputs *inputs, const char *folder, const char *output,
                 const struct read_options *options, struct error *err)
{
    candidate_list candidates = {0};
    int status = is_archive(folder) ? list_archive(folder, &inputs->files, &candidates, err)
                                    : list_folder(folder, output, &inputs->files, &candidates, err);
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
        free(candidate->path);
        free(candidate->error);
    }
    intern_free(&labels);
    free(candidates.items);
    restore_recorded_order(history);
    if (status == 0 && !history->entries.count)
        return error_set(
            err, "%s: there is no entry in it; put a profile or a folder of profiles there for each night",
            folder);
    return status;
}
