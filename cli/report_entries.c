#include "cli/report_entries.h"

#include <sys/stat.h>

#include "base/hash_index.h"
#include "cli/places.h"
#include "cli/report_order.h"
#include "parse/wrapping/archive.h"

/* A README is no entry, but a file that is empty or is named like a profile is one that went wrong. */
static bool is_bystander(const struct inputs *inputs, const struct entry_source *source)
{
    if (source->end_file != source->first_file + 1)
        return false;
    const struct input_file *file = &inputs->files.items[source->first_file];
    struct stat status;
    bool has_bytes = file->archive
                         ? file->size
                         : stat(file->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size;
    return has_bytes && strcmp(file->path, source->path) == 0 &&
           inputs->loaded[source->first_file].status == READ_UNKNOWN_KIND &&
           !paths_named_like_profile(source->path);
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

static int list_folder(const char *folder, const char *output, input_files *files, source_list *sources,
                       struct error *err)
{
    string_list paths = {0};
    int status = paths_list_folder(folder, &paths, err);
    ARRAY_EACH (path, paths) {
        if (*text_file_name(*path) == '.' || is_same_file(*path, output))
            continue;
        struct entry_source source = {memory_copy_string(*path), .first_file = files->count};
        struct error fault;
        if (paths_expand(*path, files, &fault) < 0)
            source.error = text_printable(fault.message);
        source.end_file = files->count;
        ARRAY_PUSH(*sources, source);
    }
    string_list_free(&paths);
    return status;
}

/* The entries are those of the innermost folder that holds all of the archive's files. */
static int list_archive(const char *archive, input_files *files, source_list *sources, struct error *err)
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
            ARRAY_PUSH(*sources,
                       (struct entry_source){memory_require(strndup(path, length)), NULL, first, end});
    }
    return 0;
}

static void label_sources(source_list *sources)
{
    struct intern labels;
    intern_init(&labels);
    ARRAY_EACH (source, *sources) {
        char *stem = paths_stem(source->path);
        size_t known = labels.strings.count;
        bool is_unique = intern_add(&labels, stem, strlen(stem)) == known;
        source->label = text_printable(is_unique ? stem : text_file_name(source->path));
        free(stem);
    }
    intern_free(&labels);
}

static void hash_source(void *context, void *item)
{
    struct report_entries *entries = context;
    struct entry_source *source = &entries->sources.items[((struct range *)item)->first];
    for (size_t i = source->first_file; i < source->end_file; i++) {
        const struct input_file *file = &entries->inputs.files.items[i];
        uint64_t named =
            key_with_text(source->content, file->path + strnlen(file->path, strlen(source->path)));
        source->content = file->archive ? XXH3_64bits_withSeed(file->bytes, file->size, named)
                                        : key_with_file(named, file->path);
    }
    source->key = key_with_text(key_with_text(source->content, source->path), source->label);
}

static void gather(struct inputs *inputs, struct entry_source *source, struct side *side)
{
    struct error err;
    if (inputs_gather(inputs, source->first_file, source->end_file, side, &err) < 0 ||
        check_whole(side, source->path, &err) < 0)
        source->error = text_printable(err.message);
}

/* Neighbours are loaded together, so that entries of one file each use all cores. */
static void load_chosen(struct report_entries *entries, const bool *chosen, size_t first, size_t end)
{
    struct entry_source *sources = entries->sources.items;
    for (size_t start = first, next; start < end; start = next) {
        for (next = start + 1; chosen[start] && next < end && chosen[next] &&
                               sources[next].first_file == sources[next - 1].end_file;)
            next++;
        if (chosen[start])
            inputs_load_part(&entries->inputs, sources[start].first_file, sources[next - 1].end_file,
                             entries->options);
    }
}

/* The cache knows only sound entries, so what is wrong with one is said every night. */
static void read_unknown(struct report_entries *entries, struct report_cache *cache)
{
    size_t count = entries->sources.count;
    bool *unknown = memory_zeroed(count, sizeof *unknown);
    for (size_t i = 0; i < count; i++) {
        struct entry_source *source = &entries->sources.items[i];
        const json_t *position = report_cache_find(cache, source->key);
        source->position = (unsigned)json_integer_value(position);
        unknown[i] = source->is_loaded = !position && !source->error && !source->is_left_out;
    }
    load_chosen(entries, unknown, 0, count);
    free(unknown);
    ARRAY_EACH (source, entries->sources) {
        if (!source->is_loaded)
            continue;
        source->is_left_out = is_bystander(&entries->inputs, source);
        if (source->is_left_out)
            inputs_warn_of_unknown(&entries->inputs, source->first_file, source->end_file);
        else
            gather(&entries->inputs, source, &source->side);
        for (size_t i = 0; i < source->side.recordings.count && !source->position; i++)
            source->position = source->side.recordings.items[i]->position;
        if (!source->is_left_out && !source->error)
            report_cache_store(cache, source->key, json_integer(source->position));
    }
}

static void source_free(struct entry_source *source)
{
    free(source->path);
    free(source->label);
    free(source->error);
    side_free(&source->side);
}

static void drop_left_out(source_list *sources)
{
    size_t kept = 0;
    ARRAY_EACH (source, *sources) {
        if (source->is_left_out)
            source_free(source);
        else
            sources->items[kept++] = *source;
    }
    sources->count = kept;
}

int report_entries_list(struct report_entries *entries, struct history *history, const char *output,
                        struct report_cache *cache, struct error *err)
{
    struct inputs *inputs = &entries->inputs;
    source_list *sources = &entries->sources;
    const char *folder = history->folder;
    if ((is_archive(folder) ? list_archive(folder, &inputs->files, sources, err)
                            : list_folder(folder, output, &inputs->files, sources, err)) < 0)
        return -1;
    ARRAY_EACH (file, inputs->files)
        file->named = file->named && paths_named_like_profile(file->path);
    label_sources(sources);
    pipeline_run(&(struct pipeline){entries, sizeof(struct range), .work = hash_source,
                                    .count = sources->count, .batch = 1},
                 &inputs->cores);
    leave_out_aliases(sources, history->baseline);
    read_unknown(entries, cache);
    drop_left_out(sources);
    entries->misplaced = order_sources(sources, history->baseline);
    ARRAY_EACH (source, *sources) {
        source->side.label = memory_copy_string(source->label);
        ARRAY_PUSH(history->entries, (struct history_entry){source->side, source->error});
        source->side = (struct side){0};
        source->error = NULL;
    }
    /* Such sides differ on purpose, so they must not be pooled as nights are. */
    entries->are_sides = were_recorded_together(sources);
    if (!history->baseline && entries->are_sides && !history->entries.items->error)
        history->baseline = history_label(history, 0);
    return sources->count ? 0
                          : error_set(err,
                                      "%s: there is no entry in it; put a profile or a folder of profiles "
                                      "there for each night",
                                      folder);
}

int report_entries_read(struct report_entries *entries, struct history *history, struct span span,
                        struct error *err)
{
    bool *unread = memory_zeroed(entries->sources.count, sizeof *unread);
    for (size_t i = span.first; i < span.end; i++)
        unread[i] = !entries->sources.items[i].is_loaded && !history->entries.items[i].error;
    load_chosen(entries, unread, span.first, span.end);
    int status = 0;
    for (size_t i = span.first; i < span.end; i++) {
        struct entry_source *source = &entries->sources.items[i];
        source->is_loaded = true;
        if (unread[i])
            gather(&entries->inputs, source, &history->entries.items[i].side);
        status = source->error ? error_set(err, "%s", source->error) : status;
    }
    free(unread);
    return status;
}

void report_entries_free(struct report_entries *entries)
{
    ARRAY_EACH (source, entries->sources)
        source_free(source);
    free(entries->sources.items);
    inputs_free(&entries->inputs);
}
