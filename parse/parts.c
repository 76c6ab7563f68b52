#include "parse/parts.h"

#include <math.h>

#include "tree/limits.h"

struct part {
    const struct input_file *file;
    struct recording *recording;
    const char *series;
};

/* Of two that begin together, the longer may hold the other and all that follow it, so it stands aside first.
 */
static int compare_parts(const void *left, const void *right)
{
    const struct part *a = left, *b = right;
    int order = strcmp(a->series, b->series);
    order = order ? order : memory_compare_doubles(&a->recording->part.time_ms, &b->recording->part.time_ms);
    order = order ? order : memory_compare_doubles(&b->recording->part.end_ms, &a->recording->part.end_ms);
    return order ? order : (a->file > b->file) - (a->file < b->file);
}

/* A chunk begins in the very nanosecond in which the one before it ends. */
static bool continues(const struct part *earlier, const struct part *later)
{
    const double rounding_ms = 0.001;
    return strcmp(earlier->series, later->series) == 0 &&
           (*earlier->series
                ? !later->recording->part.begins_run
                : fabs(later->recording->part.time_ms - earlier->recording->part.end_ms) < rounding_ms);
}

static int add_bytes(struct text *joined, const struct part *part, struct cores *cores, struct error *err)
{
    if (part->recording->part.text) {
        text_put(joined, part->recording->part.text);
        return 0;
    }
    struct source *source = input_file_open(part->file, part->file->path, NULL, cores, err);
    int status = source ? source_read_all(source, LIMIT_ARCHIVE_BYTES, joined, err) : -1;
    source_close(source);
    if (status == 0 && joined->length > LIMIT_ARCHIVE_BYTES)
        return error_set(
            err, "%s: it and the files before it are too large to join in memory; join them with `cat`",
            part->file->path);
    return status;
}

static int read_series(const struct part *parts, size_t count, struct read_options options,
                       struct catalog *catalog, struct error *err)
{
    struct text joined = {0};
    for (size_t i = 0; i < count; i++) {
        if (add_bytes(&joined, &parts[i], catalog->cores, err) < 0) {
            free(joined.data);
            return -1;
        }
    }
    char *path = memory_copy_string(parts->recording->path);
    for (size_t i = 0; i < count; i++) {
        struct recording emptied;
        recording_init(&emptied, parts[i].recording->path);
        recording_free(parts[i].recording);
        *parts[i].recording = emptied;
    }
    recording_free(parts->recording);
    struct input_file file = {path, true, .archive = path, .bytes = joined.data, .size = joined.length};
    pattern_list signatures = read_signatures();
    options.is_joined = true;
    int status = read_file(&file, &options, &signatures, catalog->cores, parts->recording, err) == READ_DONE
                     ? catalog_adopt(catalog, parts->recording, err)
                     : -1;
    pattern_list_free(&signatures);
    free(joined.data);
    free(path);
    return status;
}

int parts_join(const struct input_file *files, struct loaded_file *loaded, size_t count,
               const struct read_options *options, struct catalog *catalog, struct error *err)
{
    ARRAY(struct part) parts = {0};
    for (size_t i = 0; i < count; i++) {
        const struct recording_part *part = &loaded[i].recording.part;
        if (part->series || part->end_ms)
            ARRAY_PUSH(parts,
                       (struct part){&files[i], &loaded[i].recording, part->series ? part->series : ""});
    }
    ARRAY_SORT(parts, compare_parts);
    int status = 0;
    for (size_t first = 0, end = 1; status == 0 && first < parts.count; first = end++) {
        while (end < parts.count && continues(&parts.items[end - 1], &parts.items[end]))
            end++;
        if (end - first > 1 || parts.items[first].recording->part.text)
            status = read_series(parts.items + first, end - first, *options, catalog, err);
    }
    free(parts.items);
    return status;
}
